// All that was typed lives in the address, as `#view?name=value&…`, over a worked example.

const example = await (await fetch("example.json")).json();
let values;
let view;

export function readAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  values = new URLSearchParams(query.join("?"));
  // An address that has its own players takes no board from the example.
  if (values.has("player") && !values.has("board")) values.set("board", "");
  view = name;
  return view;
}

export const getAll = (name) => (values.has(name) ? values.getAll(name) : [...(example[name] ?? [])]);
export const get = (name) => getAll(name)[0] ?? "";

export function set(changes) {
  for (const [name, given] of Object.entries(changes)) {
    values.delete(name);
    for (const value of [given].flat()) values.append(name, value);
  }
  history.replaceState(null, "", addressOf(view));
}

export const addressOf = (name) => `#${name}${String(values) && `?${values}`}`;
