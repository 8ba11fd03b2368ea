// The keys of a rule file, explained beside the editor.

import { byId, fill, html } from "../dom.js";

export async function layOutHelp(insert) {
  const groups = await (await fetch("views/keys.json")).json();
  const entry = (group, { key, meaning, ...rest }) => {
    const given = { section: group.section, ...rest };
    const attributes = {
      "aria-label": `Insert ${key}, of ${group.title}`,
      onclick: () => insert(given),
    };
    const example = [html("code", {}, given.example), html("button", attributes, "Insert")];
    return [html("dt", {}, key), html("dd", {}, meaning, html("div", {}, example))];
  };
  const details = (group) => {
    const keys = html(
      "dl",
      {},
      group.keys.map((key) => entry(group, key)),
    );
    const about = html("p", { class: "quiet" }, group.about);
    return html("details", {}, html("summary", {}, group.title), about, keys);
  };
  fill(byId("rules-keys"), groups.map(details));
}

// Beside the editor there is room for either the counts or the keys.
const tabs = document.querySelectorAll("#rules-tabs button");
for (const tab of tabs) {
  tab.onclick = () => {
    for (const other of tabs) {
      other.setAttribute("aria-pressed", other === tab);
      byId(other.getAttribute("aria-controls")).hidden = other !== tab;
    }
  };
}
