// What the Table says of one player, and of the deal.

import { bar, html, table } from "../dom.js";
import { chips } from "../parts/cards.js";
import { capital, counted, listed, number, percent } from "../words.js";

const HOLDINGS = { made: "The range holds", pairs: "Its pairs", draws: "Its draws" };

const line = (label, content) => html("div", { class: "line" }, html("span", {}, label), content);

export function equityOf(answer, seat) {
  const error = answer.exact ? "" : ` ± ${percent(answer.stderr[seat], 2)}`;
  const whole =
    answer.runs.length > 1 ? { win: "whole pot", tie: "part" } : { win: "win", tie: "tie" };
  const names = answer.low ? { high: "high", low: "low", scoop: "scoop" } : whole;
  const part = ([key, name]) => `${name}\u00A0${percent(answer[key][seat])}`;
  return html(
    "div",
    { class: "equity" },
    html("strong", { class: "figure" }, percent(answer.equity[seat], 2)),
    html("span", { class: "quiet" }, `equity${error}`),
    bar(answer.equity[seat]),
    html("span", { class: "quiet" }, Object.entries(names).map(part).join(" · ")),
  );
}

function standing(game, { showdown, complete }, seat, isHiLo) {
  const half = (hand, winners, prefix) => {
    const lead = winners.length > 1 ? "Shares" : complete ? "Wins" : "Leads";
    const badge = winners.includes(seat) && html("b", { class: "badge" }, lead);
    const words = prefix + capital(hand?.description ?? "none");
    return line([badge, words], complete && hand && chips(game, hand.cards));
  };
  return [
    half(showdown.hands[seat], showdown.winners, isHiLo ? "High: " : ""),
    isHiLo && half(showdown.low_hands[seat], showdown.low_winners, "Low: "),
  ];
}

function outs(game, { wins, ties, groups }, isHiLo) {
  if (groups.length === 0) return null;
  const [all, part] = isHiLo ? ["to take all", "for a part"] : ["to lead", "to share"];
  const tying = ties.length > 0 ? `, and ${ties.length} ${part} (${ties.join(" ")})` : "";
  return [
    html("h3", {}, `${counted(wins, "out")} ${all}${tying}`),
    groups.map(([label, cards]) => line(label, chips(game, cards))),
  ];
}

function holdings(held) {
  const row = ([label, { share, combinations }]) => [
    label,
    bar(share),
    number(combinations),
    percent(share),
  ];
  return Object.entries(HOLDINGS).map(([group, title]) => {
    const rows = Object.entries(held[group]).map(row);
    return rows.length > 0 && table("holdings", [title, "", "Hands", "Share"], rows);
  });
}

export function seatReport(game, { runs, low }, seat) {
  return runs.map((run, at) => {
    const parts = [
      run.showdown && standing(game, run, seat, Boolean(low)),
      run.outs && outs(game, run.outs[seat], Boolean(low)),
      run.holdings?.[seat] && holdings(run.holdings[seat]),
    ];
    const needsTitle = runs.length > 1 && parts.some(Boolean);
    return [needsTitle && html("h3", { class: "run" }, `On board ${at + 1}`), parts];
  });
}

function takers(seats, one, several) {
  const names = listed(seats.map((seat) => seat + 1));
  return seats.length > 1 ? `players ${names} ${several}` : `player ${names} ${one}`;
}

function outcome({ winners, low_winners: lowWinners }) {
  const isSplit = lowWinners.length > 0 && String(winners) !== String(lowWinners);
  if (!isSplit) return takers(winners, "wins", "share the pot");
  const high = takers(winners, "wins the high half", "share the high half");
  return `${high}, and ${takers(lowWinners, "the low", "the low")}`;
}

export function verdict({ runs, exact, trials }) {
  if (!runs.every((run) => run.complete && run.showdown)) {
    return exact
      ? `Exact, over ${counted(trials, "deal")}.`
      : `Sampled, from ${counted(trials, "trial")}.`;
  }
  return runs.map(({ showdown }, at) => {
    const words = capital((runs.length > 1 ? `on board ${at + 1}, ` : "") + outcome(showdown));
    return html("p", {}, html("strong", {}, words), `: ${showdown.explanation}.`);
  });
}
