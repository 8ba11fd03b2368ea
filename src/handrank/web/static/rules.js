// The Rules view.

import { addressOf, get, set } from "./address.js";
import { Latest } from "./api.js";
import { bar, byId, fill, html, number, odds, showError, table } from "./dom.js";
import { listing, option, OWN_RULES } from "./games.js";

const PAUSE = 250; // after a key, so that half-typed rules are not compiled
const [editor, lines, start, cards, undo] = ["text", "lines", "start", "cards", "undo"].map((id) => byId(`rules-${id}`));
const results = byId("rules-results");
const counting = new Latest(results);
const loading = new Latest();
let timer, size, replaced;
let isEdited = false;
let name = "my game";

export function show() {
  editor.value = get("rules");
  isEdited = true;
  count();
}

function numberLines(wrong) {
  const line = (_, at) => html("div", { class: at + 1 === wrong ? "wrong" : null }, String(at + 1));
  fill(lines, editor.value.split("\n").slice(0, 5000).map(line));
  lines.scrollTop = editor.scrollTop;
}

function goToLine(line) {
  const texts = editor.value.split("\n");
  const from = texts.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(from, from + (texts[line - 1] ?? "").length);
  editor.scrollTop = (line - 4) * lines.firstChild.offsetHeight;
}

async function count() {
  numberLines();
  const answer = await counting.ask("rules", { rules: editor.value, cards: size });
  if (!answer) return;
  const { error, line } = answer;
  showError(editor, byId("rules-error"), error ?? "");
  if (line) byId("rules-error").prepend(html("button", { onclick: () => goToLine(line) }, `Line ${line}`));
  numberLines(line);
  results.classList.toggle("stale", Boolean(error));
  byId("rules-table").disabled = Boolean(error);
  byId("rules-draw").disabled = Boolean(error || answer.board);
  if (!error) chart(answer);
}

function chart(answer) {
  const rarest = Math.min(...answer.categories.map(({ chance }) => chance || 1));
  const length = (chance) => (chance ? 1 - Math.log(chance) / Math.log(rarest / 3) : 0);
  const warned = new Set(answer.warnings.map(({ category }) => category));
  const rows = answer.categories.map(({ name, count, chance }) => [
    warned.has(name) ? html("mark", {}, name) : name,
    bar(length(chance)),
    count,
    odds(chance),
  ]);
  const scores = answer.distinct === null ? "" : `, with ${number(answer.distinct)} different scores`;
  byId("rules-name").textContent = name = answer.name;
  fill(cards, answer.sizes.map((count) => option(String(count)))).value = answer.cards;
  fill(byId("rules-warnings"), answer.warnings.map(({ message }) => html("li", {}, message)));
  fill(byId("rules-chart"), table("counts", ["Strongest first", "Log scale", "Hands", "Odds"], rows));
  byId("rules-summary").textContent = `${answer.total} hands of ${answer.cards} cards${scores}.`;
}

function replaceText(text) {
  editor.value = text;
  size = undefined;
  set({ rules: text });
  count();
}

function startFrom(text) {
  if (isEdited) replaced = editor.value;
  isEdited = undo.hidden = false;
  replaceText(text);
}

export async function openFile(file) {
  if (file.size > listing.most_rule_bytes) {
    const message = `${file.name} is past the limit of ${number(listing.most_rule_bytes)} bytes for rules.`;
    counting.cancel();
    return showError(editor, byId("rules-error"), message);
  }
  loading.cancel();
  start.value = "";
  startFrom(await file.text());
}

fill(start, option("", "a built-in game…"), listing.games.map((game) => option(game.name)));
start.onchange = async () => {
  const answer = start.value && (await loading.ask("game", { game: start.value }));
  if (!answer) return;
  if (answer.error) return showError(editor, byId("rules-error"), answer.error);
  startFrom(answer.text);
};
undo.onclick = () => {
  const current = editor.value;
  replaceText(replaced);
  undo.hidden = !isEdited;
  [replaced, isEdited, start.value] = [current, true, ""];
  editor.focus();
};
editor.oninput = () => {
  isEdited = true;
  set({ rules: editor.value });
  numberLines();
  loading.cancel();
  counting.cancel();
  clearTimeout(timer);
  timer = setTimeout(count, PAUSE);
};
editor.onscroll = () => (lines.scrollTop = editor.scrollTop);
cards.onchange = () => {
  size = Number(cards.value);
  count();
};
byId("rules-download").onclick = () => {
  const href = URL.createObjectURL(new Blob([editor.value], { type: "application/toml" }));
  html("a", { href, download: `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.toml` }).click();
  URL.revokeObjectURL(href);
};
for (const [view, key] of [["table", "game"], ["draw", "draw"]]) {
  byId(`rules-${view}`).onclick = () => {
    if (view === "draw" && get(key) !== OWN_RULES) set({ pay: [] }); // they were another game's
    set({ [key]: OWN_RULES, rules: editor.value });
    location.hash = addressOf(view);
  };
}
