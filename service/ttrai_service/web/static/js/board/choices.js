// The dialogs that narrow the legal moves down to one.

import { ask } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { capital } from "../lib/words.js";
import { cardWords, chip, chips, countOf, gather, PLAIN_COLORS } from "../parts/cards.js";
import { pickCards, searchable } from "../parts/pickers.js";
import { pairWords, samePair, sameRoute } from "./atlas.js";
import { trackWords } from "./words.js";

const LONGEST_PLAIN_LIST = 12;
const MIXES_SHOWN = 4;

const locomotives = ({ pay }) => pay.locomotive ?? 0;

/** A button for each way to pay, those that spare locomotives first. */
export function paymentButtons(moves, choose) {
  const option = (move) =>
    button([chips(move.pay), h("span", cardWords(move.pay))], () => choose(move), {
      kind: "option payment",
      "data-acts": true,
    });
  return moves.toSorted((a, b) => locomotives(a) - locomotives(b)).map(option);
}

/** With many ways to pay, the colour is chosen first. */
function payments(moves, choose) {
  const colors = PLAIN_COLORS.filter((color) => moves.some(({ pay }) => pay[color]));
  const list = h("div.options", paymentButtons(moves, choose));
  if (moves.length <= LONGEST_PLAIN_LIST || colors.length < 2) return list;
  const tabs = h("div.buttons", { role: "group", "aria-label": "Colour to pay in" });
  const showColor = (shown) => {
    const tab = (color) =>
      button([chip(color), capital(color)], () => showColor(color), {
        kind: "small",
        "data-key": color,
        "aria-pressed": color === shown,
      });
    fill(tabs, colors.map(tab));
    const fits = ({ pay }) => pay[shown] || !colors.some((color) => pay[color]);
    fill(list, paymentButtons(moves.filter(fits), choose));
  };
  showColor(colors[0]);
  return [tabs, list];
}

/**
 * Where any cards may stand in for others, there can be thousands of ways to pay. The cheapest few are
 * offered, and any other can be put together card by card, for the server to judge.
 */
function mixedPayments({ route, length, stand_in: group }, moves, { hand, obstacle }, choose) {
  const plain = moves.filter(({ pay }) => countOf(pay) === length);
  // A card is worth more the more of its colour there are to go with it, and a locomotive most of all.
  const broken = ({ pay }) => PLAIN_COLORS.reduce((sum, color) => sum + (pay[color] ?? 0) * (hand?.[color] ?? 0), 0);
  const mixes = moves
    .filter((move) => !plain.includes(move))
    .sort((a, b) => countOf(a.pay) - countOf(b.pay) || locomotives(a) - locomotives(b) || broken(a) - broken(b))
    .slice(0, hand ? MIXES_SHOWN : 0);
  const check = async (cards) => {
    if (!cards.length) throw new Problem("Click the cards that pay for it.");
    const move = { claim: route, pay: gather(cards) };
    const reason = await obstacle(move);
    if (reason) throw new Problem(reason);
    return move;
  };
  const pick = async () => choose(await pickCards(`Pay for ${pairWords(route)}`, { from: hand, check }));
  return [
    plain.length > 0 && payments(plain, choose),
    moves.length > plain.length && [
      h("p.quiet", `Any ${group} cards may stand in for one.`),
      h(
        "div.options",
        mixes.map((move) => paymentButtons([move], choose)),
        button("Choose the cards…", pick, { kind: "option" }),
      ),
    ],
  ];
}

function distinct(routes, same) {
  return routes.filter((route, place) => routes.findIndex((other) => same(route, other)) === place);
}

/**
 * Offers both tracks of a double, since they are hard to tell apart with a finger.
 * `payer` has their `hand` if it is known, and `obstacle(move)`, which says why a move cannot be made.
 */
export function chooseClaim(atlas, moves, pair, payer) {
  const claims = moves.filter(({ claim }) => claim && samePair(claim, pair));
  const routes = distinct(
    claims.map(({ claim }) => claim),
    sameRoute,
  );
  routes.sort((a, b) => sameRoute(b, pair) - sameRoute(a, pair));
  return ask(`Claim ${pairWords(pair)}`, (answer) =>
    routes.map((route) => {
      const track = atlas.track(route);
      const ways = claims.filter(({ claim }) => sameRoute(claim, route));
      return [
        h("h3", chip(route[2]), trackWords(track)),
        track.tunnel && h("p.quiet", "Three cards are then turned up, and each match costs one more."),
        track.stand_in ? mixedPayments(track, ways, payer, answer) : payments(ways, answer),
      ];
    }),
  );
}

export function chooseStation(moves, city) {
  return ask(`Build a station in ${city}`, (answer) => [
    h("p.quiet", "It lends you one rival route out of this city, for your tickets."),
    payments(
      moves.filter(({ station }) => station === city),
      answer,
    ),
  ]);
}

/** The way to a route without a pointer. The longest come first. */
export function pickRoute(atlas, routes, title = "Claim a route") {
  const tracks = distinct(routes, sameRoute).map((route) => atlas.track(route));
  tracks.sort((a, b) => b.length - a.length || pairWords(a.route).localeCompare(pairWords(b.route)));
  return ask(title, (answer) => {
    const row = (track) => {
      const label = [
        chip(track.route[2]),
        h("b", pairWords(track.route)),
        " ",
        h("small", trackWords(track)),
      ];
      return button(label, () => answer(track.route), { kind: "option" });
    };
    return searchable(tracks.map(row));
  });
}

export function pickCity(cities, title = "Build a station") {
  return ask(title, (answer) =>
    searchable(
      [...new Set(cities)].sort().map((city) => button(city, () => answer(city), { kind: "option" })),
    ),
  );
}
