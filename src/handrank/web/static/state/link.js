// The state as the end of an address, `#view?name=value&…`. What is left out is the example's.

import { EXAMPLE, OWN_RULES, PARTS, player } from "./example.js";

// Each kind writes a value as a list of texts, and reads it back.
const TEXT = { write: (text) => [text], read: (texts) => texts[0] };
const LIST = { write: (texts) => texts, read: (texts) => texts };
const PLAYERS = { write: (all) => all.map(({ text }) => text), read: (all) => all.map(player) };
const PAYS = {
  write: (pays) => Object.entries(pays).map((entry) => entry.join("=")),
  read: (texts) => {
    const entries = texts.map((text) => text.split(/=(?=[^=]*$)/));
    return Object.fromEntries(entries.filter((entry) => entry.length === 2));
  },
};

// People have saved links, so these names stay.
const NAMES = [
  ["game", "table", "game", TEXT],
  ["player", "table", "players", PLAYERS],
  ["board", "table", "boards", LIST],
  ["dead", "table", "dead", TEXT],
  ["draw", "draw", "game", TEXT],
  ["hand", "draw", "hand", TEXT],
  ["pay", "draw", "pays", PAYS],
  ["house", "house", "game", TEXT],
  ["own", "house", "hand", TEXT],
  ["shared", "house", "board", TEXT],
  ["dealer", "house", "dealer", TEXT],
  ["after", "house", "after", LIST],
  ["wager", "house", "pays", PAYS],
  ["rules", "rules", "text", TEXT],
];

export function linkTo(state) {
  // A link that is sent on should not carry a rule text that it has no use for.
  const needsRules = state.view === "rules" || PARTS.some((part) => state[part].game === OWN_RULES);
  const query = new URLSearchParams();
  for (const [name, part, key, kind] of NAMES) {
    if (state[part] === EXAMPLE[part] || (part === "rules" && !needsRules)) continue;
    for (const text of kind.write(state[part][key])) query.append(name, text);
  }
  return `#${state.view}${String(query) && `?${query}`}`;
}

export function readLink(link) {
  const [view, ...rest] = link.slice(1).split("?");
  const query = new URLSearchParams(rest.join("?"));
  // A link that has its own players takes no board from the example.
  if (query.has("player") && !query.has("board")) query.set("board", "");
  const state = { ...EXAMPLE, view: PARTS.includes(view) ? view : "table" };
  for (const [name, part, key, kind] of NAMES) {
    if (query.has(name)) state[part] = { ...state[part], [key]: kind.read(query.getAll(name)) };
  }
  return state;
}
