// Builds elements. Text only ever goes in as text nodes, so no name can become markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "share") node.style.setProperty("--share", value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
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

const drawnFrom = new WeakMap();

// Fills a node only if its sources have changed, so that it keeps its focus and its open parts.
export function refill(node, sources, make) {
  const before = drawnFrom.get(node);
  if (before?.length === sources.length && sources.every((it, at) => it === before[at])) return;
  drawnFrom.set(node, sources);
  fill(node, make());
}

// Fills a node from a good answer. While one is awaited the node is empty, but keeps its height.
export function showAnswer(node, answer, make, ...otherSources) {
  const isAwaited = answer === undefined;
  refill(node, [answer, ...otherSources], () => {
    node.style.minHeight = isAwaited ? `${node.offsetHeight}px` : "";
    node.setAttribute("aria-busy", isAwaited);
    return answer && !answer.error && make(answer);
  });
}

// These leave alone what is right already: a caret stays, and a screen reader does not repeat.
export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

export function setText(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

export function showError(node, answer, message = answer?.error) {
  const retry = answer?.retry;
  refill(node, [message, retry], () => [
    message,
    retry && html("button", { onclick: retry }, "Try again"),
  ]);
}

export function showList(node, texts) {
  const each = [...new Set(texts.filter(Boolean))];
  refill(node, each, () => each.map((text) => html("li", {}, text)));
}

// Each option is a value, or a value and its label.
export function setOptions(select, options, chosen) {
  const pairs = options.map((option) => [option].flat());
  const make = ([value, label = value]) => html("option", { value }, String(label));
  refill(select, pairs.flat(), () => pairs.map(make));
  setValue(select, String(chosen));
}

export const bar = (share) => html("span", { class: "bar", share, "aria-hidden": true });

export function table(kind, heads, rows) {
  const cell = (content) => html("td", {}, content);
  const row = ([first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), rest.map(cell));
  const head = heads.map((name) => html("th", { scope: "col" }, name));
  const parts = [html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows.map(row))];
  return html("table", { class: kind }, parts);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // a browser may ask first
}
