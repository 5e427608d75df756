// Writing down a pile game from a real table.

import { askForm } from "../lib/dialog.js";
import { field, h } from "../lib/dom.js";
import { countOf, gather } from "../parts/cards.js";
import { pickCards } from "../parts/pickers.js";
import { seatOf } from "../parts/table.js";

const TURNED_UP = 3;
const HIGHEST_SCORE = 12;

const dealtHandSize = (players) => 12 - Math.max(0, players - 3);

async function askForDeal(players, seat) {
  const hand = gather(await pickCards("The hand that you were dealt", dealtHandSize(players)));
  const hands = Array.from({ length: players }, (_, place) => (place === seat ? hand : null));
  return { turned_up: await pickCards("The three cards turned up", TURNED_UP), hands };
}

export async function begin(names, seat, options) {
  return {
    version: 1,
    game: "pile",
    ...options,
    players: names,
    deal: await askForDeal(names.length, seat),
    history: [],
  };
}

export function knowsSeat({ deal }, seat) {
  return Boolean(deal.hands[seat]) && !deal.hands[seat].unknown;
}

export function rivalMoves(_table, position) {
  return position.players[seatOf(position, position.to_move)].hand_size < 2
    ? [{ pass: true }]
    : [{ anyPlay: true }];
}

export async function writeEntry(_table, position, move) {
  const entry = { player: position.to_move, move };
  const [mover, own] = [position.to_move, position.seat].map((name) => seatOf(position, name));
  const sizes = position.players.map((player) => player.hand_size);
  sizes[mover] -= countOf(move.cards ?? {});
  const owed = move.play ? position[move.play] : 0;
  const endsAtOnce = sizes[mover] === 0 || owed > position.deck_size;
  if (owed && !endsAtOnce) {
    sizes[mover] += owed;
    if (mover === own) entry.drawn = gather(await pickCards("Which cards did you draw?", owed));
  }
  if (endsAtOnce || sizes.every((size) => size === 1)) {
    entry.round_end = {
      scores: await askForScores(position.players, (seat) => seat !== own && sizes[seat] > 1),
    };
    if (position.rounds_left > 1) entry.deal = await askForDeal(sizes.length, own);
  }
  return entry;
}

/** The referee works out the scores that are left null. */
async function askForScores(players, isUnknown) {
  const inputs = players.map(
    (_, seat) =>
      isUnknown(seat) && h("input", { type: "number", min: 1, max: HIGHEST_SCORE, required: true }),
  );
  const read = () => inputs.map((input) => (input ? +input.value : null));
  const fields = inputs.map((input, seat) => input && field(`${players[seat].name}'s score`, input));
  return inputs.some(Boolean) ? askForm("The round is over", fields, read) : read();
}

export async function finish(_table, { players }, record) {
  const lowest = Math.min(...players.map(({ total }) => total));
  const winners = players.filter(({ total }) => total === lowest).map(({ name }) => name);
  return { record, score: { players, winners } };
}
