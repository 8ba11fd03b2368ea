// Draws the cards that the server describes. A rank or suit with no picture shows its name.

import { html, svg } from "../dom.js";

const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const FIGURES = { J: "♞", Q: "♛", K: "♚" };
const AS_TEXT = "\uFE0E"; // and not as an emoji
// The heights of the pips in the two side columns, and in the middle one.
const PIPS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 0.33, 0.67, 1], [0.5]],
  10: [
    [0, 0.33, 0.67, 1],
    [0.17, 0.83],
  ],
};

const known = (names, key) => (Object.hasOwn(names, key) ? names[key] : undefined);

export function looks(game, name) {
  const card = game.cards.find((other) => other.name === name) ?? { rank: name, suit: "" };
  if (card.joker) return { rank: "★", symbol: "", label: "joker", figure: "★", kind: "wild joker" };
  const [symbol, suit] = known(SUITS, card.suit) ?? [card.suit, card.suit];
  const rank = known(RANKS, card.rank) ?? card.rank;
  return {
    rank: card.rank === "T" ? "10" : card.rank,
    symbol: symbol && symbol + AS_TEXT,
    label: (suit ? `${rank} of ${suit}` : rank) + (card.wild ? ", wild" : ""),
    figure: known(FIGURES, card.rank),
    kind: (known(SUITS, card.suit) ? suit : "") + (card.wild ? " wild" : ""),
  };
}

// Squeezes a long name into the width that it has.
function text(content, x, y, size, width = Infinity) {
  const long = content.replace(AS_TEXT, "").length * size * 0.6 > width;
  const fit = long ? { textLength: width, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, "font-size": size, ...fit }, content);
}

function middle({ rank, symbol, figure }) {
  const pips = symbol.length === 2 && known(PIPS, rank);
  if (figure) {
    const frame = svg("rect", { x: 19, y: 17, width: 32, height: 64, rx: 3, class: "frame" });
    return [frame, text(figure + AS_TEXT, 35, 41, 30), text(symbol, 35, 67, 17, 28)];
  }
  if (!pips) return text(symbol || rank, 35, 49, 38, 34);
  const pip = (x) => (height) => text(symbol, x, 23 + 52 * height, 17);
  return [pips[0].map(pip(26)), pips[0].map(pip(44)), pips[1].map(pip(35))];
}

export function face(game, name, state = "") {
  const card = looks(game, name);
  const corner = (transform) =>
    svg("g", { transform }, text(card.rank, 10.5, 12, 17, 15), text(card.symbol, 10.5, 27, 14, 15));
  const attributes = { class: `card ${card.kind} ${state}`, role: "img", "aria-label": card.label };
  const picture = [corner(), corner("rotate(180 35 49)"), middle(card)];
  return svg("svg", { viewBox: "0 0 70 98", ...attributes }, picture);
}

export function chip(game, name, state = "") {
  const { rank, symbol, label, kind } = looks(game, name);
  const attributes = { class: `chip ${kind} ${state}`, role: "img", "aria-label": label };
  return html("span", attributes, html("b", {}, rank), symbol);
}

export const chips = (game, names) =>
  html(
    "span",
    { class: "chips" },
    names.map((name) => chip(game, name)),
  );
