// Destination tickets: those held, those on offer, and picking some out of the whole deck.

import { ask } from "../lib/dialog.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { plural } from "../lib/words.js";
import { searchable } from "../parts/pickers.js";
import { pairWords, samePair } from "./atlas.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** `place` is among the tickets that the picture marks, which letters them in the same way. */
function face(atlas, ticket, place, note) {
  return [
    h("span.letter", LETTERS[place] ?? place + 1),
    h("span.cities", pairWords(ticket), note && h("small", note)),
    h("span.worth", atlas.ticketPoints(ticket), h("span.unseen", " points")),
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
    h("p.quiet", `Keep at least ${least}. An unfinished ticket costs its points.`),
    h("div.ticket-list", offer.map(row)),
    keep &&
      button(
        enough ? `Keep ${plural(chosen.size, "ticket")}` : `Choose ${least - chosen.size} more`,
        enough && submit,
        {
          kind: "primary",
          "data-key": "keep",
        },
      ),
  );
}

/** The rival routes that a player's stations would lend if the game ended now. */
export async function borrowedRoutes({ map, rules, players }, seat) {
  const owners = players.map(({ name, routes, stations, tickets = [] }) => ({
    name,
    routes,
    stations,
    tickets,
  }));
  const score = await call("Rules/Score", { position: { json: { map, rules, players: owners } } });
  return score.players[seat].borrowed_routes;
}

/** Resolves with the tickets ticked, out of `among`, which are as the atlas lists them. */
export function pickTickets(title, among, least, most = least, start = []) {
  const footer = h("div.buttons");
  const sorted = among.toSorted((a, b) => pairWords(a.ticket).localeCompare(pairWords(b.ticket)));
  const boxes = sorted.map(({ ticket }) =>
    h("input", { type: "checkbox", checked: start.some((one) => samePair(one, ticket)) }),
  );
  return ask(title, (answer) => {
    const count = () => {
      const picked = sorted.filter((_, place) => boxes[place].checked).map(({ ticket }) => ticket);
      const fits = least <= picked.length && picked.length <= most;
      const tally = least === most ? `${picked.length} of ${most}` : `${picked.length} chosen`;
      fill(
        footer,
        h("span.quiet", { role: "status" }, tally),
        button("Done", fits && (() => answer(picked)), { kind: "primary" }),
      );
    };
    const row = ({ ticket, points, long }, place) =>
      h(
        "label.option",
        { onchange: count },
        boxes[place],
        h("b", pairWords(ticket)),
        " ",
        h("small", `${long ? "long · " : ""}${points}`),
      );
    count();
    return [searchable(sorted.map(row)), footer];
  });
}
