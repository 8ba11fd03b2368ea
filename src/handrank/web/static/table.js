// The Table view.

import { get, getAll, set } from "./address.js";
import { ask, Latest } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { Field } from "./field.js";
import { gameError, gameFields, listing, offerGames } from "./games.js";
import { Picker } from "./picker.js";
import { seatReport, verdict } from "./seat.js";

const FEWEST_PLAYERS = 2;
const select = byId("table-game");
const problem = byId("table-error");
const [loading, dealing] = [new Latest(), new Latest()];
const [reading, solving] = [new Latest(byId("table-results")), new Latest(byId("table-results"))];
let game, board, dead;
let players = [];
let strokes = Promise.resolve();

const fields = () => [...players, board, dead];
const chosen = () => gameFields(get("game"));
const picker = new Picker(byId("table-picker"), fields, paint);

export async function show() {
  select.value = get("game");
  for (const requests of [reading, solving, dealing]) requests.cancel();
  const answer = await loading.ask("game", chosen());
  if (!answer) return;
  problem.textContent = answer.error ? gameError(answer) : "";
  byId("table-results").parentNode.hidden = Boolean(answer.error);
  if (answer.error) return;
  picker.setGame((game = answer));
  layOut();
}

function layOut(aimed = 0) {
  const field = (options) => new Field({ game, picker, onChange: changed, ...options });
  const texts = getAll("player").slice(0, listing.most_players);
  if (getAll("player").length > texts.length) {
    byId("page-error").textContent = `Only the address’s first ${texts.length} players are seated.`;
  }
  while (texts.length < FEWEST_PLAYERS) texts.push("");
  const seat = { size: game.hole[0], most: Math.max(...game.hole), isPlayer: true, hint: "cards or a range" };
  players = texts.map((text, at) => field({ ...seat, text, id: `players-${at}`, label: `Player ${at + 1}` }));
  board = field({ id: "board", label: "Board", hint: "no cards yet", text: game.board ? get("board") : "", size: game.board });
  dead = field({ id: "dead", label: "Dead cards", hint: "out of the deck", text: get("dead"), size: 1, most: Infinity });
  fill(byId("seats"), players.map(seatPanel));
  fill(byId("table-board"), game.board && board.node);
  fill(byId("table-dead"), dead.node);
  byId("add-player").hidden = players.length >= listing.most_players;
  picker.aim(players[aimed]);
  return changed();
}

function seatPanel(field, seat) {
  field.report = html("div", { class: "report" });
  const onclick = () => {
    set({ player: getAll("player").toSpliced(seat, 1) });
    layOut();
    byId("add-player").focus();
  };
  const remove = html("button", { class: "remove", "aria-label": `Remove ${field.label}`, onclick }, "×");
  return html("div", { class: "panel seat" }, field.node, players.length > FEWEST_PLAYERS && remove, field.report);
}

// Settles once the fields are read. The figures follow when they are ready.
async function changed() {
  const deal = { players: players.map((field) => field.text), board: board.text, dead: dead.text };
  set({ game: get("game"), player: deal.players, board: game.board ? deal.board : get("board"), dead: deal.dead || [] });
  solving.cancel();
  dealing.cancel();
  const read = await reading.ask("read", { ...chosen(), players: deal.players, cards: [deal.board, deal.dead] });
  if (!read) return;
  if (read.error) return report(read);
  const readings = [...read.players, ...read.cards];
  fields().forEach((field, at) => field.show(readings[at]));
  picker.draw();
  if (readings.some((found) => found.error)) report(null);
  else solving.ask("table", { ...chosen(), ...deal }).then((answer) => answer && report(answer));
}

function report(answer) {
  const good = answer && !answer.error;
  const atFault = fields().find((field) => field.id === answer?.field);
  atFault?.complain(answer.error);
  problem.textContent = answer?.error && !atFault ? answer.error : "";
  fill(byId("verdict"), good ? verdict(answer) : "The deal needs a correction.");
  const result = good && answer.complete && answer.showdown;
  const winning = (seat) => [
    ...(result.winners.includes(seat) ? result.hands[seat].cards : []),
    ...(result.low_winners.includes(seat) ? result.low_hands[seat].cards : []),
  ];
  players.forEach((field, seat) => {
    fill(field.report, good && seatReport(game, answer, seat));
    field.node.parentNode.classList.toggle("winner", Boolean(result) && result.shares[seat] > 0);
    if (result) field.draw([...result.hands[seat].cards, ...(result.low_hands[seat]?.cards ?? [])]);
  });
  if (result) board.draw(players.flatMap((_, seat) => winning(seat)));
}

// Each stroke builds on the last, so they wait their turn.
function paint(field, squares, erase) {
  strokes = strokes.then(async () => {
    const player = field.text;
    const answer = await ask("paint", { ...chosen(), player, squares, erase });
    if (field.text !== player || !players.includes(field)) return;
    if (!answer.error) return field.write(answer.text);
    field.complain(answer.error);
    picker.draw();
  });
}

offerGames(select);
select.onchange = () => {
  set({ game: select.value });
  show();
};
byId("add-player").onclick = () => {
  set({ player: [...getAll("player"), ""] });
  layOut(players.length);
  players.at(-1).input.focus();
};
byId("table-clear").onclick = () => {
  set({ player: getAll("player").map(() => ""), board: "", dead: [] });
  show();
};
byId("table-deal").onclick = async () => {
  const answer = await dealing.ask("deal", { ...chosen(), players: players.length || FEWEST_PLAYERS });
  if (answer?.error) problem.textContent = answer.error;
  if (!answer || answer.error) return;
  set({ player: answer.players, board: answer.board, dead: [] });
  show();
};
byId("table-share").onclick = async ({ target }) => {
  const copied = navigator.clipboard.writeText(location.href);
  target.textContent = await copied.then(() => "Copied", () => "Copy it from the address bar");
  setTimeout(() => (target.textContent = "Copy link"), 2000);
};
