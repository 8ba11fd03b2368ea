// A dropped file: its winners, and a log's luck.

import { Latest } from "./api.js";
import { byId, counted, fill, html, number, svg, table } from "./dom.js";
import { gameError, gameFields, listing, offerGames, option } from "./games.js";
import { openFile } from "./rules.js";

const [input, select, results, problem] = ["input", "game", "results", "error"].map((id) => byId(`file-${id}`));
const reading = new Latest(byId("file"));
const limit = `${listing.most_bytes / 1e6} MB`;
const amount = (value) => number(value, 2);
const scrolling = (label, content) =>
  html("div", { class: "scrolling", tabindex: 0, role: "region", "aria-label": label }, content);

async function read(player = "") {
  const [file] = input.files;
  if (!file) return;
  reading.cancel();
  const fields = { name: file.name, player, ...(select.value && gameFields(select.value)) };
  const answer =
    file.size > listing.most_bytes
      ? { error: `${file.name} is past the page’s limit of ${limit}; use handrank winners or handrank luck.` }
      : await reading.ask("file", fields, file);
  if (!answer) return;
  problem.textContent = answer.error ? gameError(answer) : "";
  if (answer.error) return fill(results);
  const notes = html("ul", { class: "warnings" }, answer.notes.map((note) => html("li", {}, note)));
  fill(results, notes, answer.luck?.player && luck(answer.luck), winners(file.name, answer));
  if (player) byId("luck-player").focus();
}

function winners(name, { deals, rows, wins, luck }) {
  const each = (found, key) => found.map((winner) => html("div", {}, winner[key] ?? "unshown"));
  const lines = rows.map(({ place, winners, remark }) => [
    place,
    each(winners, "name"),
    each(winners, "hand"),
    [each(winners, "category"), remark],
  ]);
  const shown = rows.length < deals ? `, of which the first ${number(rows.length)} are listed` : "";
  const tally = wins.map(([player, count]) => `${player}: ${number(count)}`).join(" · ");
  return [
    html("h3", { role: "status" }, `${name}: ${counted(deals, "deal")}${shown}`),
    deals && !luck && html("p", { class: "quiet" }, `Won or shared. ${tally}`),
    deals && scrolling("Winners", table("words", ["Deal", "Winner", "Hand", "Category"], lines)),
  ];
}

function luck({ player, players, totals, series }) {
  const names = [...new Set([player, ...totals.map((total) => total.player)])];
  const onchange = (event) => read(event.target.value);
  const choice = html("select", { id: "luck-player", onchange }, names.map((name) => option(name)));
  const rows = totals.map((total) => [
    total.player,
    total.currency,
    number(total.hands),
    ...[total.net, total.expected_net, total.luck].map(amount),
  ]);
  return [
    html("label", {}, "The luck of ", choice),
    series.map((one) => chart(player, one)),
    scrolling("Totals", table("", ["Player", "Currency", "Hands", "Net", "Expected", "Luck"], rows)),
    players > rows.length && html("p", { class: "quiet" }, `These played most, of ${number(players)}.`),
  ];
}

function chart(player, { currency, points }) {
  const [width, height, left, edge] = [Math.max(input.closest(".drop").offsetWidth, 280), 240, 72, 24];
  const [hands, net, expected] = points.at(-1);
  const values = points.flatMap((point) => point.slice(1));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const x = (hand) => left + ((width - left - 8) * hand) / hands;
  const y = (value) => height - edge - ((height - 1.5 * edge) * (value - least)) / (most - least || 1);
  const curve = (column, kind) =>
    svg("polyline", { class: kind, points: points.map((point) => `${x(point[0])},${y(point[column])}`).join(" ") });
  const level = (value) => [
    svg("line", { x1: left, x2: x(hands), y1: y(value), y2: y(value) }),
    svg("text", { x: left - 8, y: y(value) + 4 }, amount(value)),
  ];
  const levels = [0, ...[least, most].filter((value) => Math.abs(y(value) - y(0)) > 14)];
  const label = `${player}: net and expected net over ${counted(hands, "hand")}`;
  const picture = svg(
    "svg",
    { class: "luck", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    levels.map(level),
    svg("text", { x: x(hands), y: height - 4 }, counted(hands, "hand")),
    curve(2, "expected"),
    curve(1, "net"),
  );
  const key = (kind, value) => html("span", { class: kind }, `${kind} ${amount(value)} ${currency}`);
  return html("figure", {}, picture, html("figcaption", {}, key("net", net), key("expected", expected)));
}

export function acceptFiles(showView) {
  offerGames(select);
  select.prepend(option("", "the file suggests"));
  select.value = "";
  byId("file-limit").textContent = `It stays on this computer, and may have up to ${limit}.`;
  input.onchange = select.onchange = () => read();
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const { files } = event.dataTransfer;
    if (files.length === 1 && /\.toml$/i.test(files[0].name)) {
      showView("rules");
      return openFile(files[0]);
    }
    showView("table");
    if (files.length > 1) {
      problem.textContent = "Drop one file at a time. Several logs may go in one zip archive.";
    } else {
      input.files = files;
      await read();
    }
    byId("file").scrollIntoView();
  });
}
