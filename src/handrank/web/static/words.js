// Numbers and lists as people read them.

export const number = (value, places = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });
export const signed = (value, places) =>
  `${value < 0 ? "−" : value > 0 ? "+" : ""}${number(Math.abs(value), places)}`;
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share, places = 1) => `${number(100 * share, places)}%`.replace("-", "−");
export const odds = (chance) =>
  chance ? `1 in ${number(1 / chance, chance > 0.01 ? 1 : 0)}` : "never";
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const listed = (items) => new Intl.ListFormat("en").format(items.map(String));
