// The deck and the grid of starting hands, which fill in whichever field was last chosen.

import { chip, looks } from "./cards.js";
import { fill, html } from "./dom.js";

// One stop for the Tab key, and arrows within it.
function keypad(label, kind, rows) {
  const keys = rows.flat();
  const focus = (key) => keys.forEach((other) => (other.tabIndex = other === key ? 0 : -1));
  const onkeydown = (event) => {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!step) return;
    event.preventDefault();
    const row = rows.findIndex((line) => line.includes(event.target));
    const next = rows[row + step[0]];
    next?.[Math.min(next.length - 1, rows[row].indexOf(event.target) + step[1])]?.focus();
  };
  focus(keys[0]);
  const attributes = { class: `keypad ${kind}`, role: "group", "aria-label": label, onkeydown };
  const lines = rows.map((row) => html("div", {}, row));
  return html("div", { ...attributes, onfocusin: (event) => focus(event.target) }, lines);
}

export class Picker {
  #painting = false;
  #stroke = null;
  #justFilled = false;

  // `fields` gives all that share the deck. `paint` takes a field, squares, and whether to erase.
  constructor(place, fields, paint) {
    Object.assign(this, { fields, paint });
    const mode = (label, painting) => html("button", { onclick: () => this.#choose(painting) }, label);
    this.title = html("h2", { "aria-live": "polite" });
    this.modes = html("div", { class: "modes" }, mode("Cards", false), mode("Range", true));
    this.body = html("div");
    this.hint = html("p", { class: "quiet" });
    const done = html("button", { class: "done primary", onclick: () => this.#close() }, "Done");
    const heading = html("div", { class: "heading" }, this.title, this.modes, done);
    const onkeydown = (event) => event.key === "Escape" && this.#close();
    const empty = html("button", { onclick: () => this.field.setCards([]) }, "Empty");
    const footer = html("footer", {}, this.hint, empty);
    this.node = html("div", { class: "panel picker", onkeydown }, heading, this.body, footer);
    place.append(this.node);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => this.#endStroke());
  }

  setGame(game) {
    this.game = game;
    const key = ({ name }) => {
      const attributes = { "data-card": name, "aria-label": looks(game, name).label };
      return html("button", { ...attributes, onclick: () => this.#pick(name) }, chip(game, name));
    };
    const rows = Map.groupBy(game.cards.toReversed(), (card) => (card.joker ? null : card.suit));
    const jokersLast = [...rows.values()].sort((a, b) => a[0].joker - b[0].joker);
    this.deck = keypad("Deck", "deck", jokersLast.map((row) => row.map(key)));
    this.grid = game.grid && this.#makeGrid(game.grid);
  }

  #makeGrid(names) {
    // A click with no pointer comes from the keyboard or a screen reader.
    const onclick = ({ detail, target }) => detail || (this.#startStroke(target), this.#endStroke());
    const square = (name) => html("button", { "data-square": name, onclick }, name);
    const grid = keypad("Starting hands", "grid", names.map((row) => row.map(square)));
    grid.onpointerdown = (event) => event.button || this.#startStroke(event.target);
    grid.onpointermove = (event) => this.#extendStroke(document.elementFromPoint(event.x, event.y));
    return grid;
  }

  aim(field) {
    this.field = field;
    this.#justFilled = false;
    this.#choose(Boolean(field.reading.grid));
  }

  open(field) {
    this.aim(field);
    this.node.classList.add("open");
    this.body.querySelector('[tabindex="0"]').focus({ preventScroll: true });
    field.node.scrollIntoView({ block: "nearest" });
  }

  #close() {
    this.node.classList.remove("open");
    this.field.faces.focus();
  }

  #choose(painting) {
    this.#painting = painting;
    this.draw();
  }

  draw() {
    const { field, grid, deck } = this;
    const mayPaint = Boolean(grid && field.isPlayer);
    const painting = mayPaint && this.#painting;
    for (const other of this.fields()) other.node.classList.toggle("aimed", other === field);
    this.title.textContent = field.label;
    this.modes.hidden = !mayPaint;
    [...this.modes.children].forEach((mode, at) => mode.setAttribute("aria-pressed", painting === Boolean(at)));
    const again = this.game.cards[0].copies === 1 ? "to take it back" : "for another";
    this.hint.textContent = painting
      ? "Click or drag to paint, and again to erase."
      : `Click a card to deal it, and again ${again}.`;
    if (field.reading.error) this.hint.textContent = "Correct what is typed, or empty it.";
    const shown = painting ? grid : deck;
    if (this.body.firstChild !== shown) fill(this.body, shown);
    for (const key of shown.querySelectorAll("button")) {
      const { card, square } = key.dataset;
      if (square) {
        if (!this.#stroke) this.#shade(key, field.reading.grid?.[square] ?? 0);
        continue;
      }
      const held = field.reading.cards.includes(card);
      key.setAttribute("aria-pressed", held);
      key.setAttribute("aria-disabled", Boolean(field.reading.error) || (!held && !this.#isLeft(card)));
    }
  }

  #isLeft(name) {
    const { copies } = this.game.cards.find((card) => card.name === name);
    const dealt = this.fields().flatMap((field) => field.reading.cards);
    return copies === null || dealt.filter((card) => card === name).length < copies;
  }

  #nextWithRoom() {
    const later = this.fields().slice(this.fields().indexOf(this.field) + 1);
    const isOpen = ({ reading, size, most }) =>
      !reading.error && !reading.combinations && reading.cards.length < size && most < Infinity;
    return later.find(isOpen);
  }

  // Once picks have filled a field, they run on into the next. Otherwise, in a full field,
  // a new card takes the last one's place.
  async #pick(name) {
    let { field } = this;
    await field.settled;
    if (field.reading.error) return; // or it would wipe out what was typed
    const mayAdd = this.#isLeft(name);
    const runsOn = this.#justFilled && mayAdd && field.reading.cards.length >= field.most;
    if (runsOn) this.aim((field = this.#nextWithRoom() ?? field));
    const { cards } = field.reading;
    if (cards.includes(name) && (!mayAdd || cards.length >= field.most)) {
      field.setCards(cards.toSpliced(cards.lastIndexOf(name), 1));
    } else if (mayAdd) {
      field.setCards([...cards.slice(0, field.most - 1), name]);
      this.#justFilled = cards.length === field.most - 1;
    }
    this.draw();
  }

  #shade(key, share) {
    key.style.setProperty("--share", share);
    key.setAttribute("aria-pressed", share > 0.999 ? true : share ? "mixed" : false);
  }

  #startStroke(key) {
    if (!key.dataset.square) return;
    this.#stroke = { erase: key.getAttribute("aria-pressed") === "true", squares: new Set() };
    this.#extendStroke(key);
  }

  #extendStroke(key) {
    if (!this.#stroke || !key?.dataset.square) return;
    this.#stroke.squares.add(key.dataset.square);
    this.#shade(key, this.#stroke.erase ? 0 : 1);
  }

  #endStroke() {
    if (this.#stroke) this.paint(this.field, [...this.#stroke.squares], this.#stroke.erase);
    this.#stroke = null;
  }
}
