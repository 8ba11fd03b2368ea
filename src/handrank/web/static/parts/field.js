// A place for cards: their faces, the text that they are read from, and what is wrong with it.

import { Query } from "../api.js";
import { html, refill, setText, setValue, showError } from "../dom.js";
import { counted } from "../words.js";
import { face, looks } from "./cards.js";

const MOST_FACES = 60;
const readers = new WeakMap();

// The cards of a text that has nothing but cards and spaces. The server reads any other.
function plainCards(game, text) {
  if (!readers.has(game)) {
    const spellings = game.spellings.toSorted(([a], [b]) => b.length - a.length);
    readers.set(game, spellings);
  }
  const cards = [];
  for (let word of text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).split(/\s+/)) {
    while (word) {
      const [spelling, name] = readers.get(game).find(([start]) => word.startsWith(start)) ?? [];
      if (!name || (!game.run_together && spelling !== word)) return undefined;
      cards.push(name);
      word = word.slice(spelling.length);
    }
  }
  return cards;
}

export class Field {
  #reader = new Query("read");

  // `write(text, typedIn)` puts a new text into the state. A player's field also has `paint`.
  constructor({ id, label, hint, picker, write, paint }) {
    Object.assign(this, { id, label, write, paint });
    this.input = html("input", {
      id,
      placeholder: hint,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      "aria-describedby": `${id}-error`,
      oninput: () => write(this.input.value, id),
      onfocus: () => picker.aim(this),
    });
    this.faces = html("button", { class: "faces", onclick: () => picker.open(this) });
    this.message = html("p", { id: `${id}-error`, class: "error", role: "alert" });
    this.caption = html("label", { for: id });
    const entry = html("div", { class: "entry" }, this.caption, this.input);
    this.node = html("div", { class: "field" }, this.faces, entry, this.message);
  }

  // `size` cards fill it, and `most` fit. Its `reading` has `cards`, and perhaps `combinations`
  // and a `grid`, an `error`, or `isAwaited`.
  read({ game, fields, text, size, most = size, strokes = [], follows }) {
    Object.assign(this, { game, text, size, most, strokes, follows });
    const cards = plainCards(game, text);
    // More cards than a player holds may be a list of hands.
    const isPlain = cards && (!this.paint || cards.length <= most);
    const answer = this.#reader.get(!isPlain && this.question(fields, text));
    this.reading = isPlain ? { cards } : { cards: [], isAwaited: !answer, ...answer };
  }

  question(fields, text) {
    return { ...fields, text, takes_range: Boolean(this.paint) };
  }

  // `answer` may blame this field. `plays(name, place)` tells the cards that are not dimmed.
  draw(answer, plays = () => true) {
    const blamed = answer?.field === this.id ? answer.error : undefined;
    this.error = this.reading.error ?? blamed;
    showError(this.message, this.reading, this.error);
    this.input.setAttribute("aria-invalid", Boolean(this.error));
    setValue(this.input, this.text);
    setText(this.caption, this.label);

    const cards = this.reading.cards.slice(0, MOST_FACES);
    const states = cards.map((name, place) => (plays(name, place) ? "" : "idle"));
    const { combinations } = this.reading;
    const range = this.strokes.length > 0 ? "…" : combinations && counted(combinations, "hand");
    refill(this.faces, [this.game, this.size, range, ...cards, ...states], () => {
      if (range) return html("span", { class: "range" }, range);
      const blank = () => html("span", { class: `card ${this.paint ? "back" : "slot"}` });
      const blanks = Array.from({ length: this.size - cards.length }, blank);
      return [cards.map((name, place) => face(this.game, name, states[place])), blanks];
    });
    const names = cards.map((name) => looks(this.game, name).label).join(", ");
    this.faces.setAttribute("aria-label", `Pick for ${this.label}${names && `: ${names}`}`);
  }
}

// For `draw`: each of these names lets one card play.
export function among(names) {
  const left = [...names];
  return (name) => left.includes(name) && left.splice(left.indexOf(name), 1);
}
