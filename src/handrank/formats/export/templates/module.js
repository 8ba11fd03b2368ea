@HEAD@

// Each ranking is one table. From state 0, every card that plays leads to the next state, and the
// last card to the score. A hand is worth the best choice of its cards. The data is at the end.

const game = gameData();
const width = game.cards.length;
const names = game.cards.map((card) => card.name);
const copies = game.cards.map((card) => card.copies); // -1 for no limit
const [high, low] = game.rankings.map((ranking) => ({
  ...ranking,
  table: unpack(ranking),
  walks: [], // by the size of the hand, each made when it is first needed
}));
// The state after each step of the latest walk. The longest, for 7 cards of 13, has 3,432 steps.
const reached = new Int32Array(4096);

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
game.sizes.forEach((size, number) => {
  sizes[size.own] ??= [];
  sizes[size.own][size.board] = { ...size, number };
});

/** The hand's place among all hands, from 1. A higher score is a better hand. */
export function score(cards, board) {
  return scoreIn(high, readHand(cards, board));
}

/** The score, its category and description, and the cards that play, in the order given. */
export function evaluate(cards, board) {
  const hand = readHand(cards, board);
  const best = scoreIn(high, hand);
  return {
    score: best,
    category: labelOf(high.categories, best),
    description: labelOf(high.descriptions, best),
    cards: cardsThatPlay(high, hand, best),
  };
}

/** The seats, from 0, that hold the best hand. A seat that has folded is null. */
export function winners(hands, board) {
  return leaders(high, hands, board);
}
// if hi-lo

/** The score in the low half, where a higher score is still better. 0 is no low. */
export function lowScore(cards, board) {
  return scoreIn(low, readHand(cards, board));
}

/** The seats that hold the best low: none, if no low qualifies. */
export function lowWinners(hands, board) {
  return leaders(low, hands, board);
}
// end

// Scoring

// `deltas` has each entry less the one above it, with 0, -1, 1, -2 and so on counted as 0, 1, 2, 3.
// Each is in base 32: its last digit is a character from "_" up, and any others are from ";" up.
function unpack({ top, states, deltas }) {
  const table = new (Math.max(top, states) < 65536 ? Uint16Array : Int32Array)(states * width);
  let count = 0;
  let at = 0;
  for (let i = 0; i < deltas.length; i++) {
    const code = deltas.charCodeAt(i);
    count = 32 * count + code - (code < 95 ? 59 : 95);
    if (code < 95) continue;
    const delta = count & 1 ? ~(count >> 1) : count >> 1;
    table[at] = at < width ? delta : delta + table[at - width];
    at++;
    count = 0;
  }
  return table;
}

// Choices of cards that begin alike share those steps, so the 21 choices of five cards from seven
// take 55 look-ups. Each step is 16 times the step that it follows, plus the place of its card.
function planWalk(playing, { own, board }) {
  const steps = [0]; // step 0 is the start
  let choices = [{ step: 0, places: [] }];
  for (let taken = 0; taken < playing; taken++) {
    const mustBeOwn = taken < game.use_hole;
    const start = game.use_hole && !mustBeOwn ? own : 0;
    const last = taken + (mustBeOwn ? own - game.use_hole : own + board - playing);
    const longer = [];
    for (const { step, places } of choices) {
      for (let place = Math.max(start, (places[taken - 1] ?? -1) + 1); place <= last; place++) {
        longer.push({ step: steps.length, places: [...places, place] });
        steps.push(16 * step + place);
      }
    }
    choices = longer;
  }
  return { steps: Uint16Array.from(steps), firstEnd: choices[0].step, choices };
}

function scoreIn({ table, walks, size: playing }, { cards, size }) {
  const { steps, firstEnd } = (walks[size.number] ??= planWalk(playing, size));
  for (let i = 1; i < steps.length; i++) {
    const step = steps[i];
    reached[i] = table[(Math.imul(reached[step >> 4], width) + cards[step & 15]) | 0];
  }
  let best = 0;
  for (let i = firstEnd; i < steps.length; i++) best = Math.max(best, reached[i]);
  return best;
}

// Called just after `scoreIn`. Of the best choices, takes that with the fewest wild cards, and
// then the fewest own cards.
function cardsThatPlay({ walks }, { cards, size }, best) {
  let chosen = [];
  let lowestCost = Infinity;
  for (const { step, places } of walks[size.number].choices) {
    if (reached[step] !== best) continue;
    let cost = 0;
    for (const place of places) {
      if (game.cards[cards[place]].wild) cost += places.length + 1;
      if (place < size.own) cost += 1;
    }
    if (cost < lowestCost) {
      lowestCost = cost;
      chosen = places;
    }
  }
  return chosen.map((place) => names[cards[place]]);
}

// The text of the last label that starts at or below the score.
function labelOf({ firsts, texts }, value) {
  let start = 0;
  let end = firsts.length;
  while (end - start > 1) {
    const middle = (start + end) >> 1;
    if (firsts[middle] <= value) start = middle;
    else end = middle;
  }
  return texts[start];
}

function leaders(ranking, hands, board) {
  if (!Array.isArray(hands)) throw new Error(`give the hands as an array, not ${shown(hands)}`);
  const dealt = readCards(board ?? [], []);
  checkSupply(dealt, 1);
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
      return scoreIn(ranking, hand);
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
  if (typeof cards !== "object" || !Number.isInteger(cards?.length)) {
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
  const written = (size) => (size.board ? `${size.own} own + ${size.board} board` : size.own);
  const allowed = game.sizes.filter(isAllowed).map(written).join(", ");
  const given = `a hand of ${own}` + (board ? ` with a board of ${board}` : "");
  return new Error(`${given} is no deal of ${game.game}, which takes ${allowed} cards`);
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
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return "an array";
  return Object(value) === value ? "an object" : String(value);
}

// The data: handrank's JSON format, with no tests, and with the deltas as text, which loads sooner.

function gameData() {
  return @DOCUMENT@;
}
