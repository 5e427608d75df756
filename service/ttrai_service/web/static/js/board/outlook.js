// The longer view of a position: a plan for the tickets, and what the rivals seem to be after.

import { h, panel } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { percent, plural } from "../lib/words.js";
import { cardWords, chip, countOf } from "../parts/cards.js";
import { pairWords } from "./atlas.js";

const THREATS_SHOWN = 2;
const TICKETS_SHOWN = 3;

/** Gives the panels `plan` and `rivals`, and `marks` for the table. */
export async function readOutlook(position, signal) {
  const request = { position: { json: position } };
  const plan = await call("Analysis/Plan", request, signal);
  const { rivals } = await call("Analysis/ReadRivals", request, signal);
  const threats = plan.threats
    .filter((one) => one.detour_trains > 0 || one.points_lost > 0)
    .slice(0, THREATS_SHOWN);
  return {
    plan: planPanel(plan, threats),
    rivals: panel("Rivals", rivals.map(rivalLines)),
    marks: { plan: plan.routes, threats: threats.map(({ route }) => route) },
  };
}

function planPanel(plan, threats) {
  const missing = countOf(plan.missing_cards) ? ` You still need ${cardWords(plan.missing_cards)}.` : "";
  const threatWords = ({ route, points_lost: points, detour_trains: trains }) =>
    `Losing ${pairWords(route)} costs ${points ? plural(points, "point") : plural(trains, "more train")}.`;
  return panel(
    "Plan",
    h(
      "p",
      plan.trains
        ? `${plural(plan.trains, "train")}, in about ${plural(plan.turns, "turn")}, along the yellow routes.${missing}`
        : "There is nothing to build for your tickets.",
    ),
    h(
      "ol.facts",
      plan.routes.map((route) => h("li", chip(route[2]), pairWords(route))),
    ),
    plan.stations.map(
      ({ city, route, built }) => !built && h("p", `A station in ${city} lends ${pairWords(route)}.`),
    ),
    plan.abandoned.map((ticket) => h("p", `Give up ${pairWords(ticket)}.`)),
    threats.map((threat) => h("p.threat", threatWords(threat))),
  );
}

function rivalLines({ name, tickets, earliest_end: earliest, likely_end: likely }) {
  const ticketLine = ({ ticket, probability }) => h("li", h("b", percent(probability)), pairWords(ticket));
  return [
    h("h3", name),
    earliest > 0 &&
      h("p.quiet", `Could start the final round in ${plural(earliest, "turn")}; likelier in ${likely}.`),
    h("ol.facts", { "aria-label": "Likeliest tickets" }, tickets.slice(0, TICKETS_SHOWN).map(ticketLine)),
  ];
}
