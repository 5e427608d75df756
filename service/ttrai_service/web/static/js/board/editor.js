// Setting up a board position by hand.

import { button, field, h, numberInput, panel, select } from "../lib/dom.js";
import { countOf, gather, spread } from "../parts/cards.js";
import { pickCards } from "../parts/pickers.js";
import { seatBadge, seatOf } from "../parts/table.js";
import { sameRoute } from "./atlas.js";
import { pickCity, pickRoute } from "./choices.js";
import { pickTickets } from "./tickets.js";

const ALL_CARDS = 110;
const ROW_SIZE = 5;
const STAGES = [
  [0, "Starting a turn"],
  [1, "One card taken"],
];

export class BoardEditor {
  prompt = "Choose a player, then click their routes.";
  #brush = 0;

  static blank(names, seat, options) {
    const player = (name, place) => ({
      name,
      routes: [],
      stations: [],
      ...(place === seat && { hand: {}, tickets: [] }),
    });
    const turn = { seat: names[seat], to_move: names[seat] };
    return { game: "board", ...options, ...turn, players: names.map(player), face_up: [] };
  }

  /** `save` takes each changed position. */
  constructor(table, save) {
    Object.assign(this, { atlas: table.atlas, save });
  }

  /** Takes the position to edit, and gives it with the counts that a table shows. */
  open(position) {
    this.position = position;
    const counted = (player) => ({
      ...player,
      trains: this.atlas.trains - this.atlas.total(player.routes, "length"),
      hand_size: player.hand ? countOf(player.hand) : player.hand_size,
      ticket_count: player.tickets?.length ?? player.ticket_count,
    });
    return { ...position, players: position.players.map(counted) };
  }

  /** A loaded position states counts that a change would make wrong, so those are left to be worked out. */
  #edit(change) {
    const { game, map, rules, seat, to_move, face_up, cards_drawn, offered_tickets, players } =
      structuredClone(this.position);
    const edited = { game, map, rules, seat, to_move, face_up, cards_drawn, offered_tickets };
    edited.players = players.map(({ name, routes, stations, hand, tickets, hand_size, ticket_count }) =>
      name === seat
        ? { name, routes, stations, hand, tickets }
        : { name, routes, stations, hand_size, ticket_count },
    );
    change(edited, edited.players[seatOf(edited, seat)]);
    return this.save(edited);
  }

  toggleRoute(route, owner) {
    return this.#edit(({ players }) => {
      const { routes } = players[owner ?? this.#brush];
      if (owner === undefined) routes.push(route);
      else
        routes.splice(
          routes.findIndex((one) => sameRoute(one, route)),
          1,
        );
    });
  }

  toggleStation(city) {
    return this.#edit(({ players }) => {
      const owner = players.find(({ stations }) => stations.includes(city));
      if (owner) owner.stations = owner.stations.filter((one) => one !== city);
      else players[this.#brush].stations.push(city);
    });
  }

  controls() {
    const { players, cards_drawn: drawn = 0 } = this.position;
    const setStage = (stage) => this.#edit((position) => (position.cards_drawn = +stage));
    return panel(
      "Position",
      h("div.buttons", this.#ownButtons()),
      field("Your turn", select(STAGES, drawn, setStage, { "data-key": "stage" })),
      h(
        "fieldset.brushes",
        h("legend", "Place pieces for"),
        players.map((_, seat) => this.#playerRow(seat)),
      ),
      h("div.buttons", this.#listButtons()),
    );
  }

  #ownButtons() {
    const { position, atlas } = this;
    const { hand, tickets } = position.players[seatOf(position, position.seat)];
    const editing = (label, pick, put) => {
      const action = async () => {
        const picked = await pick();
        await this.#edit((edited, own) => put(picked, edited, own));
      };
      return button(label, action, { kind: "small" });
    };
    const { deal, long } = atlas.opening_deal;
    const largestOffer = Math.max(deal + long, atlas.later_deal.deal);
    return [
      editing(
        "Hand…",
        () => pickCards("Your hand", 0, ALL_CARDS, spread(hand)),
        (cards, _, own) => (own.hand = gather(cards)),
      ),
      editing(
        "Row…",
        () => pickCards("The face-up cards", 0, ROW_SIZE, position.face_up),
        (row, edited) => (edited.face_up = row),
      ),
      editing(
        "Tickets…",
        () => pickTickets("Your tickets", atlas.tickets, 0, Infinity, tickets),
        (held, _, own) => (own.tickets = held),
      ),
      editing(
        "Offer…",
        () => pickTickets("Tickets on offer", atlas.tickets, 0, largestOffer, position.offered_tickets),
        (offer, edited) => (edited.offered_tickets = offer),
      ),
    ];
  }

  /** The same as clicking the board, for the keyboard. */
  #listButtons() {
    const { atlas, position } = this;
    const route = async () => {
      const picked = await pickRoute(
        atlas,
        atlas.routes.map((track) => track.route),
        "Add or remove a route",
      );
      const owned = position.players[this.#brush].routes.some((one) => sameRoute(one, picked));
      await this.toggleRoute(picked, owned ? this.#brush : undefined);
    };
    const station = async () =>
      this.toggleStation(
        await pickCity(
          atlas.cities.map(({ name }) => name),
          "Add or remove a station",
        ),
      );
    return [
      button("Route…", route, { kind: "small" }),
      atlas.stations > 0 && button("Station…", station, { kind: "small" }),
    ];
  }

  #playerRow(seat) {
    const player = this.position.players[seat];
    const count = (label, key, most) => {
      const set = (value) => this.#edit(({ players }) => (players[seat][key] = value));
      const names = {
        "aria-label": `${label} of ${player.name}`,
        "data-key": `${key} ${seat}`,
        placeholder: "?",
      };
      return field(label, numberInput(player[key], 0, most, set, names));
    };
    const radio = {
      type: "radio",
      name: "brush",
      checked: seat === this.#brush,
      "data-key": `brush ${seat}`,
    };
    return [
      h(
        "label",
        h("input", { ...radio, onchange: () => (this.#brush = seat) }),
        seatBadge(seat),
        h("b", player.name),
      ),
      player.name !== this.position.seat &&
        h(
          "div.fields",
          count("Cards", "hand_size", ALL_CARDS),
          count("Tickets", "ticket_count", this.atlas.tickets.length),
        ),
    ];
  }
}
