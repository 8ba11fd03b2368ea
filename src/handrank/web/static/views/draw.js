// The Draw view.

import { good, Query } from "../api.js";
import { bar, byId, html, setText, showAnswer, table } from "../dom.js";
import { chip } from "../parts/cards.js";
import { Field } from "../parts/field.js";
import { GameView } from "../parts/games.js";
import { Pays } from "../parts/pays.js";
import { Picker } from "../parts/picker.js";
import { edit, redraw, state } from "../state/state.js";
import { capital, number, odds, percent } from "../words.js";

const FIRST_HOLDS = 8;
const NO_PAYS = "This game has no pays. Type some to see their return.";

const ranking = new Query("holds");
const paying = new Query("payback");
const picker = new Picker(byId("draw-picker"));
const pays = new Pays("draw", byId("pays"), byId("pays-reset"), [
  "Category",
  "Pay",
  "Odds",
  "Return",
]);
const hand = new Field({
  id: "hand",
  label: "Hand",
  hint: "type or pick cards",
  picker,
  write: (text, typedIn) => edit("draw", { hand: text }, typedIn),
});
const view = new GameView("draw", {
  places: (game) => [{ text: state.draw.hand, size: game.hole[0] }],
  fitted: ([text]) => ({ hand: text }),
  dealing: () => ({ players: 1 }),
  dealt: ({ players }) => ({ hand: players[0] }),
  cleared: () => ({ hand: "" }),
});
const more = byId("holds-all");
let showsAll = false;

const keep = (hold) => `Keep ${hold.keep.length > 0 ? hold.shown : "nothing"}`;
const worth = (answer, hold) => (answer.has_pays ? number(hold.value, 4) : percent(hold.value, 2));

function holdEntry(game, answer, hold) {
  const cards = hand.reading.cards.map((name, at) => chip(game, name, hold.kept[at] ? "" : "idle"));
  const summary = html(
    "summary",
    {},
    html("span", { class: "chips", role: "img", "aria-label": keep(hold) }, cards),
    bar(hold.value / (answer.holds[0].value || 1)),
    html("b", {}, worth(answer, hold)),
  );
  const ends = Object.entries(hold.probabilities).filter(([, chance]) => chance);
  const rows = ends.map(([name, chance]) => [name, percent(chance, 3), odds(chance)]);
  return html(
    "li",
    {},
    html("details", {}, summary, table("", ["Becomes", "Chance", "Odds"], rows)),
  );
}

function drawHolds(game, answer) {
  const holds = good(answer)?.holds ?? [];
  const [best] = holds;
  hand.draw(answer, best && ((_, place) => best.kept[place]));
  showAnswer(byId("advice"), answer, () => [
    html("strong", {}, keep(best)),
    `, worth ${worth(answer, best)}.`,
  ]);
  const shown = showsAll ? holds : holds.slice(0, FIRST_HOLDS);
  const list = () => [
    html(
      "ol",
      {},
      shown.map((hold) => holdEntry(game, answer, hold)),
    ),
    html(
      "p",
      { class: "quiet" },
      `A hold’s value is ${best.meaning}. Open one to see what it becomes.`,
    ),
  ];
  showAnswer(byId("holds"), answer, list, showsAll);
  byId("holds-note").hidden = Boolean(best) || answer === undefined;
  more.hidden = holds.length <= FIRST_HOLDS;
  const all = answer?.count > holds.length ? `the best ${holds.length} of` : "all";
  setText(more, showsAll ? `Show the best ${FIRST_HOLDS}` : `Show ${all} ${answer?.count}`);
}

// Gives the rows that are at fault.
function drawReturn(game, answer) {
  const isKnown = typeof answer?.mean === "number";
  const usual = new Map(Object.entries(game.pays));
  const entries = game.categories.map((key) => ({ key, label: key, usual: usual.get(key) ?? "" }));
  const figures = (name) => [odds(answer.probabilities[name]), percent(answer.shares[name], 2)];
  setText(byId("return"), isKnown ? percent(answer.mean, 4) : "–");
  showAnswer(byId("return-note"), answer, () => capital(answer.summary ?? NO_PAYS));
  return pays.draw(game, entries, answer, isKnown ? figures : undefined);
}

export function drawDraw() {
  const game = view.draw();
  if (!game) return [ranking, paying].map((query) => query.get(null));
  const { fields } = view;
  hand.read({
    game,
    fields,
    text: state.draw.hand,
    size: game.hole[0],
    most: Math.max(...game.hole),
  });
  const { cards, error, isAwaited } = hand.reading;
  const missing = Math.min(...game.hole) - cards.length;
  const asked = { ...fields, pays: state.draw.pays };
  const holds = ranking.get(missing <= 0 && { ...asked, hand: hand.text });
  const payback = paying.get(asked);
  setText(byId("draw-missing"), missing > 0 && !error && !isAwaited ? `Pick ${missing} more.` : "");
  drawHolds(game, holds);
  const wrongPays = drawReturn(game, holds?.field?.startsWith("pays-") ? holds : payback);
  picker.draw(game, [hand]);
  view.tell([holds, payback], [hand, ...wrongPays]);
}

byId("draw-hand").append(hand.node);
more.onclick = () => {
  showsAll = !showsAll;
  redraw();
};
