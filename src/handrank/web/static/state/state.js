// All that the user has chosen, in one object that is replaced and never altered.
// The views are drawn from it, and the address and the browser's storage hold copies.

import { EXAMPLE, OWN_RULES, PARTS } from "./example.js";

const MOST_STEPS = 200;
const TYPING_PAUSE = 1000; // in ms; keys that follow more closely are one step for Undo
const PAYS_ENDED = "The rules have changed, so the pays are theirs. Undo brings yours back.";

export let state = EXAMPLE;

// Counts the user's changes, so that a slow answer can tell that it has been overtaken.
export let changeCount = 0;

const histories = Object.fromEntries(PARTS.map((part) => [part, { undo: [], redo: [] }]));
const listeners = [];
let typing = {};
let isTelling = false;
let mustTell = false;

export const listen = (listener) => listeners.push(listener);

// Calls the listeners, and again if one of them has changed the state.
export function redraw() {
  mustTell = true;
  if (isTelling) return;
  isTelling = true;
  try {
    while (mustTell) {
      mustTell = false;
      for (const listener of listeners) listener();
    }
  } finally {
    isTelling = false;
  }
}

function remember(part) {
  const { undo } = histories[part];
  histories[part] = { undo: [...undo.slice(1 - MOST_STEPS), state[part]], redo: [] };
}

// Another text is another game, to which the last one's cards and pays do not belong.
export function withRules(old, rules) {
  const next = { ...old, rules };
  if (rules.text === old.rules.text) return next;
  for (const part of PARTS.filter((name) => old[name].game === OWN_RULES)) {
    const hasPays = Object.keys(old[part].pays ?? {}).length > 0;
    next[part] = { ...old[part], unfitted: true, ...(hasPays && { pays: {}, notice: PAYS_ENDED }) };
  }
  return next;
}

function put(part, value) {
  const next = part === "rules" ? withRules(state, value) : { ...state, [part]: value };
  for (const other of PARTS) {
    if (other !== part && next[other].pays !== state[other].pays) remember(other);
  }
  state = next;
  redraw();
}

// A change by the user, which Undo takes back. `typedIn` names the field, if it came from a key.
export function edit(part, changes, typedIn) {
  const now = performance.now();
  if (!typedIn || typedIn !== typing.in || now - typing.at > TYPING_PAUSE) remember(part);
  typing = { in: typedIn, at: now };
  changeCount += 1;
  put(part, { ...state[part], notice: "", ...changes });
}

// Finishes the last change, and so is no step of its own.
export const amend = (part, changes) => put(part, { ...state[part], ...changes });

export function show(view) {
  state = { ...state, view };
  redraw();
}

// Takes a whole state, as from a link.
export function load(next) {
  for (const part of PARTS) {
    if (state !== EXAMPLE && JSON.stringify(next[part]) !== JSON.stringify(state[part])) {
      remember(part);
    }
  }
  state = next;
  redraw();
}

// Each view has its own steps. `way` is "undo" or "redo".
export const canStep = (way) => histories[state.view][way].length > 0;

export function step(way) {
  if (!canStep(way)) return;
  const steps = histories[state.view];
  steps[way === "undo" ? "redo" : "undo"].push(state[state.view]);
  typing = {};
  changeCount += 1;
  put(state.view, steps[way].pop());
}

export function forgetSteps(part, isOutdated) {
  const kept = (steps) => steps.filter((value) => !isOutdated(value));
  histories[part] = { undo: kept(histories[part].undo), redo: kept(histories[part].redo) };
}
