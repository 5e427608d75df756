// The server's refusals, in a player's words.

import { Problem } from "./problems.js";

/** The server words these for programmers. */
const REASON_WORDS = {
  STALE_MOVE: "The game had moved on, so that move was not played.",
  BAD_TOKEN: "This link has been cut short or mistyped: it opens no seat of this game.",
  INTERNAL: "The server failed at that. Whoever runs it can see why in its log.",
};
const COUNTED = { players: "player", seats: "player", history: "move" };
const KEY_WORDS = {
  start: "the starting position",
  deal: "the deal",
  face_up: "face-up cards",
  hand_size: "number of cards",
  ticket_count: "number of tickets",
  deck_size: "size of the deck",
  ticket_deck_size: "size of the ticket deck",
  to_move: "whose turn it is",
};

/** A refusal. `code` is Connect's, such as "unavailable", and `reason` is ttrai's, such as "STALE_MOVE". */
export class ServiceError extends Problem {
  constructor({ code, message, details = [] }) {
    const { reason, faults = [{ field: "", message }] } =
      details.find(({ debug }) => debug?.faults)?.debug ?? {};
    super(REASON_WORDS[reason] ?? [...new Set(faults.map(withSubject))].join("\n"));
    Object.assign(this, { code, reason, faults });
  }

  /** Whether it was the input that was refused, so that asking again is no use. */
  get refusesInput() {
    return this.code === "invalid_argument";
  }

  /** The same, with the place of each fault, for someone who has a file to mend. */
  inFile(name) {
    const line = ({ field, message }) => {
      const places = placeWords(field).filter((place) => !message.startsWith(place));
      const words = message.replace("this key is required", "this is needed");
      return places.length ? `${places.join(", ")}: ${words}` : words;
    };
    return new Problem([`There is something to mend in ${name}:`, ...this.faults.map(line)].join("\n"));
  }
}

/** Most messages say what they are about. The rest lean on their field. */
function withSubject({ field, message }) {
  const place = placeWords(field).at(-1);
  return place && /^(must|it|expected) /.test(message) ? `${place}: ${message}` : message;
}

/** `position.players[1].hand_size` is ["player 2", "number of cards"]. The first step is the request's own. */
function placeWords(field) {
  const words = (step) => {
    const [key, place] = step.split(/[[\]]/);
    if (Object.hasOwn(COUNTED, key) && place) return `${COUNTED[key]} ${+place + 1}`;
    return Object.hasOwn(KEY_WORDS, key) ? KEY_WORDS[key] : key.replaceAll("_", " ");
  };
  return field.split(".").slice(1).map(words);
}
