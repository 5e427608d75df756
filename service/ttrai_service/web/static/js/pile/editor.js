// Setting up a pile position by hand. The server says whether each change could be.

import { button, field, fill, h, panel } from "../lib/dom.js";
import { gather, spread } from "../parts/cards.js";
import { Editor } from "../parts/editor.js";
import { pickCards } from "../parts/pickers.js";
import { seatOf } from "../parts/table.js";

export class PileEditor extends Editor {
  prompt = "Fill in your hand and the table.";

  static blank(names, seat, { rounds = 1 }) {
    const player = (name, place) => ({ name, total: 0, ...(place === seat && { hand: {} }) });
    const turn = { seat: names[seat], to_move: names[seat] };
    return { game: "pile", ...turn, players: names.map(player), same: 0, different: 0, rounds_left: rounds };
  }

  /** A loaded position states cards and counts that a change would make wrong, so those are dropped. */
  editable({ history, seen, same_cards, different_cards, ...position }) {
    delete position.players[seatOf(position, position.seat)].hand_size;
    return position;
  }

  layOut() {
    const own = seatOf(this.position, this.position.seat);
    const count = (label, holder, key) => field(label, this.count(label, holder, key));
    const editHand = () =>
      pickCards("Your hand", {
        start: spread(this.position.players[own].hand),
        check: (cards) => this.edit(({ players }) => (players[own].hand = gather(cards))),
      });
    const playerFields = ({ name }, seat) => {
      const player = ({ players }) => players[seat];
      return [
        seat === own ? button("Hand…", editHand) : count(`${name}'s cards`, player, "hand_size"),
        count(`${name}'s total`, player, "total"),
      ];
    };
    const table = (position) => position;
    fill(this.table.controls, panel("Players", h("div.fields", this.position.players.map(playerFields))));
    fill(
      this.table.aside,
      panel(
        "Table",
        h(
          "div.fields",
          count("Same pile", table, "same"),
          count("Different pile", table, "different"),
          count("Deck", table, "deck_size"),
          count("Rounds left", table, "rounds_left"),
          this.moverField(),
          this.playerField("Round begun by", "round_starter"),
        ),
        this.toDo,
      ),
    );
  }
}
