// What the House view says of a whole game: its edge, its results, and the best first choices.

import { good } from "../api.js";
import { byId, html, setText, showAnswer, table } from "../dom.js";
import { keypad } from "../parts/keypad.js";
import { number, odds, percent, signed } from "../words.js";

const TINTS = 5; // as many as the style sheet has

const net = (value) => signed(value, Number.isInteger(value) ? 0 : 2);
const chance = (value) => (value < 5e-7 ? "<0.0001%" : percent(value, 4));

function summary(answer) {
  const { mean, first_stake: first, staked, edge_of_all_staked: ofAll } = answer;
  const sentences = [
    first
      ? `That is of the first stake, ${number(first, Number.isInteger(first) ? 0 : 2)}.`
      : "That is of one unit.",
    mean > 0 && "The player has the edge.",
    ofAll !== null &&
      staked !== first &&
      `Of all that is staked, ${number(staked, 4)} on average, it is ${percent(ofAll, 4)}.`,
    `With best play a deal nets ${signed(mean, 6)}, with a standard deviation of ${number(answer.standard_deviation, 4)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function outcomes(answer) {
  const row = (result) => [
    net(result.net),
    chance(result.chance),
    odds(result.chance),
    signed(result.net * result.chance, 4),
  ];
  return table("outcomes", ["Net", "Chance", "Odds", "Part of the mean"], answer.results.map(row));
}

function strategy(game, { squares, first_choices: names }, onPick) {
  const used = names.filter((name) =>
    Object.values(squares).some(({ best }) => best.includes(name)),
  );
  const tint = (name) => `choice-${name === "fold" ? name : used.indexOf(name) % TINTS}`;
  // Not by colour alone: `raise 4` is marked r4, unless two would then be the same.
  const short = used.map((name) => [...name][0] + name.replace(/\D/g, "").slice(0, 2));
  const marks = new Set(short).size < used.length ? used.map((_, at) => String(at + 1)) : short;
  const mark = (name) => marks[used.indexOf(name)];
  const key = (square) => {
    const { cards, best = [] } = squares[square] ?? {};
    const label = `${square}: ${best.join(" or ") || "never dealt"}`;
    const attributes = { "aria-label": label, title: label, onclick: () => cards && onPick(cards) };
    if (best.length !== 1)
      return html("button", attributes, square, html("b", {}, cards ? "*" : "–"));
    return html(
      "button",
      { ...attributes, class: tint(best[0]) },
      square,
      html("b", {}, mark(best[0])),
    );
  };
  const legend = used.map((name) => html("span", { class: tint(name) }, `${mark(name)}: ${name}`));
  const isMixed = Object.values(squares).some(({ best }) => best.length > 1);
  const rows = game.grid.map((row) => row.map(key));
  return [
    keypad("Best first choices", "grid strategy", rows),
    html(
      "div",
      { class: "legend" },
      legend,
      isMixed && html("span", {}, "*: it depends on the suits"),
    ),
    html(
      "p",
      { class: "quiet" },
      "Suited hands are above the pairs. Click one to see its choices.",
    ),
  ];
}

export function drawEdge(game, answer, onPick) {
  const edge = good(answer) && (answer.edge_of_first_stake ?? -answer.mean);
  setText(byId("edge"), good(answer) ? percent(edge || 0, 4) : "–");
  showAnswer(byId("edge-summary"), answer, summary);
  showAnswer(byId("outcomes"), answer, outcomes);
  byId("outcomes-panel").hidden = !good(answer);
  byId("strategy-panel").hidden = !answer?.squares;
  showAnswer(byId("strategy"), answer, () => answer.squares && strategy(game, answer, onPick));
}
