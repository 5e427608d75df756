// Destination tickets: those held, those on offer, and picking some out of the whole deck.

import { ask } from "../lib/dialog.js";
import { button, h, panel } from "../lib/dom.js";
import { plural } from "../lib/words.js";
import { searchable, tally } from "../parts/pickers.js";
import { pairWords, samePair } from "./atlas.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function worth({ points, ends }) {
  return ends?.[0].points > points ? `${points}+` : points;
}

function endWords({ ends }) {
  return ends?.map(({ name, points }) => `${name}\u00a0${points}`).join(" · ");
}

/** `place` is among the tickets that the picture marks, which letters them in the same way. */
function face(atlas, ticket, place, note) {
  const printed = atlas.ticket(ticket);
  return [
    h("span.letter", LETTERS[place] ?? place + 1),
    h("span.cities", pairWords(ticket), printed.ends && h("small.ends", endWords(printed)), note && h("small", note)),
    h("span.worth", worth(printed), h("span.unseen", worth(printed) === 1 ? " point" : " points")),
  ];
}

/** Pointing at a ticket, or tabbing to it, shows it on the map. */
function lighting(ticket, light) {
  const [on, off] = [() => light(ticket), () => light(null)];
  return { onpointerenter: on, onpointerleave: off, onfocusin: on, onfocusout: off };
}

/** `scored(ticket)` gives the points of one that is done. */
export function heldTickets(atlas, tickets, scored, light, reveal) {
  const note = (ticket) => (atlas.ticket(ticket).ends ? `✓ Done, for ${scored(ticket)}` : "✓ Done");
  const row = (ticket, place) =>
    button(face(atlas, ticket, place, scored(ticket) && note(ticket)), () => reveal(ticket), {
      kind: scored(ticket) ? "ticket-card done" : "ticket-card",
      "data-key": `ticket ${place}`,
      ...lighting(ticket, light),
    });
  const title = `Tickets · ${tickets.filter(scored).length} of ${tickets.length} done`;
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
  const copies = (tickets, ticket) => tickets.filter((one) => samePair(one, ticket)).length;
  const boxes = sorted.map((ticket, place) =>
    h("input", { type: "checkbox", checked: copies(start, ticket) > copies(sorted.slice(0, place), ticket) }),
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
        h("small", endWords(atlas.ticket(ticket)) ?? worth(atlas.ticket(ticket))),
      );
    onchange();
    return [searchable(sorted.map(row)), chosen, footer];
  };
  return ask(title, build, { check, holdsInput: true });
}
