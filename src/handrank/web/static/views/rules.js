// The Rules view: the user's texts, the editor, and what can be done with a text.

import { ask, good, Query } from "../api.js";
import { byId, download, html, refill, setOptions, setText, setValue, showList } from "../dom.js";
import { chooseGame, listing } from "../parts/games.js";
import { EXAMPLE, OWN_RULES } from "../state/example.js";
import * as shelf from "../state/shelf.js";
import { amend, edit, redraw, show, state } from "../state/state.js";
import { number } from "../words.js";
import { drawCounts } from "./counts.js";
import { drawEditor, editor, goToLine } from "./editor.js";
import { drawExport, fileStem } from "./export.js";
import { layOutHelp } from "./help.js";
import { withExample } from "./insert.js";

const PAUSE = 250; // in ms after a key, so that half-typed rules are not compiled
const VIEWS = ["table", "draw", "house"];

const checking = new Query("game", { pause: PAUSE });
const checkingWagers = new Query("slips");
const startSelect = byId("rules-start");
const keptSelect = byId("rules-kept");
const titleInput = byId("rules-title");
const fileInput = byId("rules-file");
let start = { game: "" }; // the built-in game last chosen, and its `text` once that has come

const notify = (notice) => amend("rules", { notice });

// A text becomes the user's own, and is kept, with its first change.
function write(text, typedIn) {
  const title = state.rules.title || shelf.freeTitle(shelf.nameIn(text));
  edit("rules", { text, title }, typedIn);
}

function drawShelf() {
  const { title } = state.rules;
  const titles = shelf.titles();
  const none = titles.length > 0 ? "choose one…" : "none yet";
  setOptions(keptSelect, titles.includes(title) ? titles : [["", none], ...titles], title);
  if (document.activeElement !== titleInput) setValue(titleInput, title);
  const isStarting = start.text === undefined || start.text === state.rules.text;
  setValue(startSelect, isStarting ? start.game : "");
  byId("rules-delete").disabled = !title;
  setText(
    byId("rules-saved"),
    title ? "Kept in this browser as you type." : "It is kept once you edit it.",
  );
}

export function drawRules() {
  const { text, notice } = state.rules;
  const game = checking.get({ rules: text });
  // Rules that only take long to count are sound, so a count's error is theirs only with a line.
  const counts = drawCounts(game);
  const fault = game?.error ? game : counts?.line ? counts : undefined;
  drawShelf();
  drawEditor(text, fault?.line);
  editor.setAttribute("aria-invalid", Boolean(fault));
  refill(byId("rules-error"), [fault], () => [
    fault?.line && html("button", { onclick: () => goToLine(fault.line) }, `Line ${fault.line}`),
    fault?.error,
    fault?.retry && html("button", { onclick: fault.retry }, "Try again"),
  ]);
  const slips = checkingWagers.get(good(game)?.house && { rules: text });
  const warnings = [game, slips].flatMap((answer) => answer?.warnings ?? []);
  showList(byId("rules-notices"), [notice, ...warnings]);
  for (const view of VIEWS) {
    byId(`rules-${view}`).disabled = Boolean(fault) || good(game)?.views.includes(view) === false;
  }
  drawExport(Boolean(fault));
}

async function textIn(file) {
  if (file.size > listing.most_rule_bytes) {
    throw new Error(`is past the limit of ${number(listing.most_rule_bytes)} bytes for rules`);
  }
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error("cannot be read")));
  const answer = await ask("text", {}, { bytes });
  if (answer.error) throw new Error(`cannot be read: ${answer.error}`);
  return answer.text;
}

export async function openRules(files) {
  const failures = [];
  for (const file of files) {
    try {
      edit(
        "rules",
        shelf.adopt(await textIn(file), file.name.replace(/\.toml$/i, "") || undefined),
      );
    } catch (error) {
      failures.push(`${file.name} ${error.message}.`);
    }
  }
  notify(failures.join(" "));
}

function rename() {
  const { title, text } = state.rules;
  const wanted = titleInput.value.trim();
  if (wanted && wanted !== title) {
    edit("rules", { title: shelf.freeTitle(wanted), text });
    shelf.remove(title);
  }
  titleInput.value = state.rules.title;
  drawShelf();
}

async function insert(entry) {
  const { text } = state.rules;
  const game = await ask("game", { rules: text });
  if (text !== state.rules.text) return;
  if (game.error) return notify("Correct the text first, so that the example has a place.");
  const changed = withExample(text, entry, game.listed_categories, editor.selectionStart);
  write(changed.text);
  goToLine(changed.line);
}

setOptions(startSelect, [["", "a built-in game…"], ...listing.games.map(({ name }) => name)], "");
startSelect.onchange = async () => {
  const own = { game: startSelect.value };
  const before = state.rules;
  start = own;
  const answer = own.game && (await ask("game", { game: own.game }));
  if (!answer || start !== own) return;
  start.text = answer.text ?? null;
  if (state.rules.text !== before.text) return redraw(); // what was typed since comes first
  if (answer.error) return notify(answer.error);
  const notice = before.title ? `“${before.title}” is kept under My texts.` : "";
  edit("rules", { title: "", text: answer.text, notice });
};
keptSelect.onchange = () => {
  const text = shelf.textOf(keptSelect.value);
  if (text !== undefined) edit("rules", { title: keptSelect.value, text });
};
titleInput.onchange = rename;
editor.oninput = () => write(editor.value, editor.id);
byId("rules-delete").onclick = () => {
  const { title } = state.rules;
  if (!confirm(`Delete “${title}” from this browser?`)) return;
  shelf.remove(title);
  edit("rules", EXAMPLE.rules);
};
byId("rules-open").onclick = () => fileInput.click();
fileInput.onchange = async () => {
  await openRules([...fileInput.files]);
  fileInput.value = ""; // or choosing the same file again would be no change
};
byId("rules-download").onclick = () => download(`${fileStem()}.toml`, state.rules.text);
for (const view of VIEWS) {
  byId(`rules-${view}`).onclick = () => {
    chooseGame(view, OWN_RULES);
    show(view);
  };
}
layOutHelp(insert);
