@HEAD@

// Each ranking is one table. From state 0, every card that plays leads to the next state, and the
// last card to the score. A hand is worth the best choice of its cards. The data is at the end.

const game = JSON.parse(gameAsJson());
const width = game.cards.length;
const names = game.cards.map((card) => card.name);
const copies = game.cards.map((card) => card.copies); // -1 for no limit
const rankings = game.rankings.map(unpack);

// From each card's number, and each way to spell it, to its number.
const numbers = new Map();
let longestSpelling = 0;
game.cards.forEach((card, number) => {
  if (!card.copies) return;
  numbers.set(number, number).set(card.name, number);
  for (const text of card.spellings) {
    numbers.set(text, number).set(text.replace(/[a-z]/g, (c) => c.toUpperCase()), number);
    longestSpelling = Math.max(longestSpelling, text.length);
  }
});

// By the number of own cards, and then of board cards.
const sizes = [];
for (const size of game.sizes) {
  sizes[size.own] ??= [];
  sizes[size.own][size.board] = { ...size, choices: rankings.map(() => null) };
}

const HIGH = 0;

/** The hand's place among all hands, from 1. A higher score is a better hand. */
export function score(cards, board) {
  return scoreIn(HIGH, readHand(cards, board));
}

/** The score, its category and description, and the cards that play, in the order given. */
export function evaluate(cards, board) {
  const hand = readHand(cards, board);
  const best = scoreIn(HIGH, hand);
  return {
    score: best,
    category: labelOf(rankings[HIGH].categories, best),
    description: labelOf(rankings[HIGH].descriptions, best),
    cards: cardsThatPlay(HIGH, hand, best),
  };
}

/** The seats, from 0, that hold the best hand. A seat that has folded is null. */
export function winners(hands, board) {
  return leaders(HIGH, hands, board);
}
// if hi-lo

const LOW = 1;

/** The score in the low half, where a higher score is still better. 0 is no low. */
export function lowScore(cards, board) {
  return scoreIn(LOW, readHand(cards, board));
}

/** The seats that hold the best low: none, if no low qualifies. */
export function lowWinners(hands, board) {
  return leaders(LOW, hands, board);
}
// end

// Scoring

function unpack({ size, top, states, categories, descriptions, deltas }) {
  const table = new (Math.max(top, states) < 65536 ? Uint16Array : Int32Array)(deltas);
  for (let at = width; at < table.length; at++) table[at] += table[at - width];
  deltas.length = 0; // frees their memory
  return { size, categories, descriptions, table };
}

// The places in a hand of each choice of cards that may play, one choice after another.
function listChoices(playing, { own, board }) {
  const found = [];
  const extend = (places, from) => {
    if (places.length === playing) {
      found.push(...places);
      return;
    }
    const mustBeOwn = places.length < game.use_hole;
    const start = game.use_hole && !mustBeOwn ? Math.max(from, own) : from;
    const end = mustBeOwn ? own : own + board;
    for (let place = start; place < end; place++) extend([...places, place], place + 1);
  };
  extend([], 0);
  return Uint8Array.from(found);
}

function walk(table, cards, choices, start, end) {
  let state = 0;
  for (let at = start; at < end; at++) state = table[state * width + cards[choices[at]]];
  return state;
}

function scoreIn(half, { cards, size }) {
  const { table, size: playing } = rankings[half];
  const choices = (size.choices[half] ??= listChoices(playing, size));
  let best = 0;
  for (let at = 0; at < choices.length; at += playing) {
    best = Math.max(best, walk(table, cards, choices, at, at + playing));
  }
  return best;
}

// Among choices of equal score, takes that with the fewest wild cards, and then the fewest own.
function cardsThatPlay(half, { cards, size }, best) {
  const { table, size: playing } = rankings[half];
  const choices = size.choices[half];
  let chosen = 0;
  let lowestCost = Infinity;
  for (let at = 0; at < choices.length; at += playing) {
    if (walk(table, cards, choices, at, at + playing) !== best) continue;
    let cost = 0;
    for (let i = at; i < at + playing; i++) {
      if (game.cards[cards[choices[i]]].wild) cost += playing + 1;
      if (choices[i] < size.own) cost += 1;
    }
    if (cost < lowestCost) {
      lowestCost = cost;
      chosen = at;
    }
  }
  const played = [];
  for (let i = chosen; i < chosen + playing; i++) played.push(names[cards[choices[i]]]);
  return played;
}

// The text of the last label that starts at or below the score.
function labelOf({ firsts, texts }, value) {
  let low = 0;
  let high = firsts.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (firsts[middle] <= value) low = middle;
    else high = middle;
  }
  return texts[low];
}

function leaders(half, hands, board) {
  if (!Array.isArray(hands)) throw new Error(`give the hands as an array, not ${shown(hands)}`);
  const dealt = readCards(board ?? [], []);
  let size = null;
  const scores = Array.from(hands, (cards, seat) => {
    if (cards === null) return 0;
    try {
      const hand = readHand(cards, board);
      size ??= hand.size;
      if (hand.size !== size) throw new Error(`has ${hand.size.own} cards, not ${size.own}`);
      if (!size.showdown) throw sizeError(size.own, size.board, (other) => other.showdown);
      if (!game.separate_decks) {
        dealt.push(...hand.cards.slice(0, size.own));
        checkSupply(dealt, dealt.length - size.own);
      }
      return scoreIn(half, hand);
    } catch (error) {
      throw new Error(`seat ${seat}: ${error.message}`);
    }
  });
  if (!size) throw new Error("there are no hands to compare");
  const best = scores.reduce((a, b) => Math.max(a, b), 1); // 0 cannot win
  return scores.flatMap((value, seat) => (value === best ? [seat] : []));
}

// Reading and checking cards

function readHand(own, board) {
  const cards = readCards(own, []);
  const ownCount = cards.length;
  if (board !== undefined && board !== null) readCards(board, cards);
  const size = sizes[ownCount]?.[cards.length - ownCount];
  if (!size) throw sizeError(ownCount, cards.length - ownCount, () => true);
  checkSupply(cards, 1);
  return { cards, size };
}

// Adds the number of each card to `found`.
function readCards(cards, found) {
  if (typeof cards === "string") return readText(cards, found);
  if (!Array.isArray(cards) && !ArrayBuffer.isView(cards)) {
    throw new Error(`cards are a text or an array, not ${shown(cards)}`);
  }
  for (let i = 0; i < cards.length; i++) {
    const card = cards[i];
    const number = numbers.get(card);
    const before = found.length;
    if (number !== undefined) found.push(number);
    else if (typeof card === "string") readText(card, found);
    if (found.length === before) throw new Error(`${shown(card)} is not a card of this deck`);
  }
  return found;
}

// Takes the longest spelling at each place, and never goes back.
function readText(text, found) {
  const lower = text.replace(/[A-Z]/g, (c) => c.toLowerCase());
  let wordStart = 0;
  for (let at = 0; at < text.length; ) {
    if (game.separators.includes(text[at])) {
      wordStart = ++at;
      continue;
    }
    let end = Math.min(text.length, at + longestSpelling);
    while (end > at && !numbers.has(lower.slice(at, end))) end--;
    if (end === at) throw wordError(text, wordStart, "is not a card of this deck");
    if (at > wordStart && !game.run_together) {
      throw wordError(text, wordStart, "is not one card; this deck needs spaces between its cards");
    }
    found.push(numbers.get(lower.slice(at, end)));
    at = end;
  }
  return found;
}

// Checks that the deck holds each card from `start` on, after all those before it.
function checkSupply(cards, start) {
  for (let i = start; i < cards.length; i++) {
    const card = cards[i];
    if (copies[card] < 0) continue;
    let count = 1;
    for (let j = 0; j < i; j++) if (cards[j] === card) count++;
    if (count <= copies[card]) continue;
    const often = count === 2 ? "twice" : `${count} times, but the deck has ${copies[card]}`;
    throw new Error(`${names[card]} appears ${often}`);
  }
}

function sizeError(own, board, isAllowed) {
  const written = (size) => (size.board ? `${size.own} + ${size.board}` : size.own);
  const allowed = game.sizes.filter(isAllowed).map(written).join(", ");
  const given = `a hand of ${own}` + (board ? ` with a board of ${board}` : "");
  return new Error(`${given} is no deal of ${game.game}, whose numbers of cards are ${allowed}`);
}

function wordError(text, start, problem) {
  let end = start;
  while (end < text.length && !game.separators.includes(text[end])) end++;
  return new Error(`${shown(text.slice(start, end))} ${problem}`);
}

function shown(value) {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 40 ? value.slice(0, 40) + "..." : value);
  }
  if (Array.isArray(value)) return "an array";
  return Object(value) === value ? "an object" : String(value);
}

// The data, in handrank's JSON format. Engines parse JSON much sooner than they do source.

function gameAsJson() {
  return @DOCUMENT@;
}
