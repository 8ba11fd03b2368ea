// The choice of a game: a built-in one, or the text of the Rules view.

import { get } from "./address.js";
import { ask } from "./api.js";
import { fill, html } from "./dom.js";

export const OWN_RULES = "my-rules";
export const listing = await ask("games", {});

export const gameFields = (name) => (name === OWN_RULES ? { rules: get("rules") } : { game: name });
export const option = (value, label = value) => html("option", { value }, label);

export function offerGames(select, suits = () => true) {
  const names = listing.games.filter(suits).map((game) => option(game.name));
  fill(select, names, option(OWN_RULES, "my rules"));
}

export const gameError = ({ error, line }) => (line ? `My rules, line ${line}: ${error}` : error);
