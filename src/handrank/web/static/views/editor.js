// The rule text, with the numbers of its lines.

import { byId, html, refill } from "../dom.js";

const MOST_LINES = 5000;

export const editor = byId("rules-text");
const numbers = byId("rules-lines");

// Replaces only what differs, so that after Undo the caret is where the change was.
function setEditorText(text) {
  const old = editor.value;
  const wanted = text.replace(/\r\n?/g, "\n"); // as a textarea holds it
  if (old === wanted) return;
  const shorter = Math.min(old.length, wanted.length);
  let start = 0;
  while (start < shorter && old[start] === wanted[start]) start += 1;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === wanted.at(-1 - end)) end += 1;
  const caret = document.activeElement === editor ? "end" : "start";
  editor.setRangeText(wanted.slice(start, wanted.length - end), start, old.length - end, caret);
}

export function drawEditor(text, wrongLine) {
  setEditorText(text);
  const length = Math.min(editor.value.split("\n").length, MOST_LINES);
  const line = (_, at) =>
    html("div", { class: at + 1 === wrongLine ? "wrong" : null }, String(at + 1));
  refill(numbers, [length, wrongLine], () => Array.from({ length }, line));
  numbers.scrollTop = editor.scrollTop;
}

export function goToLine(line) {
  const texts = editor.value.split("\n");
  const from = texts.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(from, from + (texts[line - 1] ?? "").length);
  editor.scrollTop = (line - 4) * numbers.firstChild.offsetHeight;
}

editor.onscroll = () => {
  numbers.scrollTop = editor.scrollTop;
};
