// The board game's table. It offers only the moves that it is given, and so needs no rules.

import { button, fill, h, panel } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { plural } from "../lib/words.js";
import { card, cardButton, cardWords, COLORS, countOf } from "../parts/cards.js";
import { seatOf, Table } from "../parts/table.js";
import { joins, loadAtlas, pairWords, samePair } from "./atlas.js";
import { chooseClaim, chooseStation, paymentButtons, pickCity, pickRoute } from "./choices.js";
import { BoardPicture } from "./picture.js";
import { borrowedRoutes, heldTickets, offeredTickets } from "./tickets.js";
import { moveWords, narrate, trackWords } from "./words.js";

const FEW_TRAINS = 8;

/** Beyond `Table.show`'s, its state may have `plan` and `threats`, which are routes, and `editor`. */
export class BoardTable extends Table {
  #offer = { key: "", chosen: new Set() };
  #borrowed = { key: "", routes: [] };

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
    const { position } = this.state;
    if (position.offered_tickets?.length) return "Choose which tickets to keep.";
    if (position.tunnel) return "The tunnel costs more. Pay, or give it up.";
    return position.cards_drawn ? "Take a second card." : "Your turn: draw, or click a route.";
  }

  warningWords() {
    const { turns_left: left, to_move: mover } = this.state.position;
    if (!left || !mover) return "";
    return `Final round! ${left === 1 ? "This is the last turn of the game." : `${left} turns are left, one each.`}`;
  }

  standing(player) {
    const stats = [
      { name: "train", value: player.trains, low: player.trains <= FEW_TRAINS },
      { name: "card", value: player.hand_size },
      { name: "ticket", value: player.ticket_count },
    ];
    if (this.atlas.stations)
      stats.push({ name: "station", value: this.atlas.stations - player.stations.length });
    return { points: this.atlas.total(player.routes, "points"), pointsName: "points", stats };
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
      citiesActive: editor ? this.atlas.stations > 0 : moves.some(({ station }) => station),
    });
    fill(this.moves, editor ? [] : this.#moveButtons());
    fill(this.tray, this.#supply(), this.#hand());
    this.#showDecision();
    this.#showTickets();
    this.#findBorrowed();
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
    const claim = async () =>
      this.onMove(await chooseClaim(this.atlas, moves, await pickRoute(this.atlas, routes)));
    return [
      pass && button("Pass", () => this.onMove(pass)),
      button("Claim…", routes.length && claim),
      this.atlas.stations > 0 &&
        button("Station…", cities.length && (async () => this.#clickCity(await pickCity(cities)))),
    ];
  }

  #supply() {
    const { position, moves, marks } = this.state;
    const source = (color, label, more) => {
      const move = moves.find(({ draw }) => draw === color);
      const mark = marks.find((one) => one.move.draw === color);
      return cardButton(color, move && (() => this.onMove(move)), { "aria-label": label, mark, ...more });
    };
    const deck = (color, label, count) => source(color, label, { count, "data-key": color });
    const row = position.face_up?.map((color, slot) =>
      source(color, `Take ${color}`, { "data-key": `slot ${slot}` }),
    );
    return h(
      "section.supply",
      { "aria-label": "Cards to take", tabindex: -1 },
      h("h2", "Draw"),
      h(
        "div.cards",
        deck("deck", "Draw from the deck", position.deck_size),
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
      counts.length > 0 && panel("How many were kept?", h("div.buttons", counts.map(keepCount))),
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
      decline && button("Give it up", () => this.onMove(decline)),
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
    const { tickets = [], routes = [] } = this.own ?? {};
    const light = (ticket) => this.#lightTicket(ticket);
    const reveal = (ticket) => {
      light(ticket);
      this.stage.scrollIntoView({ block: "nearest" }); // On a phone the board is far above.
    };
    const isDone = (ticket) => joins([...routes, ...this.#borrowed.routes], ticket);
    const open = [
      ...tickets.filter((ticket) => !isDone(ticket)),
      ...(this.state.position.offered_tickets ?? []),
    ];
    fill(this.holdings, tickets.length > 0 && heldTickets(this.atlas, tickets, isDone, light, reveal));
    this.picture.light({ waiting: open.flat() });
  }

  /** Which route a station lends is the referee's to say. */
  async #findBorrowed() {
    const { position } = this.state;
    const { stations = [], tickets = [] } = this.own ?? {};
    const needed = stations.length && tickets.length;
    const key = needed
      ? JSON.stringify([stations, tickets, position.players.map(({ routes }) => routes)])
      : "";
    if (key === this.#borrowed.key) return;
    this.#borrowed.key = key;
    const routes = key ? await borrowedRoutes(position, seatOf(position, position.seat)) : [];
    if (key !== this.#borrowed.key) return;
    this.#borrowed.routes = routes;
    this.#showTickets();
  }

  async #clickRoute(track, owner, closed) {
    const { moves, editor, readOnly } = this.state;
    if (editor) return editor.toggleRoute(track.route, owner);
    if (readOnly) return;
    if (!this.#claimable().some((route) => samePair(route, track.route))) {
      throw new Problem(
        `${pairWords(track.route)} (${trackWords(track)}): ${this.#obstacle(track, owner, closed)}.`,
      );
    }
    return this.onMove(await chooseClaim(this.atlas, moves, track.route));
  }

  #obstacle(track, owner, closed) {
    const { position, moves } = this.state;
    const mover = position.players[seatOf(position, position.to_move)];
    if (owner) return `${position.players[owner].name} has claimed it`;
    if (closed) return "it is closed, since its twin is claimed";
    if (!moves.length) return "it is not your turn";
    if (position.cards_drawn || position.tunnel || mover.offer_size) return "finish the move under way first";
    if (mover.routes.some((route) => samePair(route, track.route))) return "nobody may own both tracks";
    return mover.trains < track.length ? "there are too few trains left" : "the hand lacks the cards for it";
  }

  async #clickCity(city) {
    const { moves, editor } = this.state;
    if (editor) return editor.toggleStation(city);
    if (!moves.some(({ station }) => station === city)) throw new Problem(`${city} has a station already.`);
    return this.onMove(await chooseStation(moves, city));
  }
}
