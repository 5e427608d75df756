// A bot's best moves, for a hint or the advisor.

import { button, h, panel } from "../lib/dom.js";
import { capital, percent } from "../lib/words.js";

const SHOWN = 3;

export function adviceMarks(suggestions = []) {
  return suggestions.slice(0, SHOWN).map(({ move }, rank) => ({ move, label: rank + 1, kind: "advice" }));
}

/** `play` is called with a move whose button is clicked. `doubts` about the position head the list. */
export function advicePanel(title, table, { suggestions, warnings = [] }, play, doubts = []) {
  if (!suggestions) return panel(title, h("p.quiet.thinking", "Thinking…"));
  const row = ({ move, win_probability: chance, error, reason, close }, rank) =>
    h(
      "li",
      h("span.mark", { "data-kind": "advice" }, rank + 1),
      h("b.move", capital(table.moveWords(move))),
      chance !== null &&
        h(
          "div.chance",
          h("span.bar", h("span", { style: `width: ${percent(chance, 1)}` })),
          h("span", h("b", percent(chance)), error > 0.005 && ` ±${(100 * error).toFixed(0)}`, " to win"),
        ),
      h("p.reason", capital(reason), close && h("i", " Too close to the first to call.")),
      button("Play", () => play(move), {
        kind: "small",
        "data-acts": true,
        "aria-label": `Play move ${rank + 1}`,
      }),
    );
  return panel(
    title,
    doubts.length > 0 &&
      h(
        "ul.doubts",
        doubts.map((words) => h("li", capital(words))),
      ),
    h("ol.advice", { "aria-live": "polite" }, suggestions.slice(0, SHOWN).map(row)),
    warnings.filter((note) => !doubts.includes(note)).map((note) => h("p.quiet", capital(note))),
  );
}
