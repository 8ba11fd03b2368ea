// How far a query has come, with a button that stops it.

import { byId, fill, html, refill, setText } from "../dom.js";
import { capital, percent } from "../words.js";

export class ProgressBar {
  constructor(id, query) {
    this.query = query;
    this.node = byId(id);
    this.bar = html("progress", { "aria-label": "Work done" });
    this.words = html("span", { class: "quiet" });
    this.stop = html("button", { onclick: () => query.stop() }, "Stop");
    this.parts = html("div", { class: "progress" });
    fill(this.parts, this.bar, this.words, this.stop);
  }

  // `answer` is the query's. If it was stopped, this offers to start again.
  draw(answer) {
    const again = () => html("button", { onclick: answer.retry }, "Start again");
    refill(this.node, [answer], () => {
      if (answer?.stopped) return html("div", { class: "progress" }, "Stopped.", again());
      return answer === undefined && this.parts;
    });
    const { label = "working", done = "", left } = this.query.progress ?? {};
    const isFraction = typeof done === "number";
    if (isFraction) this.bar.value = done;
    else this.bar.removeAttribute("value");
    const parts = [capital(label), isFraction ? percent(done, 0) : done, left && `${left} left`];
    setText(this.words, parts.filter(Boolean).join(" · "));
  }
}
