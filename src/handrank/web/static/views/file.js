// A file of deals or a log, under the Table. It is too large for the address, so it is kept here.

import { good, Query } from "../api.js";
import { byId, html, setOptions, setText, showAnswer, showError, table } from "../dom.js";
import { gameError, gameFields, gameOptions, listing } from "../parts/games.js";
import { redraw } from "../state/state.js";
import { counted, number } from "../words.js";
import { luckChart } from "./luck.js";

const LIMIT = `${listing.most_bytes / 1e6} MB`;
const FOLDER = "A folder cannot be read here. Pack its logs in one zip archive, and drop that.";

const reading = new Query("file", { pause: 150 });
const input = byId("file-input");
const options = byId("file-options");
const playerSelect = byId("luck-player");

// Has an `error`; or a `name`, its `bytes`, a `serial` number, and for a log its `players`.
let file = {};
let serial = 0;

const scrolling = (label, content) =>
  html("div", { class: "scrolling", tabindex: 0, role: "region", "aria-label": label }, content);

// The bytes are taken at once, because a browser refuses to read a file that has since changed.
async function take(files, isFolder) {
  if (isFolder) return { error: FOLDER };
  if (files.length !== 1) {
    return { error: "Drop one file at a time. Several logs may go in one zip archive." };
  }
  const [{ name, size }] = files;
  if (size > listing.most_bytes) {
    return {
      error: `${name} is past the page’s limit of ${LIMIT}; use handrank winners or handrank luck.`,
    };
  }
  try {
    return { name, bytes: await files[0].arrayBuffer() };
  } catch {
    return { error: `${name} cannot be read. If it is a folder, pack it in a zip archive.` };
  }
}

export async function openDeals(files, isFolder) {
  serial += 1;
  const own = serial;
  const taken = await take(files, isFolder);
  if (own !== serial) return;
  file = { ...taken, serial };
  redraw();
  byId("file").scrollIntoView({ block: "nearest" });
}

function winners({ deals, rows, wins, luck }) {
  const each = (found, key) => found.map((winner) => html("div", {}, winner[key] ?? "unshown"));
  const lines = rows.map((row) => [
    row.place,
    each(row.winners, "name"),
    each(row.winners, "hand"),
    [each(row.winners, "category"), row.remark],
  ]);
  const shown = rows.length < deals ? `, of which the first ${number(rows.length)} are listed` : "";
  const tally = wins.map(([player, count]) => `${player}: ${number(count)}`).join(" · ");
  const noun = luck ? "showdown" : "deal";
  return [
    html("h3", { role: "status" }, `${file.name}: ${counted(deals, noun)}${shown}`),
    deals && !luck && html("p", { class: "quiet" }, `Won or shared. ${tally}`),
    deals && scrolling("Winners", table("words", ["Deal", "Winner", "Hand", "Category"], lines)),
  ];
}

function luckReport({ player, players, totals, series }) {
  const amounts = (total) => [total.net, total.expected_net, total.luck].map((it) => number(it, 2));
  const rows = totals.map((total) => [
    total.player,
    total.currency,
    number(total.hands),
    ...amounts(total),
  ]);
  const heads = ["Player", "Currency", "Hands", "Net", "Expected", "Luck"];
  return [
    series.map((one) => luckChart(player, one, options.parentNode.offsetWidth)),
    scrolling("Totals", table("totals", heads, rows)),
    players > rows.length &&
      html("p", { class: "quiet" }, `These played most, of ${number(players)}.`),
  ];
}

function report(answer) {
  const notes = [...answer.notes, ...answer.warnings].map((note) => html("li", {}, note));
  return [
    html("ul", { class: "warnings" }, notes),
    answer.luck?.player && luckReport(answer.luck),
    winners(answer),
  ];
}

export function drawFile() {
  const gameSelect = byId("file-game");
  setOptions(gameSelect, [["", "the file suggests"], ...gameOptions("table")], gameSelect.value);
  const { game, ...given } = Object.fromEntries(new FormData(options));
  const { name, bytes, player = "" } = file;
  const fields = { name, serial: file.serial, player, ...given, ...(game && gameFields(game)) };
  const answer = reading.get(bytes && fields, bytes);
  if (good(answer)) {
    // The list outlasts the answer, so that the arrow keys can go on through it.
    const { totals = [], player: charted } = answer.luck ?? {};
    file.players = [...new Set([...totals.map((total) => total.player), charted])].filter(Boolean);
    file.charted = charted;
  }
  playerSelect.parentNode.hidden = !file.players?.length;
  setOptions(playerSelect, file.players ?? [], player || file.charted);
  showError(byId("file-error"), answer, file.error ?? gameError(answer));
  showAnswer(byId("file-results"), answer, report);
}

setText(byId("file-limit"), `It stays on this computer, and may have up to ${LIMIT}.`);
byId("file-open").onclick = () => input.click();
input.onchange = async () => {
  if (input.files.length > 0) await openDeals([...input.files]);
  input.value = ""; // or choosing the same file again would be no change
};
options.oninput = redraw;
options.onsubmit = (event) => event.preventDefault();
playerSelect.onchange = () => {
  file.player = playerSelect.value;
  redraw();
};
