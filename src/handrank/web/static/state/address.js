// Copies the state into the address, and takes it from there on a visit, a reload, or Back.
//
// A visit begins when a link is followed. Its entries in the browser's history carry its number,
// under which the tab stores its newest state. So Back and reload choose a view, but never bring
// older work back over newer.

import { EXAMPLE, OWN_RULES, PARTS } from "./example.js";
import { linkTo, readLink } from "./link.js";
import { adopt, lastTitle, textOf, tryStorage } from "./shelf.js";
import { listen, load, state, withRules } from "./state.js";

// In ms. WebKit throws if the address is written more than 100 times in as little as 30 seconds.
const PACE = 400;
const LAST_VISIT = "handrank last visit";

let visit;
let copied;
let timer;

const keyOf = (number) => `handrank visit ${number}`;

// Another tab may have edited the text since.
function withNewestText(found) {
  const text = textOf(found.rules.title) ?? found.rules.text;
  return withRules(found, { ...found.rules, text });
}

function withTitledRules(linked) {
  const { text } = linked.rules;
  if (text !== EXAMPLE.rules.text) return { ...linked, rules: adopt(text) };
  const isPlayed = PARTS.some((part) => linked[part].game === OWN_RULES);
  const title = lastTitle();
  if (isPlayed || textOf(title) === undefined) return linked;
  return { ...linked, rules: { title, text: textOf(title) } };
}

// A browser may forget an entry's number if the address is written while a reload is on its way.
function reloadedVisit() {
  const isReload = !visit && performance.getEntriesByType("navigation")[0]?.type === "reload";
  return isReload ? tryStorage(() => sessionStorage.getItem(LAST_VISIT)) : undefined;
}

function readAddress() {
  const linked = readLink(location.hash);
  const known = history.state?.visit ?? reloadedVisit();
  const stored = known && tryStorage(() => JSON.parse(sessionStorage.getItem(keyOf(known))));
  const found = known && known === visit ? state : stored;
  visit = known ?? crypto.randomUUID();
  if (!history.state) history.replaceState({ visit }, "");
  tryStorage(() => sessionStorage.setItem(LAST_VISIT, visit));
  load(found ? withNewestText({ ...found, view: linked.view }) : withTitledRules(linked));
}

function writeAddress() {
  clearTimeout(timer);
  timer = undefined;
  const isNewView = readLink(location.hash).view !== state.view;
  try {
    history[isNewView ? "pushState" : "replaceState"]({ visit }, "", linkTo(state));
  } catch {
    timer = setTimeout(writeAddress, 5 * PACE);
  }
}

function copy() {
  if (state === copied) return;
  const isNewView = copied && copied.view !== state.view;
  copied = state;
  tryStorage(() => {
    sessionStorage.removeItem(keyOf(visit)); // if there is no room, no older state may stay
    sessionStorage.setItem(keyOf(visit), JSON.stringify(state));
  });
  if (isNewView) writeAddress();
  else timer ??= setTimeout(writeAddress, PACE);
}

export function followAddress() {
  listen(copy);
  addEventListener("popstate", readAddress);
  readAddress();
}
