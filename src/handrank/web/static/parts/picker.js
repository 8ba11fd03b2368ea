// The deck and the grid of starting hands, which fill in whichever field was last chosen.

import { html, refill, setText } from "../dom.js";
import { chip, looks } from "./cards.js";
import { Grid } from "./grid.js";
import { keypad } from "./keypad.js";

const holdsRange = ({ reading, strokes }) => Boolean(reading.combinations) || strokes.length > 0;

export class Picker {
  #fields = [];
  #field;
  #game;
  #isPainting; // undefined until the user chooses, and then it follows what the field holds
  #justFilled = false;

  constructor(place) {
    const button = (label, attributes) => html("button", attributes, label);
    this.title = html("h2", { "aria-live": "polite" });
    this.modes = html(
      "div",
      { class: "modes" },
      button("Cards", { onclick: () => this.#choose(false) }),
      button("Range", { onclick: () => this.#choose(true) }),
    );
    const done = button("Done", { class: "done primary", onclick: () => this.#close() });
    const heading = html("div", { class: "heading" }, this.title, this.modes, done);
    this.body = html("div");
    this.hint = html("p", { class: "quiet" });
    const undo = button("Undo", { class: "done", "data-step": "undo" });
    const empty = button("Empty", { onclick: () => this.#field.write("") });
    const footer = html("footer", {}, this.hint, undo, empty);
    const onkeydown = (event) => event.key === "Escape" && this.#close();
    this.node = html("div", { class: "panel picker", onkeydown }, heading, this.body, footer);
    place.append(this.node);
  }

  aim(field) {
    this.#field = field;
    this.#justFilled = false;
    this.#choose(undefined);
  }

  open(field) {
    this.aim(field);
    this.node.classList.add("open");
    this.body.querySelector('[tabindex="0"]').focus({ preventScroll: true });
    field.node.scrollIntoView({ block: "nearest" });
  }

  #close() {
    this.node.classList.remove("open");
    this.#field.faces.focus();
  }

  #choose(isPainting) {
    this.#isPainting = isPainting;
    this.draw(this.#game, this.#fields);
  }

  #setGame(game) {
    this.#game = game;
    this.#field = undefined;
    const key = ({ name }) => {
      const attributes = { "data-card": name, "aria-label": looks(game, name).label };
      return html("button", { ...attributes, onclick: () => this.#pick(name) }, chip(game, name));
    };
    const suits = Map.groupBy(game.cards.toReversed(), (card) => (card.joker ? null : card.suit));
    const jokersLast = [...suits.values()].sort((a, b) => a[0].joker - b[0].joker);
    const rows = jokersLast.map((row) => row.map(key));
    this.deck = keypad("Deck", "deck", rows);
    this.grid = game.grid && new Grid(game.grid, (stroke) => this.#paint(stroke));
  }

  // The `fields` share the deck, and picks run on in their order.
  draw(game, fields) {
    if (game !== this.#game) this.#setGame(game);
    this.#fields = fields;
    if (!fields.includes(this.#field)) return this.aim(fields[0]);
    const field = this.#field;
    const mayPaint = Boolean(this.grid && field.paint);
    const isPainting = mayPaint && (this.#isPainting ?? holdsRange(field));
    for (const other of fields) other.node.classList.toggle("aimed", other === field);
    setText(this.title, field.label);
    setText(this.hint, this.#hintFor(isPainting));
    this.modes.hidden = !mayPaint;
    this.modes.firstChild.setAttribute("aria-pressed", !isPainting);
    this.modes.lastChild.setAttribute("aria-pressed", isPainting);
    const shown = isPainting ? this.grid.node : this.deck;
    refill(this.body, [shown], () => shown);
    if (isPainting) this.grid.draw(field.reading.grid, field.strokes);
    else this.#drawDeck();
  }

  #hintFor(isPainting) {
    if (this.#field.reading.error) return "Correct what is typed, or empty it.";
    if (isPainting) return "Click or drag to paint, and again to erase.";
    if (holdsRange(this.#field)) return "A card takes the place of the range. Undo brings it back.";
    const again = this.#game.cards[0].copies === 1 ? "to take it back" : "for another";
    return `Click a card to deal it, and again ${again}.`;
  }

  #drawDeck() {
    const { cards, error } = this.#field.reading;
    for (const key of this.deck.querySelectorAll("button")) {
      const { card } = key.dataset;
      const isHeld = cards.includes(card);
      key.setAttribute("aria-pressed", isHeld);
      key.setAttribute("aria-disabled", Boolean(error) || !(isHeld || this.#mayAdd(card)));
    }
  }

  #mayAdd(name) {
    const { copies } = this.#game.cards.find((card) => card.name === name);
    const dealt = this.#fields.flatMap((field) => field.reading.cards);
    if (copies === null || dealt.filter((card) => card === name).length < copies) return true;
    // A board may begin with the same cards as the one that it follows.
    const { reading, follows } = this.#field;
    return [...reading.cards, name].every((card, place) => card === follows?.reading.cards[place]);
  }

  #nextWithRoom() {
    const later = this.#fields.slice(this.#fields.indexOf(this.#field) + 1);
    const hasRoom = (field) => {
      const { cards, error, isAwaited } = field.reading;
      const isTaken = error || isAwaited || holdsRange(field);
      return !isTaken && cards.length < field.size && field.most < Infinity;
    };
    return later.find(hasRoom);
  }

  // Once picks have filled a field, they run on into the next. A full field that was chosen anew
  // grows, if the game allows that. Otherwise a new card takes the last one's place.
  #pick(name) {
    if (this.#field.reading.error) return; // it would wipe out what was typed
    const mayAdd = this.#mayAdd(name);
    const isFull = ({ reading, size, most }) => most < Infinity && reading.cards.length >= size;
    if (mayAdd && this.#justFilled && isFull(this.#field)) {
      const next = this.#nextWithRoom();
      if (next) this.aim(next);
    }
    const field = this.#field;
    const { cards } = field.reading;
    const room = this.#justFilled && isFull(field) ? field.size : field.most;
    this.#isPainting = false;
    if (cards.includes(name) && (!mayAdd || cards.length >= room)) {
      field.write(cards.toSpliced(cards.lastIndexOf(name), 1).join(" "));
    } else if (mayAdd) {
      field.write([...cards.slice(0, room - 1), name].join(" "));
      this.#justFilled = isFull(field) && (cards.length < room || this.#justFilled);
    }
  }

  #paint(stroke) {
    this.#isPainting = true;
    if (this.#field.reading.error) this.#choose(true);
    else this.#field.paint(stroke);
  }
}
