// The board game's table. It offers only the moves that it is given, and so needs no rules.

import { button, fill, h, panel } from "../lib/dom.js";
import { plural } from "../lib/words.js";
import { card, cardButton, cardWords, COLORS, countOf } from "../parts/cards.js";
import { Table } from "../parts/table.js";
import { loadAtlas, pairWords, samePair } from "./atlas.js";
import { chooseClaim, chooseStation, paymentButtons, pickCity, pickRoute } from "./choices.js";
import { BoardPicture } from "./picture.js";
import { heldTickets, offeredTickets } from "./tickets.js";
import { moveWords, narrate } from "./words.js";

const FEW_TRAINS = 8;

/** Beyond `Table.show`'s, its state may have `plan` and `threats`, which are routes, and `editor`. */
export class BoardTable extends Table {
  #offer = { key: "", chosen: new Set() };

  static async open({ map }, onMove) {
    return new BoardTable(await loadAtlas(map), onMove);
  }

  constructor(atlas, onMove) {
    super(onMove);
    this.atlas = atlas;
    this.picture = new BoardPicture(
      atlas,
      (...clicked) => this.#clickRoute(...clicked),
      (city) => this.#clickCity(city),
    );
    this.stage.append(this.picture.element);
  }

  moveWords = moveWords;

  narrate() {
    this.turns = narrate(this.state.history, this.state.position);
    return this.turns;
  }

  promptWords() {
    const { position, moves } = this.state;
    if (!this.#usersTurn()) {
      const rival = position.to_move;
      if (moves.some(({ keep }) => keep)) return `${rival}'s turn: how many tickets were kept?`;
      if (position.tunnel) return `${rival}'s turn: was the tunnel paid for?`;
      return `${rival}'s turn: click ${position.cards_drawn ? "the second card" : "in what they did"}.`;
    }
    if (position.offered_tickets?.length) return "Choose which tickets to keep.";
    if (position.tunnel) return "The tunnel costs more. Pay, or give it up.";
    return position.cards_drawn ? "Take a second card." : "Your turn: draw, or click a route.";
  }

  warningWords() {
    const { turns_left: left, to_move: mover } = this.state.position;
    if (!left || !mover) return "";
    return `Final round! ${left === 1 ? "This is the last turn of the game." : `${left} turns are left, one each.`}`;
  }

  /** Only what the standing depends on, so that it is not asked for again after each card. */
  standingPosition({ map, rules, players }) {
    return {
      map,
      rules,
      players: players.map(({ name, routes, stations, tickets }) => ({ name, routes, stations, tickets })),
    };
  }

  figures(player, { route_points: points, stations_left: stations }) {
    const stats = [
      { name: "train", value: player.trains, low: player.trains <= FEW_TRAINS },
      { name: "card", value: player.hand_size },
      { name: "ticket", value: player.ticket_count },
    ];
    if (this.atlas.stations) stats.push({ name: "station", value: stations });
    return { points, pointsName: points === 1 ? "point" : "points", stats };
  }

  render() {
    const { position, moves, marks, plan, threats, editor } = this.state;
    const offer = position.offered_tickets ?? [];
    if (this.#offer.key !== `${offer}`) this.#offer = { key: `${offer}`, chosen: new Set() };
    this.picture.draw(position, [...(this.own?.tickets ?? []), ...offer], plan, threats);
    this.picture.light({
      claimable: this.#usersTurn() ? this.#claimable() : [],
      recent: this.#recentClaims(),
      marks: position.tunnel
        ? [{ move: { claim: position.tunnel.route }, label: "T", kind: "played" }]
        : marks,
      citiesActive: this.atlas.stations > 0 && (Boolean(editor) || moves.length > 0),
    });
    fill(this.moves, editor ? [] : this.#moveButtons());
    fill(this.tray, this.#supply(), this.#hand());
    this.#showDecision();
    this.#showTickets();
  }

  #usersTurn() {
    return this.state.position.to_move === this.state.position.seat;
  }

  #claimable() {
    return this.state.moves.flatMap(({ claim }) => (claim ? [claim] : []));
  }

  #recentClaims() {
    const { position } = this.state;
    const rivalTurns = this.turns
      .slice(-position.players.length)
      .filter(({ player }) => player !== position.seat);
    return rivalTurns.flatMap(({ entries }) =>
      entries.flatMap(({ move }) => (move.claim ? [move.claim] : [])),
    );
  }

  #moveButtons() {
    const { position, moves, readOnly } = this.state;
    if (readOnly || !position.to_move || !this.own) return [];
    const routes = this.#claimable();
    const cities = moves.flatMap(({ station }) => station ?? []);
    const pass = moves.find((move) => move.pass);
    const claim = () =>
      this.choose(async () => this.#chooseClaim(await pickRoute(this.atlas, routes)));
    const build = () => this.choose(async () => chooseStation(moves, await pickCity(cities)));
    return [
      pass && button("Pass", () => this.onMove(pass)),
      button("Claim…", routes.length && claim, { whyNot: () => this.refuse({ claim: null }) }),
      this.atlas.stations > 0 &&
        button("Station…", cities.length && build, { whyNot: () => this.refuse({ station: null }) }),
    ];
  }

  #supply() {
    const { position, moves, marks } = this.state;
    const source = (color, label, more) => {
      const move = moves.find(({ draw }) => draw === color);
      const mark = marks.find((one) => one.move.draw === color);
      const whyNot = () => this.refuse({ draw: color });
      return cardButton(color, move && (() => this.onMove(move)), {
        "aria-label": label,
        mark,
        whyNot,
        ...more,
      });
    };
    const deck = (color, label, count) => source(color, label, { count, "data-key": color });
    const row = position.face_up?.map((color, slot) =>
      source(color, `Take ${color}`, { "data-key": `slot ${slot}` }),
    );
    return h(
      "section.supply",
      { "aria-label": "Cards to take", tabindex: -1, "data-acts": true },
      h("h2", "Draw"),
      h(
        "div.cards",
        deck("deck", "Draw from the deck", this.atlas.endless_deck ? null : position.deck_size),
        row ?? h("p.quiet", "The row was not recorded."),
        deck("tickets", "Draw tickets", position.ticket_deck_size),
      ),
    );
  }

  #hand() {
    const hand = this.own?.hand;
    if (!hand) return null;
    const held = COLORS.filter((color) => hand[color]).map((color) => card(color, hand[color]));
    const title = `${this.state.readOnly ? `${this.own.name}'s` : "Your"} hand · ${countOf(hand)}`;
    return h(
      "section.hand",
      { "aria-label": "Hand" },
      h("h2", title),
      h("div.cards", held.length ? held : h("p.quiet", "No cards")),
    );
  }

  #showDecision() {
    const { position, moves } = this.state;
    const counts = moves.filter(({ keep }) => Number.isInteger(keep));
    const keepCount = (move) => button(plural(move.keep, "ticket"), () => this.onMove(move));
    fill(
      this.decision,
      position.tunnel && this.#tunnel(),
      counts.length > 0 &&
        panel("How many were kept?", h("div.buttons", { "data-acts": true }, counts.map(keepCount))),
      position.offered_tickets?.length > 0 && this.#ticketOffer(),
    );
    this.#lightTicket(null);
  }

  #tunnel() {
    const { position, moves } = this.state;
    const { route, laid, turned_up: turnedUp, extra } = position.tunnel;
    const decline = moves.find(({ tunnel }) => tunnel === "decline");
    return panel(
      `Tunnel: ${pairWords(route)}`,
      h(
        "div.cards",
        turnedUp.map((color) => card(color)),
      ),
      h("p", `On top of ${cardWords(laid)}, it costs ${plural(extra, "more card")}.`),
      h(
        "div.options",
        paymentButtons(
          moves.filter(({ pay }) => pay),
          this.onMove,
        ),
      ),
      decline && !moves.some(({ pay }) => pay) && this.reasonLine({ tunnel: "pay" }),
      decline && button("Give it up", () => this.onMove(decline), { "data-acts": true }),
    );
  }

  #ticketOffer() {
    const { position, moves } = this.state;
    const { chosen } = this.#offer;
    return offeredTickets(this.atlas, position, {
      firstLetter: this.own.tickets.length,
      chosen,
      light: (ticket) => this.#lightTicket(ticket),
      keep: moves.some(({ keep }) => Array.isArray(keep)) && ((keep) => this.onMove({ keep })),
      toggle: (place) => {
        if (!chosen.delete(place)) chosen.add(place);
        this.#showDecision();
      },
    });
  }

  #lightTicket(pointedAt) {
    const chosen = [...this.#offer.chosen].map((place) => this.state.position.offered_tickets[place]);
    this.picture.light({ lit: pointedAt ? [...chosen, pointedAt] : chosen });
  }

  #showTickets() {
    const { tickets = [] } = this.own ?? {};
    const light = (ticket) => this.#lightTicket(ticket);
    const reveal = (ticket) => {
      light(ticket);
      this.reveal(this.stage); // On a phone the board is far above.
    };
    const scored = (ticket) =>
      this.ownStanding?.tickets.find((one) => one.completed && samePair(one.ticket, ticket))?.points;
    const open = [
      ...tickets.filter((ticket) => !scored(ticket)),
      ...(this.state.position.offered_tickets ?? []),
    ];
    fill(this.holdings, tickets.length > 0 && heldTickets(this.atlas, tickets, scored, light, reveal));
    this.picture.light({ waiting: open.flatMap((ticket) => this.atlas.lettered(ticket)) });
  }

  #chooseClaim(route) {
    const hand = this.#usersTurn() ? this.own.hand : undefined;
    return chooseClaim(this.atlas, this.state.moves, route, { hand, obstacle: (move) => this.obstacle(move) });
  }

  #clickRoute({ route }, owner) {
    const { editor } = this.state;
    if (editor) return editor.toggleRoute(route, owner && +owner);
    if (!this.#claimable().some((one) => samePair(one, route))) return this.refuse({ claim: route });
    return this.choose(() => this.#chooseClaim(route));
  }

  #clickCity(city) {
    const { moves, editor } = this.state;
    if (editor) return editor.toggleStation(city);
    if (!moves.some(({ station }) => station === city)) return this.refuse({ station: city });
    return this.choose(() => chooseStation(moves, city));
  }
}
