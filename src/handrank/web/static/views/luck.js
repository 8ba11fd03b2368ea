// The chart of one player's net and expected net.

import { html, svg } from "../dom.js";
import { counted, number } from "../words.js";

const HEIGHT = 240;
const LEFT = 72; // room for the amounts
const EDGE = 24;

// Each of the `points` is the hands played, the net, and the expected net.
export function luckChart(player, { currency, points }, room) {
  const width = Math.max(room, 260);
  const [hands, net, expected] = points.at(-1);
  const values = points.flatMap((point) => point.slice(1));
  const least = Math.min(...values);
  const most = Math.max(...values);
  const x = (hand) => LEFT + ((width - LEFT - 8) * hand) / hands;
  const y = (value) =>
    HEIGHT - EDGE - ((HEIGHT - 1.5 * EDGE) * (value - least)) / (most - least || 1);
  const curve = (column, kind) => {
    const corners = points.map((point) => `${x(point[0])},${y(point[column])}`);
    return svg("polyline", { class: kind, points: corners.join(" ") });
  };
  const level = (value) => [
    svg("line", { x1: LEFT, x2: x(hands), y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 8, y: y(value) + 4 }, number(value, 2)),
  ];
  const levels = [0, ...[least, most].filter((value) => Math.abs(y(value) - y(0)) > 14)];
  const label = `${player}: net and expected net over ${counted(hands, "hand")}`;
  const picture = svg(
    "svg",
    { class: "luck", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label },
    levels.map(level),
    svg("text", { x: x(hands), y: HEIGHT - 4 }, counted(hands, "hand")),
    curve(2, "expected"),
    curve(1, "net"),
  );
  const key = (kind, value) =>
    html("span", { class: kind }, `${kind} ${number(value, 2)} ${currency}`);
  return html(
    "figure",
    {},
    picture,
    html("figcaption", {}, key("net", net), key("expected", expected)),
  );
}
