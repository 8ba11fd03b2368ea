// Asks the server. An answer is its data, or has `error`.

export async function ask(route, fields, { signal, file } = {}) {
  const text = JSON.stringify(fields);
  const body = file ? new Blob([text, "\n", file]) : text;
  try {
    const response = await fetch(`api/${route}`, { method: "POST", body, signal });
    if (response.status === 500) return { error: "handrank failed at this; see its terminal." };
    return await response.json();
  } catch {
    return { error: "There is no answer. Is handrank serve still running?" };
  }
}

// A series of requests, each of which cancels the last. One that is outdated gives null.
export class Latest {
  #controller;

  constructor(region) {
    this.region = region;
  }

  cancel() {
    this.#controller?.abort();
    this.region?.setAttribute("aria-busy", false);
  }

  async ask(route, fields, file) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    this.region?.setAttribute("aria-busy", true);
    const answer = await ask(route, fields, { signal, file });
    if (signal.aborted) return null;
    this.region?.setAttribute("aria-busy", false);
    return answer;
  }
}
