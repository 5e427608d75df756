// Numbers and lists in English.

const LIST = new Intl.ListFormat("en-GB");

export function listed(words) {
  return LIST.format(words);
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(fraction, digits = 0) {
  return `${(100 * fraction).toFixed(digits)}%`;
}

export function signed(number, digits = 0) {
  const size = Math.abs(number).toFixed(digits);
  return `${+size === 0 ? "" : number < 0 ? "−" : "+"}${size}`;
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "usa-big-cities" is "USA Big Cities". */
export function mapTitle(name) {
  return name
    .split("-")
    .map((word) => (word === "usa" ? "USA" : capital(word)))
    .join(" ");
}

export const LEVELS = ["Beginner", "Casual", "Club", "Strong", "Expert"];

export function botSpec(level) {
  return `expert:level=${level}`;
}

export function botTitle(spec) {
  const level = spec.match(/^expert(?::level=(\d))?$/);
  return level ? `Level ${level[1] ?? LEVELS.length} bot` : `Bot: ${spec}`;
}
