// The House view: one hand's choices, and the pays. The edge is drawn by edge.js.

import { good, Query } from "../api.js";
import { bar, byId, html, refill, setOptions, setText, showAnswer, table } from "../dom.js";
import { Field } from "../parts/field.js";
import { GameView } from "../parts/games.js";
import { Pays } from "../parts/pays.js";
import { Picker } from "../parts/picker.js";
import { ProgressBar } from "../parts/progress.js";
import { edit, state } from "../state/state.js";
import { counted, signed } from "../words.js";
import { drawEdge } from "./edge.js";

const PAUSE = 500; // in ms after a pay is typed, since an edge may be long work
const NOT_A_HOUSE_GAME = "These rules have no wagers. In Rules, the help shows how to add some.";

const solving = new Query("edge", { pause: PAUSE });
const choosing = new Query("choices");
const checking = new Query("slips");
const solvingBar = new ProgressBar("edge-progress", solving);
const choosingBar = new ProgressBar("choices-progress", choosing);
const picker = new Picker(byId("house-picker"));
const pays = new Pays("house", byId("house-pays"), byId("house-reset"), ["Wager", "Net"]);

function makeField(key, id, label, hint) {
  const write = (text, typedIn) => edit("house", { [key]: text }, typedIn);
  return new Field({ id, label, hint, picker, write });
}

const hand = makeField("hand", "own", "Your hand", "type or pick cards");
const board = makeField("board", "shared", "Board", "no cards yet");
const dealer = makeField("dealer", "dealer", "Dealer shows", "no cards yet");

// The most cards of the board, or of the dealer, that are seen before a choice.
const mostSeen = (game, key) => game.house?.rounds.at(-1)?.[key] ?? 0;
const withCards = (own, shared = "", shown = "") => ({ hand: own, board: shared, dealer: shown });

const view = new GameView("house", {
  places: (game) => [
    { text: state.house.hand, size: game.hole[0] },
    { text: state.house.board, size: mostSeen(game, "board") },
    { text: state.house.dealer, size: mostSeen(game, "dealer") },
  ],
  fitted: (texts) => withCards(...texts),
  dealing: () => ({ players: 1, first_round: true }),
  dealt: (answer) => withCards(answer.players[0], answer.board, answer.dealer),
  cleared: () => withCards(""),
});

// The `first` round that can show these cards, and those that are still `missing` for it.
function roundOf(game) {
  const [own, shared, shown] = [hand, board, dealer].map((field) => field.reading.cards.length);
  const { rounds } = game.house;
  const at = rounds.findIndex((round) => round.board >= shared && round.dealer >= shown);
  const round = rounds[at] ?? { board: shared, dealer: shown };
  const missing = [
    [game.hole[0] - own, "your hand"],
    [round.board - shared, "the board"],
    [round.dealer - shown, "the dealer"],
  ].find(([count]) => count > 0);
  return { first: Math.max(at, 0), missing };
}

// Several rounds may show the same cards, and then the user chooses. Gives the round, from 0.
function drawRoundChoice({ rounds }, first) {
  const isAlike = (at) =>
    ["board", "dealer"].every((key) => rounds[at][key] === rounds[first][key]);
  const alike = [...rounds.keys()].filter(isAlike);
  const round = alike.includes(state.house.after.length) ? state.house.after.length : first;
  const select = byId("house-round");
  const options = alike.map((at) => [at, at + 1]);
  select.parentNode.hidden = alike.length < 2;
  setOptions(select, options, round);
  select.onchange = () => {
    const length = Number(select.value);
    edit("house", { after: Array.from({ length }, (_, at) => state.house.after[at] ?? "") });
  };
  return round;
}

// Offers the earlier rounds' choices, where there were several. Gives those that are chosen.
function drawEarlierChoices(game, round) {
  const earlier = game.house.rounds.slice(0, round).map((it) => it.going_on);
  const chosen = (names, at) =>
    names.includes(state.house.after[at]) ? state.house.after[at] : names[0];
  const label = (names, at) => {
    const onchange = ({ target }) =>
      edit("house", { after: earlier.map(chosen).with(at, target.value) });
    const select = html("select", { onchange });
    return html("label", { hidden: names.length > 1 ? null : "" }, `In round ${at + 1}`, select);
  };
  const node = byId("house-after");
  refill(node, [game, round], () => earlier.map(label));
  for (const [at, select] of node.querySelectorAll("select").entries()) {
    setOptions(select, earlier[at], chosen(earlier[at], at));
  }
  return earlier.map(chosen);
}

function choiceTable({ choices }) {
  const best = choices[0].value;
  const worst = choices.at(-1).value;
  const share = (value) => (best === worst ? 1 : 0.1 + (0.9 * (value - worst)) / (best - worst));
  const rows = choices.map(({ name, value }) => [name, bar(share(value)), signed(value, 4)]);
  return [
    table("worth", ["Choice", "", "Value"], rows),
    html(
      "p",
      { class: "quiet" },
      "A value is the mean net of the whole deal, with best play from here on.",
    ),
  ];
}

function drawChoices(game, fields, asked) {
  const hasChoices = game.house.rounds.length > 0;
  const { first, missing } = roundOf(game);
  const after = drawEarlierChoices(game, drawRoundChoice(game.house, first));
  const isRead = fields.every(({ reading }) => !reading.error && !reading.isAwaited);
  const cards = Object.fromEntries(fields.map(({ id, text }) => [id, text]));
  const answer = choosing.get(hasChoices && isRead && !missing && { ...asked, ...cards, after });
  const wanted = missing && `Pick ${counted(missing[0], "more card")} for ${missing[1]}.`;
  setText(byId("house-missing"), isRead && wanted ? wanted : "");
  showAnswer(byId("house-advice"), answer, ({ choices: [best] }) => [
    html("strong", {}, `Best: ${best.name}`),
    `, worth ${signed(best.value, 4)}.`,
  ]);
  showAnswer(byId("choices"), answer, choiceTable);
  setText(
    byId("choices-note"),
    answer === null ? "They appear once the cards of a round are complete." : "",
  );
  choosingBar.draw(choosing.progress || answer?.stopped ? answer : null);
  byId("house-body").classList.toggle("no-choices", !hasChoices);
  return answer;
}

export function drawHouse() {
  const game = view.draw();
  if (!game?.house) {
    byId("house-body").hidden = true;
    if (game) view.tell([{ error: NOT_A_HOUSE_GAME }]);
    return [solving, choosing, checking].map((query) => query.get(null));
  }
  const shared = { game, fields: view.fields };
  hand.read({ ...shared, text: state.house.hand, size: game.hole[0] });
  board.read({ ...shared, text: state.house.board, size: mostSeen(game, "board") });
  dealer.read({ ...shared, text: state.house.dealer, size: mostSeen(game, "dealer") });
  const fields = [hand, board, dealer].filter((field) => field.size > 0 || field.text);
  refill(byId("house-fields"), fields, () => fields.map((field) => field.node));

  const asked = { ...view.fields, pays: state.house.pays };
  const choices = drawChoices(game, fields, asked);
  const edge = solving.get(asked);
  solvingBar.draw(edge);
  drawEdge(game, edge, (cards) => edit("house", { ...withCards(cards), after: [] }));
  for (const field of fields) field.draw(choices);
  const wrongPays = pays.draw(game, game.house.pays, choices?.field ? choices : edge);
  picker.draw(game, fields);
  view.tell([choices, edge, good(checking.get(asked))], [...fields, ...wrongPays]);
}
