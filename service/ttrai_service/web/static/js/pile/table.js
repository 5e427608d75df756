// The pile game's table: pick cards from the hand, then click the pile that they go on.

import { button, fill, h, panel } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { capital, plural } from "../lib/words.js";
import { card, cardButton, chip, COLORS, gather, spread } from "../parts/cards.js";
import { pickCards } from "../parts/pickers.js";
import { Table } from "../parts/table.js";
import { roundEnds, roundsPanel } from "./scores.js";
import { endingWords, moveWords, narrate } from "./words.js";

const PILES = { same: "Two or more of one colour", different: "Two or more, no two alike" };

/** The move that plays just these cards, on any pile or on the one named. */
function playOf(moves, colors, pile) {
  const wanted = `${spread(gather(colors))}`;
  return moves.find(({ play, cards }) => play && play === (pile ?? play) && `${spread(cards)}` === wanted);
}

export class PileTable extends Table {
  #picked = { key: "", places: new Set() };

  static async open(_position, onMove) {
    return new PileTable(onMove);
  }

  moveWords = moveWords;

  narrate() {
    return narrate(this.state.history);
  }

  get #rivalsTurn() {
    return this.state.position.to_move !== this.state.position.seat;
  }

  promptWords() {
    if (this.#rivalsTurn) return `${this.state.position.to_move}'s turn: click in what they did.`;
    return this.state.moves[0]?.pass
      ? "With one card you must pass."
      : "Your turn: pick cards, then click their pile.";
  }

  /** The end of a round stays in view until everyone has moved in the next. */
  warningWords() {
    const { position, history } = this.state;
    if (!position.to_move) return "";
    const ending = history.slice(-position.players.length).findLast((entry) => entry.round_end);
    const news = ending ? `New deal: ${endingWords(ending)}. ` : "";
    const final = position.rounds_left === 1 && roundEnds(history).length ? "Final round!" : "";
    return (news + final).trim();
  }

  standingPosition(position) {
    return position;
  }

  figures(player) {
    const stats = [{ name: "card", value: player.hand_size, low: player.hand_size <= 3 }];
    return { points: player.total ?? 0, pointsName: "total", stats };
  }

  render() {
    const { position, history, moves } = this.state;
    const key = JSON.stringify([this.own?.hand, position.rounds_left]);
    if (key !== this.#picked.key) this.#picked = { key, places: new Set() };
    const pass = moves.find((move) => move.pass);
    const rivalPlay =
      this.#rivalsTurn &&
      moves.some(({ play }) => play) &&
      button("Enter the play…", () => this.#enterPlay(), { kind: "primary" });
    fill(this.moves, pass && button("Pass", () => this.onMove(pass), { kind: "primary" }), rivalPlay);
    fill(this.holdings, roundsPanel(position.players, history), this.standing.unseen && this.#unseen());
    this.#showCards();
  }

  #showCards() {
    const { position, history } = this.state;
    const round = roundEnds(history).length + 1;
    const rounds = position.rounds_left
      ? `Round ${round} of ${round + position.rounds_left - 1}`
      : "The match is over";
    const deck = h("div.deck", card("deck", position.deck_size), h("p", rounds));
    fill(
      this.stage,
      h(
        "div.baize",
        deck,
        Object.keys(PILES).map((pile) => this.#pile(pile)),
      ),
    );
    fill(this.tray, this.own?.hand && this.#hand());
  }

  #pickedCards() {
    return spread(this.own?.hand ?? {}).filter((_, place) => this.#picked.places.has(place));
  }

  #pile(pile) {
    const { position, moves, marks } = this.state;
    const picked = this.#pickedCards();
    const move = !this.#rivalsTurn && playOf(moves, picked, pile);
    const whyNot = () => {
      if (this.#rivalsTurn && moves[0]?.play) return this.#enterPlay();
      return this.refuse({ play: pile, cards: gather(picked) });
    };
    const top = position[`${pile}_cards`];
    const lying = top ? spread(top) : Array(position[pile]).fill("deck");
    const parts = [
      h("b", capital(pile)),
      h("small", PILES[pile]),
      h(
        "span.lying",
        { style: `--count: ${lying.length}` },
        lying.map((color) => card(color)),
      ),
      h("span.cost", `Covering it draws ${plural(position[pile], "card")}`),
      h(
        "span.marks",
        marks
          .filter((mark) => mark.move.play === pile)
          .map(({ label, kind }) => h("span.mark", { "data-kind": kind }, label)),
      ),
    ];
    const names = { "data-key": pile, "aria-label": `Play on ${pile}, and draw ${position[pile]}` };
    return button(parts, move && (() => this.onMove(move)), {
      kind: "pile",
      "data-acts": true,
      whyNot,
      ...names,
    });
  }

  #hand() {
    const { moves, marks, readOnly } = this.state;
    const { hand, name } = this.own;
    const { places } = this.#picked;
    const cards = spread(hand);
    const [best] = marks;
    const playing = !this.#rivalsTurn && moves.some(({ play }) => play);
    const picked = this.#pickedCards();
    const fitsNoPile = playing && picked.length > 1 && !playOf(moves, picked);
    const held = (color, place) => {
      const toggle = () => {
        if (!places.delete(place)) places.add(place);
        this.#showCards();
      };
      const marked = place - cards.indexOf(color) < (best?.move.cards?.[color] ?? 0);
      const names = { "aria-label": color, "aria-pressed": places.has(place), "data-key": `card ${place}` };
      return cardButton(color, playing && toggle, { ...names, mark: marked && best });
    };
    const score = this.ownStanding?.hand_score;
    const title = `${readOnly ? `${name}'s` : "Your"} hand${score ? ` · would score ${score}` : ""}`;
    return h(
      "section.hand.loose",
      { "aria-label": "Hand", tabindex: -1 },
      h("h2", title),
      h("div.cards", cards.map(held)),
      !readOnly && (fitsNoPile ? this.reasonLine({ cards: gather(picked) }) : h("p.why")),
    );
  }

  #unseen() {
    const count = (color) => h("li", chip(color), h("span.unseen", color), this.standing.unseen[color] ?? 0);
    return panel("Not yet seen", h("ul.tally", COLORS.map(count)));
  }

  /** The cards that a rival played say which pile they went on. */
  #enterPlay() {
    const { position, moves } = this.state;
    const check = async (colors) => {
      const move = playOf(moves, colors);
      if (move) return move;
      throw new Problem((await this.obstacle({ cards: gather(colors) })) || "That cannot be played.");
    };
    return this.choose(() => pickCards(`What did ${position.to_move} play?`, { check }));
  }
}
