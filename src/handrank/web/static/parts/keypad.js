// Rows of buttons that are one stop for the Tab key, with arrows within them.

import { html } from "../dom.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function keypad(label, kind, rows) {
  const keys = rows.flat();
  const makeStop = (stop) => {
    for (const key of keys) key.tabIndex = key === stop ? 0 : -1;
  };
  const onkeydown = (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const [down, right] = STEPS[event.key];
    const row = rows.findIndex((line) => line.includes(event.target));
    const next = rows[row + down];
    next?.[Math.min(next.length - 1, rows[row].indexOf(event.target) + right)]?.focus();
  };
  const onfocusin = (event) => makeStop(event.target);
  makeStop(keys[0]);
  const attributes = { class: `keypad ${kind}`, role: "group", "aria-label": label };
  const lines = rows.map((row) => html("div", {}, row));
  return html("div", { ...attributes, onkeydown, onfocusin }, lines);
}
