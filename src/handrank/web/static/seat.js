// What the Table says of one player.

import { chips } from "./cards.js";
import { bar, capital, counted, html, number, percent, table } from "./dom.js";

const line = (label, ...content) => html("div", { class: "line" }, html("span", {}, label), content);

function figures(answer, seat) {
  const error = answer.exact ? "" : ` ± ${percent(answer.stderr[seat], 2)}`;
  const names = answer.low ? ["high", "low", "scoop"] : ["win", "tie"];
  const parts = names.map((name) => `${name}\u00A0${percent(answer[name][seat])}`);
  return html(
    "div",
    { class: "equity" },
    html("strong", { class: "figure" }, percent(answer.equity[seat], 2)),
    html("span", { class: "quiet" }, `equity${error}`),
    bar(answer.equity[seat]),
    html("span", { class: "quiet" }, parts.join(" · ")),
  );
}

function standing(game, { showdown, complete }, seat) {
  const half = (hand, winners, prefix) => {
    const lead = winners.length > 1 ? "Shares" : complete ? "Wins" : "Leads";
    const badge = winners.includes(seat) && html("b", { class: "badge" }, lead);
    return hand && line([badge, prefix + capital(hand.description)], complete && chips(game, hand.cards));
  };
  return [
    half(showdown.hands[seat], showdown.winners, ""),
    half(showdown.low_hands[seat], showdown.low_winners, "Low: "),
  ];
}

function outs(game, { wins, ties, by_category }, seat) {
  const tying = ties[seat].length ? `, and ${ties[seat].length} to share (${ties[seat].join(" ")})` : "";
  const groups = Object.entries(by_category[seat]).map(([name, cards]) => line(name, chips(game, cards)));
  return groups.length > 0 && [html("h3", {}, `${counted(wins[seat].length, "out")} to lead${tying}`), groups];
}

function holdings(held) {
  const titles = { made: "The range holds", pairs: "Its pairs", draws: "Its draws" };
  return Object.entries(titles).map(([group, title]) => {
    const rows = Object.entries(held[group]).map(([label, { share, combinations }]) => [
      label,
      [bar(share)],
      number(combinations),
      percent(share),
    ]);
    return rows.length > 0 && table("holdings", [title, "", "Hands", "Share"], rows);
  });
}

export const seatReport = (game, answer, seat) => [
  figures(answer, seat),
  answer.showdown && standing(game, answer, seat),
  answer.outs && outs(game, answer.outs, seat),
  answer.holdings?.[seat] && holdings(answer.holdings[seat]),
];

export function verdict({ showdown, complete, exact, trials }) {
  if (!showdown || !complete) {
    return exact ? `Exact, over ${counted(trials, "deal")}.` : `Sampled, from ${counted(trials, "trial")}.`;
  }
  const seats = [...new Set([...showdown.winners, ...showdown.low_winners])].map((seat) => seat + 1);
  const names = new Intl.ListFormat("en").format(seats.sort((a, b) => a - b).map(String));
  const who = seats.length > 1 ? `Players ${names} share the pot` : `Player ${names} wins`;
  return [html("strong", {}, who), `: ${showdown.explanation}.`];
}
