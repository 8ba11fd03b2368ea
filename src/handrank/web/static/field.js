// A place for cards: their faces, the text that they are read from, and what is wrong with it.

import { face } from "./cards.js";
import { counted, fill, html, showError } from "./dom.js";

export class Field {
  reading = { cards: [] };

  // `size` cards are usual, and `most` fit.
  constructor({ id, label, hint, text, game, size, most = size, picker, onChange, isPlayer }) {
    Object.assign(this, { id, label, game, size, most, onChange, isPlayer });
    this.input = html("input", {
      id,
      placeholder: hint,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      "aria-describedby": `${id}-error`,
      oninput: () => this.#changed(),
      onfocus: () => picker.aim(this),
    });
    this.input.value = text;
    this.faces = html("button", { class: "faces", onclick: () => picker.open(this) });
    this.error = html("p", { id: `${id}-error`, class: "error", role: "alert" });
    const entry = html("div", { class: "entry" }, html("label", { for: id }, label), this.input);
    this.node = html("div", { class: "field" }, this.faces, entry, this.error);
    this.draw();
  }

  get text() {
    return this.input.value;
  }

  #changed() {
    this.settled = this.onChange();
  }

  write(text) {
    this.input.value = text;
    this.#changed();
  }

  setCards(cards) {
    this.show({ cards });
    this.write(cards.join(" "));
  }

  show(reading) {
    this.reading = reading;
    this.complain(reading.error ?? "");
    this.draw();
  }

  complain(message) {
    showError(this.input, this.error, message);
  }

  // With `playing`, the other cards are dimmed.
  draw(playing) {
    const { cards, combinations } = this.reading;
    const left = playing && [...playing];
    const plays = (name) => !left || (left.includes(name) && left.splice(left.indexOf(name), 1));
    const shown = cards.slice(0, 60).map((name) => face(this.game, name, plays(name) ? "" : "idle"));
    const blank = () => html("span", { class: `card ${this.isPlayer ? "back" : "slot"}` });
    const blanks = Array.from({ length: this.size - cards.length }, blank);
    const range = combinations && html("span", { class: "range" }, counted(combinations, "hand"));
    const names = shown.map((card) => card.getAttribute("aria-label")).join(", ");
    fill(this.faces, range || [shown, blanks]);
    this.faces.setAttribute("aria-label", `Pick for ${this.label}${names && `: ${names}`}`);
  }
}
