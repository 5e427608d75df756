// Colour patterns, to continue or to copy, growing harder.

import { field, fill, h, select } from "../lib/dom.js";
import { wagon } from "./art.js";

const TASKS = [
  [false, "Go on"],
  [true, "Copy"],
];

export async function openPatterns(stage) {
  let copy = false;
  let request;
  const levelField = h("div.trip-form");

  function begin(level) {
    request = { level, copy, seed: crypto.getRandomValues(new Uint32Array(1))[0] };
    return lay([]);
  }

  async function lay(colors) {
    const typed = colors.map((color) => `COLOR_${color.toUpperCase()}`);
    const pattern = await stage.call("FollowPattern", { ...request, colors: typed });
    const { feedback, done, hint, level, levels, colors: laid } = pattern;
    fill(stage.scene, rows(pattern, copy));
    const numbers = Array.from({ length: levels }, (_, place) => [place + 1, place + 1]);
    const jump = stage.action((chosen) => begin(+chosen));
    fill(levelField, field("Level", select(numbers, level, jump, { "data-key": "level" })));
    stage.show({
      feedback,
      done,
      question: !done && (copy ? "Make the same row." : "What comes next?"),
      choices: done
        ? stage.choice("next", "Next pattern", () => begin(Math.min(level + 1, levels)), { kind: "primary" })
        : stage.colorChoices(pattern.choices, (color) => lay([...laid, color])),
      hint: !done && (() => stage.point(hint, hint)),
      undo: laid.length > 0 && (() => lay(laid.slice(0, -1))),
      again: () => begin(level),
    });
  }

  stage.offerModes(TASKS, copy, (chosen) => {
    copy = chosen;
    return begin(request.level);
  });
  fill(stage.grownUps, h("details.panel", h("summary", "For grown-ups"), levelField));
  await begin(1);
}

function rows({ shown, colors, length }, copy) {
  const gaps = Array.from({ length: length - colors.length }, (_, place) =>
    h("span.gap", place === 0 && "?"),
  );
  const [given, own] = [shown.map(wagon), [...colors.map(wagon), ...gaps]];
  const row = (label, cars) => h("div.wagons", { role: "group", "aria-label": label }, cars);
  const element = h(
    "div.pattern",
    copy ? [row("The row to copy", given), row("Your row", own)] : row("The row", [given, own]),
  );
  element.style.setProperty("--cars", shown.length + (copy ? 0 : length));
  return element;
}
