// Shows the view that the address names.

import { addressOf, readAddress } from "./address.js";
import { byId, capital } from "./dom.js";
import * as draw from "./draw.js";
import { acceptFiles } from "./file.js";
import * as rules from "./rules.js";
import * as table from "./table.js";

const views = { table, rules, draw };
const links = document.querySelectorAll("nav a");

function route() {
  const named = readAddress();
  const shown = Object.hasOwn(views, named) ? named : "table";
  for (const link of links) {
    const { view } = link.dataset;
    byId(`${view}-view`).hidden = view !== shown;
    link.setAttribute("aria-current", view === shown && "page");
  }
  byId("page-error").textContent = "";
  document.title = `${capital(shown)} · handrank`;
  views[shown].show();
}

for (const link of links) {
  // Just before it is followed, so that it carries all that has been typed.
  const renew = () => (link.href = addressOf(link.dataset.view));
  for (const event of ["click", "pointerdown"]) link.addEventListener(event, renew);
}
addEventListener("hashchange", route);
acceptFiles((view) => {
  if (!byId(`${view}-view`).hidden) return;
  history.pushState(null, "", addressOf(view));
  route();
});
route();
