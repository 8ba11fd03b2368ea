// How many hands fall in each category of the text in Rules.

import { good, Query } from "../api.js";
import {
  bar,
  byId,
  html,
  setOptions,
  setText,
  showAnswer,
  showError,
  showList,
  table,
} from "../dom.js";
import { ProgressBar } from "../parts/progress.js";
import { redraw, state } from "../state/state.js";
import { number, odds } from "../words.js";

const counting = new Query("rules");
const progress = new ProgressBar("rules-progress", counting);
const sizeSelect = byId("rules-cards");
let chosen = {}; // a number of `cards`, and the `sizes` that it was chosen from

function chart(answer) {
  const rarest = Math.min(...answer.categories.map(({ chance }) => chance || 1));
  const length = (chance) => (chance ? 1 - Math.log(chance) / Math.log(rarest / 3) : 0);
  const odd = new Set(answer.oddities.map(({ category }) => category));
  const rows = answer.categories.map(({ name, count, chance }) => [
    odd.has(name) ? html("mark", {}, name) : name,
    bar(length(chance)),
    count,
    odds(chance),
  ]);
  return table("counts", ["Strongest first", "Log scale", "Hands", "Odds"], rows);
}

function summary({ total, cards, distinct }, game) {
  const scores = distinct === null ? "" : `, with ${number(distinct)} different scores`;
  const half = game.has_low
    ? " These are the counts of the high half; the low is not counted."
    : "";
  return `${total} hands of ${cards} cards${scores}.${half}`;
}

// `game` is the answer that describes the text. Gives the answer that counts it.
export function drawCounts(game) {
  const sizes = good(game)?.census_sizes;
  const cards = chosen.sizes === String(sizes) ? chosen.cards : good(game)?.full_size;
  const asked = counting.get(sizes && { rules: state.rules.text, cards });
  const answer = game === undefined ? undefined : asked;
  if (sizes) {
    setText(byId("rules-name"), game.has_low ? `${game.name}: the high half` : game.name);
    setOptions(sizeSelect, sizes, cards);
    sizeSelect.onchange = () => {
      chosen = { cards: Number(sizeSelect.value), sizes: String(sizes) };
      redraw();
    };
  } else if (game) {
    setText(byId("rules-name"), "Counts");
  }
  const oddities = good(answer)?.oddities.map(({ message }) => message) ?? [];
  showList(byId("rules-warnings"), [...oddities, ...(answer?.warnings ?? [])]);
  showAnswer(byId("rules-chart"), answer, chart);
  showAnswer(byId("rules-summary"), answer, () => summary(answer, game));
  showError(byId("rules-count-error"), answer?.line || answer?.stopped ? undefined : answer);
  progress.draw(counting.progress || answer?.stopped ? answer : null);
  return answer;
}
