// The grid of starting hands, on which a range is painted.

import { html } from "../dom.js";
import { keypad } from "./keypad.js";

// A drag reaches a square this near to its centre, in widths of a square. One along the diagonal
// brushes the corners of its neighbours, and must not reach those.
const REACH = 0.38;

export class Grid {
  #stroke;

  // `onStroke` is given `{ squares, erase }`.
  constructor(names, onStroke) {
    this.onStroke = onStroke;
    this.keys = names.map((line, row) => line.map((name, column) => this.#key(name, row, column)));
    this.node = keypad("Starting hands", "grid", this.keys);
    this.node.onpointermove = (event) => this.#move(event, REACH);
    this.node.onpointerup = (event) => {
      this.#move(event, Infinity);
      this.#end();
    };
    this.node.onpointercancel = () => this.#end();
  }

  #key(name, row, column) {
    const onpointerdown = (event) => {
      if (event.button) return;
      this.#start(row, column);
      this.node.setPointerCapture(event.pointerId);
    };
    const onclick = (event) => {
      if (event.detail) return; // with no count of clicks, it is from a key or a screen reader
      this.#start(row, column);
      this.#end();
    };
    return html("button", { "data-square": name, onpointerdown, onclick }, name);
  }

  // `shares` are those of the range as read, over which `strokes` have since been painted.
  draw(shares, strokes) {
    this.drawn = [shares, strokes];
    const all = this.#stroke ? [...strokes, this.#stroke] : strokes;
    for (const key of this.keys.flat()) {
      const { square } = key.dataset;
      const last = all.findLast(({ squares }) => squares.includes(square));
      const share = last ? Number(!last.erase) : (shares?.[square] ?? 0);
      key.style.setProperty("--share", share);
      key.setAttribute("aria-pressed", share > 0.999 ? true : share ? "mixed" : false);
    }
  }

  #start(row, column) {
    const key = this.keys[row][column];
    this.#stroke = { erase: key.getAttribute("aria-pressed") === "true", squares: [], row, column };
    this.#reach(row, column);
  }

  #move({ clientX, clientY }, reach) {
    if (!this.#stroke) return;
    const { left, top, width, height } = this.node.getBoundingClientRect();
    const size = this.keys.length;
    const x = (size * (clientX - left)) / width - 0.5;
    const y = (size * (clientY - top)) / height - 0.5;
    const [column, row] = [x, y].map((at) => Math.min(Math.max(Math.round(at), 0), size - 1));
    if (Math.hypot(x - column, y - row) <= reach) this.#reach(row, column);
  }

  // A quick drag leaps, so this takes every square on the line from the last one.
  #reach(row, column) {
    const stroke = this.#stroke;
    const steps = Math.max(Math.abs(row - stroke.row), Math.abs(column - stroke.column), 1);
    for (let step = 1; step <= steps; step += 1) {
      const between = (from, to) => Math.round(from + ((to - from) * step) / steps);
      const { square } =
        this.keys[between(stroke.row, row)][between(stroke.column, column)].dataset;
      if (!stroke.squares.includes(square)) stroke.squares.push(square);
    }
    Object.assign(stroke, { row, column });
    this.draw(...this.drawn);
  }

  #end() {
    if (!this.#stroke) return;
    const { squares, erase } = this.#stroke;
    this.#stroke = undefined;
    this.onStroke({ squares, erase });
  }
}
