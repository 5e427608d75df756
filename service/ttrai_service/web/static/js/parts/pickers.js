// Copying cards from a real table.

import { ask } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { cardButton, COLORS } from "./cards.js";

function palette(pick) {
  const choice = (color) => cardButton(color, () => pick(color), { "aria-label": color });
  return h("div.palette", { role: "group", "aria-label": "Colours" }, COLORS.map(choice));
}

export function pickCard(title) {
  return ask(title, palette);
}

/** Resolves with a list of colours, in the order that they were clicked. */
export function pickCards(title, least, most = least, start = []) {
  const picked = [...start];
  const [shown, footer] = [h("div.picked"), h("div.buttons")];
  return ask(title, (answer) => {
    const change = (place, removed, ...added) => {
      picked.splice(place, removed, ...added);
      const takeBack = (color, at) =>
        cardButton(color, () => change(at, 1), { "aria-label": `Remove ${color}` });
      fill(shown, picked.length ? picked.map(takeBack) : h("p.quiet", "Click a colour for each card."));
      fill(
        footer,
        h(
          "span.quiet",
          { role: "status" },
          least === most ? `${picked.length} of ${most}` : `${picked.length} chosen`,
        ),
        button("Done", picked.length >= least && (() => answer(picked)), { kind: "primary" }),
      );
    };
    change(0, 0);
    return [palette((color) => picked.length < most && change(picked.length, 0, color)), shown, footer];
  });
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
