// The user's rule texts, kept by title in the browser's storage, which all its tabs share.

import { amend, forgetSteps, listen, redraw, state } from "./state.js";

const PREFIX = "handrank rules: ";
const LAST = "handrank last rules";

// Those that the browser would not store, because its storage is full or turned off.
export const unsaved = new Map();

// Gives undefined if the browser refuses.
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function titles() {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  const stored = keys
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])].sort(new Intl.Collator("en").compare);
}

export const textOf = (title) =>
  unsaved.get(title) ?? tryStorage(() => localStorage.getItem(PREFIX + title)) ?? undefined;

export const lastTitle = () => tryStorage(() => localStorage.getItem(LAST));

export function remove(title) {
  unsaved.delete(title);
  tryStorage(() => localStorage.removeItem(PREFIX + title));
}

// The name that a text gives its game.
export const nameIn = (text) => /^name\s*=\s*["'](.{1,60}?)["']/m.exec(text)?.[1] ?? "my game";

// A title under which a text replaces no other.
export function freeTitle(wanted) {
  let title = wanted;
  for (let count = 2; textOf(title) !== undefined; count += 1) title = `${wanted} ${count}`;
  return title;
}

// The Rules part for a text from outside, which may be one that is kept already.
export function adopt(text, wanted = nameIn(text)) {
  return { text, title: titles().find((title) => textOf(title) === text) ?? freeTitle(wanted) };
}

export function keepRuleTexts() {
  let kept;
  listen(() => {
    if (state.rules === kept) return;
    kept = state.rules;
    if (!kept.title) return;
    unsaved.set(kept.title, kept.text);
    tryStorage(() => {
      localStorage.setItem(PREFIX + kept.title, kept.text);
      unsaved.delete(kept.title);
      localStorage.setItem(LAST, kept.title);
    });
  });
  // Follows another tab, so that neither writes an old text over a newer one.
  addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(PREFIX)) return;
    forgetSteps("rules", ({ title }) => PREFIX + title === key);
    const text = textOf(state.rules.title) ?? state.rules.text;
    if (text === state.rules.text) return redraw();
    amend("rules", { text });
  });
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
}
