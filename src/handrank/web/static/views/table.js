// The Table view.

import { good, Query, remember } from "../api.js";
import { byId, html, refill, showAnswer } from "../dom.js";
import { among, Field } from "../parts/field.js";
import { GameView, listing } from "../parts/games.js";
import { Picker } from "../parts/picker.js";
import { player } from "../state/example.js";
import { amend, edit, state } from "../state/state.js";
import { equityOf, seatReport, verdict } from "./seat.js";

const FEWEST_PLAYERS = 2;
const MOST_BOARDS = 2;

const picker = new Picker(byId("table-picker"));
const solving = new Query("table");
const change = (changes, typedIn) => edit("table", changes, typedIn);
const withPlayer = (seat, value) => ({ players: state.table.players.with(seat, value) });

const view = new GameView("table", {
  places: (game) => [
    ...state.table.players.map(({ text }) => ({ text, size: game.hole[0], takes_range: true })),
    ...state.table.boards.map((text, at) => ({ text, size: game.board, follows: at > 0 })),
    { text: state.table.dead },
  ],
  fitted: (texts) => {
    const seats = state.table.players.length;
    const players = texts.slice(0, seats).map((text) => player(text));
    return { players, boards: texts.slice(seats, -1), dead: texts.at(-1) };
  },
  dealing: () => ({ players: state.table.players.length }),
  dealt: ({ players, board }) => ({
    players: players.map((text) => player(text)),
    boards: state.table.boards.map(() => board),
    dead: "",
  }),
  cleared: () => ({
    players: state.table.players.map(() => player()),
    boards: state.table.boards.map(() => ""),
    dead: "",
  }),
});

function makeSeat(_, seat) {
  const field = new Field({
    id: `players-${seat}`,
    label: `Player ${seat + 1}`,
    hint: "cards or a range",
    picker,
    write: (text, typedIn) => change(withPlayer(seat, player(text)), typedIn),
    paint: (stroke) => {
      const { text, strokes } = state.table.players[seat];
      change(withPlayer(seat, { text, strokes: [...strokes, stroke] }));
    },
  });
  const onclick = () => {
    change({ players: state.table.players.toSpliced(seat, 1) });
    byId("add-player").focus();
  };
  const remove = html(
    "button",
    { class: "remove", "aria-label": `Remove ${field.label}`, onclick },
    "×",
  );
  const equity = html("div");
  const report = html("div", { class: "report" });
  const node = html("div", { class: "panel seat" }, field.node, equity, remove, report);
  return { field, remove, equity, report, node, painting: new Query("paint") };
}

function makeBoard(_, at) {
  const write = (text, typedIn) => change({ boards: state.table.boards.with(at, text) }, typedIn);
  return new Field({ id: `boards-${at}`, hint: "no cards yet", picker, write });
}

const allSeats = Array.from({ length: listing.most_players }, makeSeat);
const allBoards = Array.from({ length: MOST_BOARDS }, makeBoard);
const dead = new Field({
  id: "dead",
  label: "Dead cards",
  hint: "out of the deck",
  picker,
  write: (text, typedIn) => change({ dead: text }, typedIn),
});
byId("table-dead").append(dead.node);

// A link may have any number of players and boards.
function mendCounts() {
  const { players, boards } = state.table;
  if (players.length < FEWEST_PLAYERS) amend("table", { players: [...players, player()] });
  if (players.length > allSeats.length || boards.length > MOST_BOARDS) {
    amend("table", {
      players: players.slice(0, allSeats.length),
      boards: boards.slice(0, MOST_BOARDS),
      notice: `Only the link’s first ${allSeats.length} players and ${MOST_BOARDS} boards are used.`,
    });
  }
}

// Has the server write what was painted into the player's text.
function settleStrokes({ field, painting }, seat) {
  const { text, strokes } = state.table.players[seat];
  const answer = painting.get(strokes.length > 0 && { ...view.fields, player: text, strokes });
  if (good(answer)) {
    remember("read", field.question(view.fields, answer.text), answer.reading);
    amend("table", withPlayer(seat, player(answer.text)));
  }
  return answer;
}

function readFields(game, seats, boards) {
  const shared = { game, fields: view.fields };
  const most = Math.max(...game.hole);
  const readSeats = (size) => {
    for (const [seat, { field }] of seats.entries()) {
      field.read({ ...shared, ...state.table.players[seat], size, most });
    }
  };
  // All hands have one size: the usual one, unless a hand is already past that.
  readSeats(game.hole[0]);
  const largest = Math.max(game.hole[0], ...seats.map(({ field }) => field.reading.cards.length));
  readSeats(Math.min(most, ...game.hole.filter((size) => size >= largest)));
  for (const [at, field] of boards.entries()) {
    field.label = boards.length > 1 ? `Board ${at + 1}` : "Board";
    field.read({
      ...shared,
      text: state.table.boards[at],
      size: game.board,
      follows: boards[at - 1],
    });
  }
  dead.read({ ...shared, text: state.table.dead, size: 1, most: Infinity });
}

// The cards of a seat that play on a finished board, in the halves that `counts`.
function playing({ showdown }, seat, counts = () => true) {
  const halves = [
    [showdown.hands, showdown.winners],
    [showdown.low_hands, showdown.low_winners],
  ];
  return halves.flatMap(([hands, winners]) => (counts(winners) && hands[seat]?.cards) || []);
}

function drawResults(game, seats, boards, answer) {
  const runs = good(answer)?.runs ?? [];
  const isOver = runs.length > 0 && runs.every((run) => run.complete && run.showdown);
  for (const [seat, { field, remove, equity, report, node }] of seats.entries()) {
    field.draw(answer, isOver ? among(runs.flatMap((run) => playing(run, seat))) : undefined);
    showAnswer(equity, answer, () => equityOf(answer, seat));
    showAnswer(report, answer, () => seatReport(game, answer, seat));
    node.classList.toggle("winner", isOver && answer.equity[seat] > 0);
    remove.hidden = seats.length <= FEWEST_PLAYERS;
  }
  for (const [at, field] of boards.entries()) {
    const winning = (_, seat) => playing(runs[at], seat, (winners) => winners.includes(seat));
    field.draw(answer, isOver ? among(seats.flatMap(winning)) : undefined);
  }
  dead.draw(answer);
  showAnswer(byId("verdict"), answer, () => verdict(answer));
  byId("table-wrong").hidden = answer !== null && !answer?.error;
}

export function drawTable() {
  mendCounts();
  const game = view.draw();
  if (!game) return solving.get(null);
  const seats = allSeats.slice(0, state.table.players.length);
  const boards = allBoards.slice(0, game.board ? state.table.boards.length : 0);
  const fields = [...seats.map(({ field }) => field), ...boards, dead];
  const painted = seats.map(settleStrokes);
  readFields(game, seats, boards);

  const isPainting = painted.includes(undefined);
  const mayAsk = !painted.some((it) => it?.error) && !fields.some((field) => field.reading.error);
  const deal = {
    players: seats.map(({ field }) => field.text),
    boards: boards.map((field) => field.text),
    dead: dead.text,
  };
  const answer = solving.get(mayAsk && !isPainting && { ...view.fields, ...deal });

  refill(byId("seats"), seats, () => seats.map(({ node }) => node));
  refill(byId("table-boards"), boards, () => boards.map(({ node }) => node));
  byId("add-player").hidden = seats.length === allSeats.length;
  byId("add-board").hidden = boards.length !== 1;
  byId("run-twice").hidden = boards.length !== 1;
  byId("remove-board").hidden = boards.length < MOST_BOARDS;
  drawResults(game, seats, boards, isPainting ? undefined : answer);
  picker.draw(game, fields);
  view.tell([...painted, answer], fields);
}

function addBoard(text) {
  change({ boards: [state.table.boards[0], text] });
  picker.aim(allBoards[1]);
  allBoards[1].faces.focus();
}

byId("add-player").onclick = () => {
  change({ players: [...state.table.players, player()] });
  allSeats[state.table.players.length - 1].field.input.focus();
};
byId("add-board").onclick = () => addBoard("");
byId("run-twice").onclick = () => addBoard(state.table.boards[0]);
byId("remove-board").onclick = () => {
  change({ boards: state.table.boards.slice(0, 1) });
  byId("add-board").focus();
};
