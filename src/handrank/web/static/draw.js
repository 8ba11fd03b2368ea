// The Draw view.

import { get, getAll, set } from "./address.js";
import { Latest } from "./api.js";
import { chip } from "./cards.js";
import { bar, byId, capital, fill, html, number, odds, percent, showError, table } from "./dom.js";
import { Field } from "./field.js";
import { gameError, gameFields, offerGames } from "./games.js";
import { Picker } from "./picker.js";

const FIRST_HOLDS = 8;
const select = byId("draw-game");
const problem = byId("draw-error");
const [loading, reading, dealing] = [new Latest(), new Latest(), new Latest()];
const [ranking, paying] = [new Latest(byId("holds-panel")), new Latest(byId("pays-panel"))];
let game, hand, rows;

const chosen = () => gameFields(get("draw"));
const picker = new Picker(byId("draw-picker"), () => [hand]);
const pays = () => Object.fromEntries(getAll("pay").map((entry) => entry.split(/=(?=[^=]*$)/)));

export async function show() {
  select.value = get("draw");
  for (const requests of [reading, ranking, paying, dealing]) requests.cancel();
  const answer = await loading.ask("game", chosen());
  if (!answer) return;
  problem.textContent = answer.error ? gameError(answer) : "";
  byId("draw-hand").closest(".columns").hidden = Boolean(answer.error);
  if (answer.error) return;
  picker.setGame((game = answer));
  const sizes = { size: game.hole[0], most: Math.max(...game.hole) };
  hand = new Field({ id: "hand", label: "Hand", hint: "type or pick cards", text: get("hand"), game, picker, onChange: handChanged, ...sizes });
  fill(byId("draw-hand"), hand.node);
  picker.aim(hand);
  layOutPays();
  handChanged();
  findReturn();
}

async function handChanged() {
  set({ draw: get("draw"), hand: hand.text });
  ranking.cancel();
  dealing.cancel();
  const read = await reading.ask("read", { ...chosen(), cards: [hand.text] });
  if (!read) return;
  hand.show(read.cards?.[0] ?? { cards: [], error: read.error });
  picker.draw();
  rankHolds();
}

async function rankHolds() {
  const missing = Math.min(...game.hole) - hand.reading.cards.length;
  if (hand.reading.error || missing > 0) {
    return listHolds(null, hand.reading.error ? "" : `Pick ${missing} more.`);
  }
  const answer = await ranking.ask("holds", { ...chosen(), hand: hand.text, pays: pays() });
  if (!answer) return;
  if (answer.field === "hand") hand.complain(answer.error);
  else problem.textContent = answer.error && !answer.field?.startsWith("pays-") ? answer.error : "";
  listHolds(answer.error ? null : answer);
}

function listHolds(answer, hint = "", most = FIRST_HOLDS) {
  const more = byId("holds-all");
  more.hidden = !answer || answer.holds.length <= most;
  hand.draw(answer?.holds[0].keep);
  byId("advice").textContent = hint;
  byId("holds-note").textContent = "The holds appear once the hand and the pays are complete.";
  if (!answer) return fill(byId("holds"));
  const [best] = answer.holds;
  const worth = (value) => (answer.has_pays ? number(value, 4) : percent(value, 2));
  const entry = (hold) => {
    const cards = hand.reading.cards.map((name, at) => chip(game, name, hold.kept[at] ? "" : "idle"));
    const kept = html("span", { class: "chips", role: "img", "aria-label": `Keep ${hold.keep.join(" ") || "nothing"}` }, cards);
    const ends = Object.entries(hold.probabilities).filter(([, chance]) => chance);
    const summary = html("summary", {}, kept, bar(hold.value / (best.value || 1)), html("b", {}, worth(hold.value)));
    const chances = ends.map(([name, chance]) => [name, percent(chance, 3), odds(chance)]);
    return html("li", {}, html("details", {}, summary, table("", ["Becomes", "Chance", "Odds"], chances)));
  };
  fill(byId("holds"), html("ol", {}, answer.holds.slice(0, most).map(entry)));
  fill(byId("advice"), html("strong", {}, `Keep ${best.keep.join(" ") || "nothing"}`), `, worth ${worth(best.value)}.`);
  byId("holds-note").textContent = `A hold’s value is ${best.meaning}. Open one to see what it becomes.`;
  more.textContent = `Show ${answer.count > answer.holds.length ? `the best ${answer.holds.length} of` : "all"} ${answer.count}`;
  more.onclick = () => listHolds(answer, "", Infinity);
}

function layOutPays() {
  const given = new Map(Object.entries({ ...game.pays, ...pays() }));
  rows = game.categories.map((name, at) => {
    const usual = Object.hasOwn(game.pays, name) ? game.pays[name] : "";
    const labels = { "aria-label": `Pay for ${name}`, "aria-describedby": `pay-error-${at}` };
    const input = html("input", { ...labels, inputmode: "decimal", placeholder: usual || "0", oninput: paysChanged });
    input.value = given.get(name) ?? "";
    const error = html("p", { id: `pay-error-${at}`, class: "error", role: "alert" });
    return { name, usual, input, error, chance: html("span"), share: html("span") };
  });
  const cells = rows.map((row) => [[row.name, row.error], row.input, row.chance, row.share]);
  fill(byId("pays"), table("pays", ["Category", "Pay", "Odds", "Return"], cells));
}

function paysChanged() {
  const changed = rows.filter(({ input, usual }) => input.value !== usual);
  set({ pay: changed.map(({ name, input }) => `${name}=${input.value}`) });
  rankHolds();
  findReturn();
}

async function findReturn() {
  const answer = await paying.ask("payback", { ...chosen(), pays: pays() });
  if (!answer) return;
  const known = answer.mean != null;
  const atFault = rows.find(({ name }) => answer.field === `pays-${name}`);
  for (const row of rows) {
    showError(row.input, row.error, row === atFault ? answer.error : "");
    row.chance.textContent = known ? odds(answer.probabilities[row.name]) : "";
    row.share.textContent = known ? percent(answer.shares[row.name], 2) : "";
  }
  const note = answer.summary ?? answer.error ?? "This game has no pays. Type some to see their return.";
  byId("return").textContent = known ? percent(answer.mean, 4) : "–";
  byId("return-note").textContent = atFault ? "" : capital(note);
}

offerGames(select, (offered) => !offered.board);
select.onchange = () => {
  set({ draw: select.value, pay: [] });
  show();
};
byId("draw-clear").onclick = () => hand?.setCards([]);
byId("draw-deal").onclick = async () => {
  const answer = await dealing.ask("deal", { ...chosen(), players: 1 });
  if (answer?.error) problem.textContent = answer.error;
  else if (answer) hand.write(answer.players[0]);
};
byId("pays-reset").onclick = () => {
  for (const { input, usual } of rows) input.value = usual;
  paysChanged();
};
