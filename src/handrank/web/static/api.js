// Asks the server. An answer is its data, or has `error`.

import { redraw } from "./state/state.js";

const MOST_REMEMBERED = 100;
const NO_ANSWER = "There is no answer. Is handrank serve still running?";

// An export's line may have many megabytes, so only the new piece is searched for its end.
async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const [first, ...later] = read.value.split("\n");
    line += first;
    for (const start of later) {
      yield JSON.parse(line);
      line = start;
    }
  }
}

export async function ask(route, fields, { signal, bytes, onProgress } = {}) {
  const text = JSON.stringify(fields);
  const body = bytes ? new Blob([text, "\n", bytes]) : text;
  const headers = { accept: "application/x-ndjson" };
  let answer = { error: NO_ANSWER };
  try {
    const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal });
    for await (const line of linesOf(response)) {
      if (line.progress) onProgress?.(line.progress);
      else answer = line;
    }
  } catch {
    // The server has gone, or the request was cancelled.
  }
  return answer;
}

// Recent answers, so that Undo and a return to a view need no new work.
const remembered = new Map();
const keyOf = (route, fields) => JSON.stringify([route, fields]);

export function remember(route, fields, answer) {
  remembered.set(keyOf(route, fields), answer);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
}

// One question that a view asks each time that it is drawn. It gives only the answer to the
// fields as they are now, so no figure can stand beside input that it was not worked out for.
export class Query {
  progress;
  #key;
  #answer;
  #controller;
  #timer;

  // `pause`, in ms, lets typing end before slow work begins.
  constructor(route, { pause = 0, remembers = true } = {}) {
    Object.assign(this, { route, pause, remembers });
  }

  // Gives undefined until the answer has come, and then the page is drawn again.
  // With no fields nothing is asked, and it gives null.
  get(fields, bytes) {
    const key = keyOf(this.route, fields || null);
    if (key !== this.#key) {
      const pause = this.#key ? this.pause : 0;
      this.#cancel();
      this.#key = key;
      this.#answer = fields ? remembered.get(key) : null;
      if (this.#answer === undefined)
        this.#timer = setTimeout(() => this.#ask(fields, bytes), pause);
    }
    return this.#answer;
  }

  stop() {
    this.#cancel();
    this.#answer = { error: "Stopped.", stopped: true, retry: () => this.#retry() };
    redraw();
  }

  #retry() {
    this.#key = undefined;
    redraw();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#controller?.abort();
    this.progress = undefined;
  }

  async #ask(fields, bytes) {
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const onProgress = (progress) => {
      if (signal.aborted) return;
      this.progress = progress;
      redraw();
    };
    const answer = await ask(this.route, fields, { signal, bytes, onProgress });
    if (signal.aborted) return;
    if (answer.error === NO_ANSWER) answer.retry = () => this.#retry();
    if (this.remembers && !answer.error) remember(this.route, fields, answer);
    this.#answer = answer;
    this.progress = undefined;
    redraw();
  }
}

// The answer, if it has come and is no error.
export const good = (answer) => (answer && !answer.error ? answer : undefined);
