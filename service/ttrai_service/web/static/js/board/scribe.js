// Writing down a board game from a real table: what a rival might do, and what chance turned up.

import { Problem } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { COLORS, countOf, gather, PLAIN_COLORS } from "../parts/cards.js";
import { pickCard, pickCards } from "../parts/pickers.js";
import { seatOf } from "../parts/table.js";
import { loadAtlas, samePair, sameRoute } from "./atlas.js";
import { finalTickets } from "./scores.js";
import { pickTickets } from "./tickets.js";

const OPENING_HAND = 4;
const ROW_SIZE = 5;
const RESET_LOCOMOTIVES = 3;
const TUNNEL_CARDS = 3;

const range = (least, most) =>
  Array.from({ length: Math.max(0, most - least + 1) }, (_, step) => least + step);

/** Asks for the deal, and gives a record with no moves. */
export async function begin(names, seat, options) {
  const atlas = await loadAtlas(options.map);
  const hand = gather(await pickCards("Your opening cards", OPENING_HAND));
  const { deal, long } = atlas.opening_deal;
  const offer = long
    ? await pickTickets(
        "Your long ticket",
        atlas.tickets.filter((one) => one.long),
        long,
      )
    : [];
  offer.push(...(await pickTickets("The tickets that you were dealt", unheld(atlas, []), deal)));
  const own = (known, unknown) => names.map((_, place) => (place === seat ? known : unknown));
  const faceUp = await pickCards("The face-up cards", ROW_SIZE);
  const dealt = { hands: own(hand, {}), tickets: own(offer, []), face_up: faceUp };
  return { version: 1, game: "board", ...options, players: names, deal: dealt, history: [] };
}

/** Whether the record follows this seat's own cards. */
export function knowsSeat({ deal }, seat) {
  return Boolean(deal.face_up) && countOf(deal.hands[seat]) === OPENING_HAND;
}

function unheld(atlas, held) {
  return atlas.tickets.filter(({ ticket, long }) => !long && !held.some((one) => samePair(one, ticket)));
}

function payments(colors, price, leastLocomotives = 0) {
  const mixed = (color, wild) => ({ [color]: price - wild, ...(wild && { locomotive: wild }) });
  return [
    ...colors.flatMap((color) => range(leastLocomotives, price - 1).map((wild) => mixed(color, wild))),
    { locomotive: price },
  ];
}

/** Whatever a rival could be seen to do, since their hand is unknown. The referee has the last word. */
export function rivalMoves({ atlas }, position) {
  const rival = position.players[seatOf(position, position.to_move)];
  if (rival.offer_size) {
    const least = Math.min(rival.offer_size, (position.opening ? atlas.opening_deal : atlas.later_deal).keep);
    return range(least, rival.offer_size).map((keep) => ({ keep }));
  }
  if (position.tunnel) {
    const { laid, extra } = position.tunnel;
    const paid = payments(
      PLAIN_COLORS.filter((color) => laid[color]),
      extra,
    );
    return [...paid.map((pay) => ({ tunnel: "pay", pay })), { tunnel: "decline" }];
  }
  const draws = ["deck", ...COLORS].map((draw) => ({ draw }));
  if (position.cards_drawn) return draws;
  const pass = cardsLeft(position) || position.face_up.length ? [] : [{ pass: true }];
  return [
    ...draws,
    { draw: "tickets" },
    ...claims(atlas, position, rival),
    ...stations(atlas, position, rival),
    ...pass,
  ];
}

function claims(atlas, position, rival) {
  const owned = position.players.flatMap(({ routes }) => routes);
  const count = (routes, route) => routes.filter((one) => sameRoute(one, route)).length;
  const printed = atlas.routes.map(({ route }) => route);
  return atlas.routes
    .filter(
      (track) =>
        track === atlas.track(track.route) && count(owned, track.route) < count(printed, track.route),
    )
    .filter(({ length }) => length <= Math.min(rival.trains, rival.hand_size))
    .flatMap(({ route, length, ferry_locomotives: locomotives }) => {
      const colors = route[2] === "gray" ? PLAIN_COLORS : [route[2]];
      return payments(colors, length, locomotives).map((pay) => ({ claim: route, pay }));
    });
}

function stations(atlas, position, rival) {
  if (rival.stations.length >= atlas.stations) return [];
  const taken = position.players.flatMap((player) => player.stations);
  const ways = payments(PLAIN_COLORS, rival.stations.length + 1);
  const free = atlas.cities.filter(({ name }) => !taken.includes(name));
  return free.flatMap(({ name }) => ways.map((pay) => ({ station: name, pay })));
}

function cardsLeft(position) {
  return position.deck_size + position.unseen_discards + countOf(position.discards);
}

/** Asks what the move turned up, and gives its entry. `tableAfter(entry)` has the referee try one. */
export async function writeEntry({ atlas }, position, move, tableAfter) {
  const entry = { player: position.to_move, move };
  await tableAfter(entry); // An illegal move is refused before any question is asked.
  const own = position.to_move === position.seat;
  if (own && move.draw === "deck") entry.card = await pickCard("Which card did you draw?");
  if (own && move.draw === "tickets") {
    const held = position.players[seatOf(position, position.seat)].tickets;
    const count = Math.min(atlas.later_deal.deal, position.ticket_deck_size);
    entry.offered = await pickTickets("Which tickets did you draw?", unheld(atlas, held), count);
  }
  if (move.claim && atlas.track(move.claim).tunnel && cardsLeft(position)) {
    const count = Math.min(TUNNEL_CARDS, cardsLeft(position));
    entry.tunnel_cards = await pickCards("Which cards were turned up?", count);
  }
  if (!(await tableAfter(entry)).face_up) entry.face_up = await askForRow(position, move);
  return entry;
}

async function askForRow({ face_up: before, rules }, move) {
  if (!before.includes(move.draw) || before.length < ROW_SIZE) {
    return pickCards("The face-up cards now", 1, ROW_SIZE);
  }
  const row = before.with(before.indexOf(move.draw), await pickCard("Which card took its place?"));
  const resets = rules === "standard" || rules.three_locomotive_reset;
  if (!resets || (gather(row).locomotive ?? 0) < RESET_LOCOMOTIVES) return row;
  return pickCards("Three locomotives: what is the new row?", ROW_SIZE);
}

/** Asks for the tickets that the rivals show at the end. Gives the finished record and its score. */
export async function finish({ atlas }, position, record) {
  const shown = record.players.map((_, seat) => finalTickets(record, seat));
  for (const [seat, { name, ticket_count: count }] of position.players.entries()) {
    if (shown[seat].length === count) continue;
    const others = shown.filter((_, other) => other !== seat).flat();
    const among = atlas.tickets.filter(({ ticket }) => !others.some((one) => samePair(one, ticket)));
    if (among.length < count) throw new Problem(`Too few tickets are left for ${name} to hold ${count}.`);
    shown[seat] = await pickTickets(`${name}'s tickets`, among, count, count, shown[seat]);
  }
  const players = position.players.map(({ name, routes, stations }, seat) => ({
    name,
    routes,
    stations,
    tickets: shown[seat],
  }));
  const score = await call("Rules/Score", {
    position: { json: { map: record.map, rules: record.rules, players } },
  });
  return { record: { ...record, final_tickets: shown }, score };
}
