// Destination tickets: those held, those on offer, and picking some out of the whole deck.

import { ask } from "../lib/dialog.js";
import { button, h, panel } from "../lib/dom.js";
import { plural } from "../lib/words.js";
import { searchable, tally } from "../parts/pickers.js";
import { pairWords, samePair } from "./atlas.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** `place` is among the tickets that the picture marks, which letters them in the same way. */
function face(atlas, ticket, place, note) {
  return [
    h("span.letter", LETTERS[place] ?? place + 1),
    h("span.cities", pairWords(ticket), note && h("small", note)),
    h(
      "span.worth",
      atlas.ticketPoints(ticket),
      h("span.unseen", atlas.ticketPoints(ticket) === 1 ? " point" : " points"),
    ),
  ];
}

/** Pointing at a ticket, or tabbing to it, shows it on the map. */
function lighting(ticket, light) {
  const [on, off] = [() => light(ticket), () => light(null)];
  return { onpointerenter: on, onpointerleave: off, onfocusin: on, onfocusout: off };
}

export function heldTickets(atlas, tickets, isDone, light, reveal) {
  const row = (ticket, place) =>
    button(face(atlas, ticket, place, isDone(ticket) && "✓ Done"), () => reveal(ticket), {
      kind: isDone(ticket) ? "ticket-card done" : "ticket-card",
      "data-key": `ticket ${ticket}`,
      ...lighting(ticket, light),
    });
  const title = `Tickets · ${tickets.filter(isDone).length} of ${tickets.length} done`;
  return panel(title, h("div.ticket-list", tickets.map(row)));
}

/** `chosen` is a set of places in the offer. `keep` is null while the choice cannot be made. */
export function offeredTickets(atlas, position, { firstLetter, chosen, toggle, light, keep }) {
  const row = (ticket, place) => {
    const box = { type: "checkbox", checked: chosen.has(place), "data-key": `offer ${place}` };
    return h(
      "label.ticket-card",
      lighting(ticket, light),
      h("input", { ...box, disabled: !keep, onchange: () => toggle(place) }),
      face(atlas, ticket, firstLetter + place),
    );
  };
  const { offered_tickets: offer, min_keep: least } = position;
  const submit = () => keep(offer.filter((_, place) => chosen.has(place)));
  const enough = chosen.size >= least;
  return panel(
    "Tickets on offer",
    h("p.quiet", least > 0 && `Keep at least ${least}. `, "An unfinished ticket costs its points."),
    h("div.ticket-list", offer.map(row)),
    keep &&
      button(
        enough ? `Keep ${plural(chosen.size, "ticket")}` : `Choose ${least - chosen.size} more`,
        enough && submit,
        {
          kind: "primary",
          "data-key": "keep",
          "data-acts": true,
        },
      ),
  );
}

/** Resolves with the tickets ticked, out of `among`. `terms` are as for `pickCards`. */
export function pickTickets(title, atlas, among, terms) {
  const { start = [], check } = terms;
  const sorted = among.toSorted((a, b) => pairWords(a).localeCompare(pairWords(b)));
  const boxes = sorted.map((ticket) =>
    h("input", { type: "checkbox", checked: start.some((one) => samePair(one, ticket)) }),
  );
  const build = (answer, leave) => {
    const [footer, update] = tally(terms, answer, leave);
    const chosen = h("p.quiet.chosen");
    const onchange = () => {
      const picked = sorted.filter((_, place) => boxes[place].checked);
      chosen.textContent = picked.map(pairWords).join(" · ");
      update(picked);
    };
    const row = (ticket, place) =>
      h(
        "label.option",
        { onchange },
        boxes[place],
        h("b", pairWords(ticket)),
        " ",
        h("small", atlas.ticketPoints(ticket)),
      );
    onchange();
    return [searchable(sorted.map(row)), chosen, footer];
  };
  return ask(title, build, { check, holdsInput: true });
}
