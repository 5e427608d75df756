// The board game's moves in English.

import { listed, plural } from "../lib/words.js";
import { cardWords, gather } from "../parts/cards.js";
import { pairWords } from "./atlas.js";

function oneCard(color) {
  return color === "locomotive" ? "a locomotive" : `${color === "orange" ? "an" : "a"} ${color} card`;
}

export function moveWords(move) {
  if (move.claim) return `claim ${pairWords(move.claim)} with ${cardWords(move.pay)}`;
  if (move.station) return `build a station in ${move.station} with ${cardWords(move.pay)}`;
  if (move.tunnel) return move.pay ? `pay ${cardWords(move.pay)} more` : "give up the tunnel";
  if (move.keep) return `keep ${move.keep.map?.(pairWords).join(", ") ?? plural(move.keep, "ticket")}`;
  if (move.draw === "deck") return "draw from the deck";
  if (move.draw === "tickets") return "draw tickets";
  return move.draw ? `take the face-up ${move.draw}` : "pass";
}

export function trackWords({ route, length, points, tunnel, ferry_locomotives: locomotives }) {
  const kind = tunnel ? " tunnel" : locomotives ? ` ferry, with ${plural(locomotives, "locomotive")}` : "";
  return `${length} ${route[2]}${kind} · ${plural(points, "point")}`;
}

function entryWords({ move, card, tunnel_cards: turnedUp, resets }, held) {
  const reset = resets ? " (the row was dealt again)" : "";
  if (move.claim) {
    const tunnel = turnedUp ? ` (turned up ${cardWords(gather(turnedUp))})` : "";
    return `${held ? "tried" : "claimed"} ${pairWords(move.claim)} with ${cardWords(move.pay)}${tunnel}`;
  }
  if (move.station) return `built a station in ${move.station}`;
  if (move.tunnel) return move.pay ? `paid ${cardWords(move.pay)} more to claim it` : "gave it up";
  if (move.keep) return `kept ${plural(move.keep.length ?? move.keep, "ticket")}`;
  if (move.draw === "deck")
    return `drew ${card && card !== "unknown" ? oneCard(card) : "a card"} from the deck`;
  if (move.draw === "tickets") return "drew tickets";
  return move.draw ? `took ${oneCard(move.draw)}${reset}` : "passed";
}

/** A history as whole turns: {player, text, entries}. */
export function narrate(history, position) {
  const turns = [];
  history.forEach((entry, place) => {
    const turn = turns.at(-1);
    const held = place + 1 < history.length ? history[place + 1].move.tunnel : position.tunnel;
    const part = { entry, words: entryWords(entry, held) };
    if (turn?.player === entry.player && !turn.parts[0].entry.move.keep) turn.parts.push(part);
    else turns.push({ player: entry.player, parts: [part] });
  });
  return turns.map(({ player, parts }) => ({
    player,
    entries: parts.map(({ entry }) => entry),
    text: turnWords(parts),
  }));
}

function turnWords(parts) {
  const entries = parts.map(({ entry }) => entry);
  if (parts.length === 2 && entries.every(({ move }) => move.draw === "deck")) {
    const cards = gather(entries.map(({ card }) => card));
    return `drew ${entries.every(({ card }) => card in cards) ? cardWords(cards) : "2 cards"} from the deck`;
  }
  if (
    parts.length === 2 &&
    entries.every(({ move, resets }) => move.draw && move.draw !== "deck" && !resets)
  ) {
    return `took ${cardWords(gather(entries.map(({ move }) => move.draw)))} from the row`;
  }
  return listed(parts.map(({ words }) => words));
}
