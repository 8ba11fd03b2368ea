// A table of pays that may be edited. The state holds only those that differ from the game's.

import { html, refill, setText, setValue, table } from "../dom.js";
import { edit, state } from "../state/state.js";

export class Pays {
  #rows = [];

  // `heads` name the columns: the label, the pay, and any figures.
  constructor(part, node, reset, heads) {
    Object.assign(this, { part, node, reset, heads });
    reset.onclick = () => Object.keys(state[part].pays).length > 0 && edit(part, { pays: {} });
  }

  #row({ key, label, usual }, place) {
    const id = `${this.part}-pay-${place}`;
    const oninput = () => {
      const others = Object.entries(state[this.part].pays).filter(([other]) => other !== key);
      const own = input.value === usual ? [] : [[key, input.value]];
      edit(this.part, { pays: Object.fromEntries([...others, ...own]) }, id);
    };
    const input = html("input", {
      "aria-label": `Pay for ${label}`,
      "aria-describedby": id,
      autocomplete: "off",
      placeholder: usual || "0",
      oninput,
    });
    const message = html("p", { id, class: "error", role: "alert" });
    const figures = this.heads.slice(2).map(() => html("span"));
    return { key, label, usual, input, message, figures };
  }

  // Each of the game's `entries` has a `key`, a `label` and its `usual` text. Gives the row that
  // the answer blames, if any.
  draw(game, entries, answer, figuresOf) {
    refill(this.node, [game], () => {
      this.#rows = entries.map((entry, place) => this.#row(entry, place));
      const cells = this.#rows.map((row) => [[row.label, row.message], row.input, ...row.figures]);
      return table("pays", this.heads, cells);
    });
    const pays = new Map(Object.entries(state[this.part].pays));
    for (const row of this.#rows) {
      row.error = answer?.field === `pays-${row.key}` ? answer.error : undefined;
      setValue(row.input, pays.get(row.key) ?? row.usual);
      setText(row.message, row.error);
      row.input.setAttribute("aria-invalid", Boolean(row.error));
      row.input.classList.toggle("edited", pays.has(row.key));
      const texts = figuresOf?.(row.key) ?? [];
      for (const [place, figure] of row.figures.entries()) setText(figure, texts[place]);
    }
    return this.#rows.filter((row) => row.error);
  }
}
