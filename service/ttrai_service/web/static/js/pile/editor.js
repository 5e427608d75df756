// Setting up a pile position by hand.

import { button, field, h, numberInput, panel } from "../lib/dom.js";
import { countOf, gather, spread } from "../parts/cards.js";
import { pickCards } from "../parts/pickers.js";
import { seatOf } from "../parts/table.js";

const ALL_CARDS = 108;
const LARGEST_SAME = 12;
const LARGEST_DIFFERENT = 9;
const MAX_ROUNDS = 100;
const MAX_TOTAL = 1200;

export class PileEditor {
  prompt = "Fill in your hand and the table.";

  static blank(names, seat) {
    const player = (name, place) => ({ name, total: 0, ...(place === seat && { hand: {} }) });
    const turn = { seat: names[seat], to_move: names[seat] };
    return { game: "pile", ...turn, players: names.map(player), same: 2, different: 1, rounds_left: 1 };
  }

  constructor(_table, save) {
    this.save = save;
  }

  open(position) {
    this.position = position;
    const counted = (player) => ({
      ...player,
      hand_size: player.hand ? countOf(player.hand) : player.hand_size,
    });
    return { ...position, players: position.players.map(counted) };
  }

  /** A loaded position states cards and counts that a change would make wrong, so those are dropped. */
  #edit(change) {
    const { history, seen, same_cards, different_cards, ...edited } = structuredClone(this.position);
    delete edited.players[seatOf(edited, edited.seat)].hand_size;
    change(edited);
    return this.save(edited);
  }

  #count(label, holder, key, least, most) {
    const set = (value) => this.#edit((edited) => (holder(edited)[key] = value));
    const required = holder(this.position) === this.position && key !== "deck_size";
    return field(
      label,
      numberInput(holder(this.position)[key], least, most, set, {
        "data-key": label,
        placeholder: "?",
        required,
      }),
    );
  }

  controls() {
    const own = seatOf(this.position, this.position.seat);
    const editHand = async () => {
      const cards = await pickCards("Your hand", 1, ALL_CARDS, spread(this.position.players[own].hand));
      await this.#edit(({ players }) => (players[own].hand = gather(cards)));
    };
    const table = (position) => position;
    const playerFields = ({ name }, seat) => {
      const player = ({ players }) => players[seat];
      return [
        seat === own
          ? button("Hand…", editHand)
          : this.#count(`${name}'s cards`, player, "hand_size", 1, ALL_CARDS),
        this.#count(`${name}'s total`, player, "total", 0, MAX_TOTAL),
      ];
    };
    return panel(
      "Position",
      h(
        "div.fields",
        this.position.players.map(playerFields),
        this.#count("Same pile", table, "same", 1, LARGEST_SAME),
        this.#count("Different pile", table, "different", 0, LARGEST_DIFFERENT),
        this.#count("Deck", table, "deck_size", 0, ALL_CARDS),
        this.#count("Rounds left", table, "rounds_left", 1, MAX_ROUNDS),
      ),
    );
  }
}
