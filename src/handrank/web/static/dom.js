// Builds elements. Text only ever goes in as text nodes, so no name can become markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "share") node.style.setProperty("--share", value);
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const bar = (share) => html("span", { class: "bar", share, "aria-hidden": true });
export const number = (value, places = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share, places = 1) => `${number(100 * share, places)}%`;
export const odds = (chance) => (chance ? `1 in ${number(1 / chance, chance > 0.01 ? 1 : 0)}` : "never");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function table(kind, heads, rows) {
  const row = ([first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), rest.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, heads.map((name) => html("th", { scope: "col" }, name)));
  return html("table", { class: kind }, html("thead", {}, head), html("tbody", {}, rows.map(row)));
}

export function showError(input, place, message) {
  if (place.textContent !== message) place.textContent = message;
  input.setAttribute("aria-invalid", Boolean(message));
}
