// A view's choice of game: a built-in one, or the text in Rules.

import { ask, good, Query } from "../api.js";
import { byId, setOptions, showError, showList } from "../dom.js";
import { OWN_RULES } from "../state/example.js";
import { amend, changeCount, edit, state } from "../state/state.js";
import { listed } from "../words.js";

const MOST_NAMED = 12;

// The built-in games and the limits, which start.js fills in before any view is loaded.
export const listing = {};

// How a question names its game.
export const gameFields = (name) =>
  name === OWN_RULES ? { rules: state.rules.text } : { game: name };

export function gameOptions(view) {
  const offered = listing.games.filter(({ views }) => views.includes(view));
  const { title } = state.rules;
  return [
    ...offered.map(({ name }) => name),
    [OWN_RULES, title ? `my rules: ${title}` : "my rules"],
  ];
}

export const gameError = (answer) =>
  answer?.line ? `My rules, line ${answer.line}: ${answer.error}` : answer?.error;

export function chooseGame(part, game) {
  if (state[part].game === game) return;
  edit(part, { game, unfitted: true, ...(state[part].pays && { pays: {} }) });
}

// What the Table, Draw and House have in common: the toolbar, and the messages under it.
export class GameView {
  #description = new Query("game");
  #fitting = new Query("fit");

  // `places(game)` lists the view's texts for the route "fit", and `fitted(texts)` gives the
  // changes that put them back. `dealt(answer)` gives those for a random deal.
  constructor(part, { places, fitted, dealing, dealt, cleared }) {
    Object.assign(this, { part, places, fitted });
    this.select = byId(`${part}-game`);
    this.select.onchange = () => chooseGame(part, this.select.value);
    byId(`${part}-clear`).onclick = () => edit(part, cleared());
    byId(`${part}-deal`).onclick = async () => {
      const before = changeCount;
      const answer = await ask("deal", { ...this.fields, ...dealing() });
      if (changeCount !== before) return;
      if (answer.error) amend(part, { notice: answer.error });
      else edit(part, dealt(answer));
    };
  }

  get fields() {
    return gameFields(state[this.part].game);
  }

  // Gives the game's description, once that has come and the cards are fitted to it.
  draw() {
    const { game: name, unfitted } = state[this.part];
    const options = gameOptions(this.part);
    const isOffered = options.some((option) => [option].flat()[0] === name);
    setOptions(this.select, isOffered ? options : [...options, name], name);
    const game = this.#description.get(this.fields);
    const fit = this.#fitting.get(
      unfitted && good(game) && { ...this.fields, places: this.places(game) },
    );
    const isReady = Boolean(good(game)) && !unfitted;
    const body = byId(`${this.part}-body`);
    body.hidden = !isReady;
    body.parentNode.setAttribute("aria-busy", game === undefined || fit === undefined);
    if (!isReady) this.tell([game, fit]);
    if (good(fit) || (fit?.error && !fit.retry)) this.#takeFit(fit);
    return isReady ? game : undefined;
  }

  #takeFit({ texts, left_out: leftOut = [] }) {
    let { notice = "" } = state[this.part];
    if (leftOut.length > 0) {
      const named =
        leftOut.length > MOST_NAMED ? [...leftOut.slice(0, MOST_NAMED), "more"] : leftOut;
      notice += ` This game has no place for ${listed(named)}. Undo brings them back.`;
    }
    amend(this.part, { ...(texts && this.fitted(texts)), unfitted: false, notice: notice.trim() });
  }

  // Shows the answers' warnings, and the first error. A narrow screen also repeats an error that
  // stands beside one of the `fields`, since that may be out of sight.
  tell(answers, fields = []) {
    const placed = fields.find((field) => field.error);
    const failed = placed ? undefined : answers.find((answer) => answer?.error && !answer.stopped);
    const alert = byId(`${this.part}-error`);
    showError(alert, failed, placed ? `${placed.label}: ${placed.error}` : gameError(failed));
    alert.classList.toggle("repeated", Boolean(placed));
    const all = [...answers, ...fields.map((field) => field.reading)];
    const warnings = all.flatMap((answer) => [answer?.note, ...(answer?.warnings ?? [])]);
    showList(byId(`${this.part}-warnings`), [state[this.part].notice, ...warnings]);
  }
}
