// Export of the text in Rules, as an evaluator that needs nothing else.

import { good, Query } from "../api.js";
import { byId, download, html, showAnswer, showError } from "../dom.js";
import { ProgressBar } from "../parts/progress.js";
import { nameIn } from "../state/shelf.js";
import { redraw, state } from "../state/state.js";

const exporting = new Query("export", { remembers: false });
const progress = new ProgressBar("export-progress", exporting);
const buttons = document.querySelectorAll("[data-export]");
let wanted; // the `rules` and the file's `name`, and whether that file `isSaved`

export function fileStem() {
  const name = state.rules.title || nameIn(state.rules.text);
  return name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "my-game";
}

// It also begins the names of C functions.
function plainStem() {
  const stem = fileStem()
    .normalize("NFD")
    .replace(/[^\w-]/g, "")
    .replace(/^-+|-+$/g, "");
  return /^[a-z]/i.test(stem) ? stem : ["game", stem].filter(Boolean).join("-");
}

function offer({ files }) {
  const button = ([name, text]) => html("button", { onclick: () => download(name, text) }, name);
  const [first, ...others] = files;
  return [`Saved ${first[0]}.`, others.length > 0 && [" Its types: ", others.map(button)]];
}

export function drawExport(hasFault) {
  if (wanted?.rules !== state.rules.text) wanted = undefined;
  const answer = exporting.get(wanted && { rules: wanted.rules, name: wanted.name });
  if (good(answer) && !wanted.isSaved) {
    wanted.isSaved = true;
    download(...answer.files[0]);
  }
  for (const button of buttons) button.disabled = hasFault;
  progress.draw(answer);
  showError(byId("export-error"), answer?.stopped ? undefined : answer);
  showAnswer(byId("export-files"), answer, offer);
}

for (const button of buttons) {
  button.onclick = () => {
    exporting.get(null); // or an export that was stopped would stay so
    wanted = { rules: state.rules.text, name: plainStem() + button.dataset.export };
    redraw();
  };
}
