// The pile game's moves in English.

import { listed, plural } from "../lib/words.js";
import { cardWords } from "../parts/cards.js";

export function moveWords({ play, cards }) {
  if (!play) return "pass";
  return `play ${play === "same" ? cardWords(cards) : listed(Object.keys(cards))} on ${play}`;
}

export function endingWords({ player, round_end: { reason } }) {
  return { out: `${player} went out`, deck: "the deck ran out", stuck: "nobody could play" }[reason];
}

/** A history as lines: {player, text}, with no player for the end of a round. */
export function narrate(history) {
  let round = 0;
  return history.flatMap((entry) => {
    const { player, move, draws } = entry;
    const drew = draws ? `, and drew ${plural(draws, "card")}` : "";
    const turn = { player, text: move.play ? moveWords(move).replace("play", "played") + drew : "passed" };
    return entry.round_end ? [turn, { text: `Round ${++round} ended: ${endingWords(entry)}.` }] : turn;
  });
}
