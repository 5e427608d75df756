// Copying cards from a real table.

import { ask, backButton } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { cardButton, COLORS, without } from "./cards.js";

/** With `left`, it has only those colours, each with how many can still be picked. */
function colorButtons(pick, left) {
  const choice = (color) =>
    cardButton(color, left?.[color] !== 0 && (() => pick(color)), {
      "aria-label": color,
      "data-key": color,
      count: left?.[color],
    });
  return COLORS.filter((color) => !left || color in left).map(choice);
}

function palette(buttons, attributes) {
  return h("div.palette", { role: "group", "aria-label": "Colours", ...attributes }, buttons);
}

/**
 * The foot of a dialog in which several things are picked. `terms` are those of `pickCards`.
 * It gives the element, and a function to call with the picks after each change.
 */
export function tally({ count, back, onChange }, answer, leave) {
  const footer = h("div.buttons");
  const update = (picked) => {
    const ready = count === undefined || picked.length === count;
    fill(
      footer,
      backButton(back, leave),
      h(
        "span.quiet",
        { role: "status" },
        `${picked.length} ${count === undefined ? "chosen" : `of ${count}`}`,
      ),
      button("Done", ready && (() => answer(picked)), { kind: "primary" }),
    );
    onChange?.(picked);
  };
  return [footer, update];
}

/**
 * Resolves with a list of colours, in the order that they were clicked. `terms` may have the `count` wanted,
 * those to `start` with, a hand to pick them `from`, `onChange(picked)`, `back` for a button that says so,
 * and a `check` as for `ask`.
 */
export function pickCards(title, terms = {}) {
  const { count, start = [], from, check, back } = terms;
  const pickOne = (answer, leave) => [
    palette(colorButtons((color) => answer([color]))),
    h("div.buttons", backButton(back, leave)),
  ];
  const pickSeveral = (answer, leave) => {
    const shown = h("div.picked");
    const [footer, update] = tally(terms, answer, leave);
    let picked;
    const pick = (color) => show([...picked, color]);
    const colors = palette(colorButtons(pick), { "data-repeatable": true });
    const show = (cards) => {
      picked = cards.slice(0, count);
      const takeBack = (color, place) =>
        cardButton(color, () => show(picked.toSpliced(place, 1)), { "aria-label": `Remove ${color}` });
      const advice = picked.length ? "Click one of these to take it back." : "Click a colour for each card.";
      fill(shown, picked.map(takeBack), h("p.quiet", advice));
      if (from) fill(colors, colorButtons(pick, without(from, picked)));
      update(picked);
    };
    show(start);
    return [colors, shown, footer];
  };
  return ask(title, count === 1 ? pickOne : pickSeveral, { check, holdsInput: true });
}

/** A list of rows with a box that narrows it down. Each row is found by its text. */
export function searchable(rows) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const oninput = ({ target }) => {
    const words = plain(target.value).split(/[\s-]+/);
    for (const row of rows) row.hidden = !words.every((word) => plain(row.textContent).includes(word));
  };
  // On a phone, focus would raise the keyboard over the list.
  const list = h("div.options", { tabindex: -1, autofocus: matchMedia("(pointer: coarse)").matches }, rows);
  return [
    h("input", { type: "search", placeholder: "Find a city", "aria-label": "Find a city", oninput }),
    list,
  ];
}
