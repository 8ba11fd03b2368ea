// Prints each side's best seconds for one deal. The sides take turns, on new deals in every round.
import phe from "phe";
import pokersolver from "pokersolver";
import { evaluate, score, winners } from "./holdem.js";

const { Hand } = pokersolver;
const [count, rounds] = process.argv.slice(2).map(Number);
const deck = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

function deal(size) {
  const cards = new Set();
  while (cards.size < size) cards.add(deck[Math.floor(Math.random() * deck.length)]);
  return [...cards];
}

const seven = () => deal(7);
const asText = () => seven().join(" ");

function headsUp() {
  const cards = deal(9);
  return { hands: [cards.slice(0, 2), cards.slice(2, 4)], board: cards.slice(4) };
}

function solveBoth({ hands, board }) {
  return Hand.winners(hands.map((own) => Hand.solve(own.concat(board)))).length;
}

// For each side: what makes one input, and the call that is timed.
const sides = {
  score: [seven, (cards) => score(cards)],
  evaluate: [seven, (cards) => evaluate(cards).cards.length],
  numbers: [() => seven().map((card) => deck.indexOf(card)), (cards) => score(cards)],
  text: [asText, (text) => score(text)],
  winners: [headsUp, ({ hands, board }) => winners(hands, board).length],
  pokersolver: [seven, (cards) => Hand.solve(cards).rank],
  pokersolverWinners: [headsUp, solveBoth],
  phe: [seven, (cards) => phe.evaluateCardsFast(cards)],
  pheNumbers: [() => phe.cardCodes(seven()), (cards) => phe.evaluateCardCodes(cards)],
  pheText: [asText, (text) => phe.evaluateBoard(text)],
};

for (const cards of Array.from({ length: count }, seven)) {
  // phe counts from the best hand down.
  if (score(cards) + phe.evaluateCards(cards) !== 7463) throw new Error(`we differ on ${cards}`);
}

const best = {};
for (let round = 0; round < rounds; round++) {
  for (const [name, [make, call]] of Object.entries(sides)) {
    const inputs = Array.from({ length: count }, make);
    let total = 0; // it is used below, so that no call can be optimised away
    const start = performance.now();
    for (const input of inputs) total += call(input);
    const seconds = (performance.now() - start) / 1000 / count;
    if (!(total > 0)) throw new Error(`${name} gave nothing`);
    best[name] = Math.min(best[name] ?? Infinity, seconds);
  }
}
console.log(JSON.stringify(best));
