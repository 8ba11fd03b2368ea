// Puts an example from the help into a sound rule text, where its key belongs.

const STRINGS_AND_COMMENTS = /"(?:\\.|[^"\\])*"|'[^']*'|#.*/g;

// The text's headers and assignments: the `section` of each, its `key` unless it is a header,
// and its `first` and `last` lines, from 0.
function statements(lines) {
  const found = [];
  let section = "";
  let depth = 0;
  for (const [at, line] of lines.entries()) {
    const header = depth === 0 && /^\s*\[+\s*([^\]]*?)\s*\]/.exec(line);
    const key = depth === 0 && !header && keyOf(line);
    if (header) section = header[1];
    if (header || key) found.push({ section, key, first: at, last: at });
    else if (depth > 0) found.at(-1).last = at;
    const bare = line.replace(STRINGS_AND_COMMENTS, "");
    depth += bare.split(/[[{]/).length - bare.split(/[\]}]/).length;
  }
  return found;
}

const keyOf = (line) => /^\s*([^#=]+?)\s*=/.exec(line)?.[1].replace(/["']/g, "");

// Gives the line at which the assignment now stands.
function assign(lines, section, assignment) {
  const added = assignment.split("\n");
  const own = statements(lines).filter((found) => found.section === section);
  const same = own.find(({ key }) => key === keyOf(assignment));
  if (same) {
    lines.splice(same.first, same.last - same.first + 1, ...added);
    return same.first;
  }
  if (section && own.length === 0) return lines.push("", `[${section}]`, ...added) - added.length;
  const at = own.length > 0 ? own.at(-1).last + 1 : 0;
  lines.splice(at, 0, ...added);
  return at;
}

// It goes above the caret's line if that is in the list, and else at the top.
function addCategory(lines, category, inherited, caretLine) {
  const isList = ({ section, key }) => section === "ranking" && key === "categories";
  const list = statements(lines).find(isList);
  if (!list) {
    const entries = [category, ...inherited.map((name) => JSON.stringify(name))];
    const assignment = ["categories = [", ...entries.map((entry) => `  ${entry},`), "]"];
    return assign(lines, "ranking", assignment.join("\n")) + 1;
  }
  const opening = /^([^[]*\[)\s*([^#\s].*)$/.exec(lines[list.first]);
  if (opening) lines.splice(list.first, 1, opening[1], `  ${opening[2]}`);
  const isInside = !opening && caretLine > list.first && caretLine < list.last;
  const at = isInside ? caretLine : list.first + 1;
  lines.splice(at, 0, `  ${category},`);
  return at;
}

// An example `needs` other keys to be set. `categories` are those that the text has now.
// Gives the new `text`, and the example's `line`.
export function withExample(text, { section, example, needs = [] }, categories, caret) {
  const lines = text.trimEnd().split(/\r?\n/);
  const has = (part, line) => {
    const isSame = (found) => found.section === part && found.key === keyOf(line);
    const found = statements(lines).find(isSame);
    return found && !/=\s*(0|false)\s*(#|$)/.test(lines[found.first]);
  };
  let caretLine = text.slice(0, caret).split("\n").length - 1;
  for (const [part, line] of needs.filter((need) => !has(...need))) {
    const before = lines.length;
    if (assign(lines, part, line) <= caretLine) caretLine += lines.length - before;
  }
  let at;
  if (section === "category") at = addCategory(lines, example, categories, caretLine);
  else if (section === "rounds") at = lines.push("", "[[rounds]]", ...example.split("\n")) - 1;
  else at = assign(lines, section, example);
  return { text: `${lines.join("\n")}\n`, line: at + 1 };
}
