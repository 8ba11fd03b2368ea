// Draws the view that the state names, and handles what all views share.

import { byId, setText } from "./dom.js";
import { followAddress } from "./state/address.js";
import { linkTo } from "./state/link.js";
import { keepRuleTexts, unsaved } from "./state/shelf.js";
import { canStep, listen, show, state, step } from "./state/state.js";
import { drawDraw } from "./views/draw.js";
import { drawFile, openDeals } from "./views/file.js";
import { drawHouse } from "./views/house.js";
import { drawRules, openRules } from "./views/rules.js";
import { drawTable } from "./views/table.js";
import { capital } from "./words.js";

const VIEWS = {
  table: [drawTable, drawFile],
  rules: [drawRules],
  draw: [drawDraw],
  house: [drawHouse],
};
const NOT_STORED = "This browser will not store your rules. Download them before you leave.";
const links = document.querySelectorAll("nav a");

function drawPage() {
  for (const link of links) {
    const { view } = link.dataset;
    byId(`${view}-view`).hidden = view !== state.view;
    link.setAttribute("aria-current", view === state.view && "page");
    link.href = linkTo({ ...state, view });
  }
  for (const button of document.querySelectorAll("[data-step]")) {
    button.setAttribute("aria-disabled", !canStep(button.dataset.step));
  }
  document.title = `${capital(state.view)} · handrank`;
  setText(byId("page-error"), unsaved.size > 0 ? NOT_STORED : "");
  for (const draw of VIEWS[state.view]) draw();
}

for (const link of links) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // it opens elsewhere
    event.preventDefault();
    show(link.dataset.view);
  };
}

async function copyLink(button) {
  const copied = navigator.clipboard.writeText(new URL(linkTo(state), location.href).href);
  button.textContent = await copied.then(
    () => "Copied",
    () => "Copy it from the address bar",
  );
  setTimeout(() => setText(button, "Copy link"), 2000);
}

addEventListener("click", ({ target }) => {
  if (target.dataset?.step) step(target.dataset.step);
  if (target.matches?.(".share")) copyLink(target);
});

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isStep = key === "z" ? event.ctrlKey || event.metaKey : key === "y" && event.ctrlKey;
  // The file's options and a text's title are no part of the steps, and keep the browser's own.
  if (!isStep || event.altKey || event.target.closest("#file, #rules-title")) return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
});

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const areRules = files.length > 0 && files.every(({ name }) => /\.toml$/i.test(name));
  show(areRules ? "rules" : "table");
  if (areRules) openRules(files);
  else openDeals(files, event.dataTransfer.items[0]?.webkitGetAsEntry()?.isDirectory);
});

keepRuleTexts();
listen(drawPage);
followAddress();
