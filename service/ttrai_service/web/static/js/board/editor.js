// Setting up a board position by hand. The server says whether each change could be.

import { button, field, fill, h, panel } from "../lib/dom.js";
import { plural } from "../lib/words.js";
import { gather, spread } from "../parts/cards.js";
import { Editor } from "../parts/editor.js";
import { pickCards } from "../parts/pickers.js";
import { seatBadge, seatOf } from "../parts/table.js";
import { sameRoute } from "./atlas.js";
import { pickCity, pickRoute } from "./choices.js";
import { pickTickets } from "./tickets.js";

const STAGES = [
  [0, "Starting the turn"],
  [1, "One card taken"],
];

const ownPlayer = (position) => position.players[seatOf(position, position.seat)];
const holds = (player, route) => player.routes.some((one) => sameRoute(one, route));

export class BoardEditor extends Editor {
  prompt = "Choose a player, then click their routes.";
  #brush = 0;
  #trains = [];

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

  /** A loaded position states counts that a change would make wrong, so those are left to be worked out. */
  editable({ game, map, rules, seat, to_move, face_up, cards_drawn, offered_tickets, players }) {
    const player = ({ name, routes, stations, hand, tickets, hand_size, ticket_count }) =>
      name === seat
        ? { name, routes, stations, hand, tickets }
        : { name, routes, stations, hand_size, ticket_count };
    return {
      game,
      map,
      rules,
      seat,
      to_move,
      face_up,
      cards_drawn,
      offered_tickets,
      players: players.map(player),
    };
  }

  layOut() {
    const { players } = this.position;
    this.#brush = seatOf(this.position, this.position.seat);
    this.#trains = players.map(() => h("small"));
    fill(
      this.table.controls,
      panel(
        "Routes of",
        h(
          "div.brushes",
          { role: "group", "aria-label": "Whose routes a click places" },
          players.map((_, seat) => this.#playerRow(seat)),
        ),
        h("div.buttons", this.#listButtons()),
      ),
    );
    const stage = this.choice(
      STAGES,
      (position) => position.cards_drawn ?? 0,
      (position, drawn) => (position.cards_drawn = +drawn),
    );
    fill(
      this.table.aside,
      panel(
        "Cards",
        h("div.fields", this.#ownButtons()),
        this.moverField(),
        field("How far", stage),
        this.toDo,
      ),
    );
  }

  show(position, checked) {
    super.show(position, checked);
    checked.position.players.forEach(({ trains }, seat) => {
      this.#trains[seat].textContent = trains === undefined ? "" : plural(trains, "train");
    });
  }

  /** `owner` is the seat that the board shows on the track. The board may be a few clicks behind. */
  toggleRoute(route, owner) {
    const brush = this.#brush;
    return this.edit(({ players }) => {
      const holder = owner ?? (this.unsound ? players.findLastIndex((player) => holds(player, route)) : -1);
      if (holder < 0) {
        if (!holds(players[brush], route)) players[brush].routes.push(route);
      } else if (holds(players[holder], route)) {
        const { routes } = players[holder];
        routes.splice(
          routes.findIndex((one) => sameRoute(one, route)),
          1,
        );
      }
    });
  }

  toggleStation(city) {
    const brush = this.#brush;
    return this.edit(({ players }) => {
      const owner = players.find(({ stations }) => stations.includes(city));
      if (owner) owner.stations = owner.stations.filter((one) => one !== city);
      else players[brush].stations.push(city);
    });
  }

  #ownButtons() {
    const { atlas } = this.table;
    const every = atlas.tickets.map(({ ticket }) => ticket);
    const terms = (start, put) => ({ start, check: (picked) => this.edit((edited) => put(edited, picked)) });
    const pickHand = () =>
      pickCards(
        "Your hand",
        terms(
          spread(ownPlayer(this.position).hand),
          (edited, cards) => (ownPlayer(edited).hand = gather(cards)),
        ),
      );
    const pickRow = () =>
      pickCards(
        "The face-up cards",
        terms(this.position.face_up, (edited, row) => (edited.face_up = row)),
      );
    const pickHeld = () =>
      pickTickets(
        "Your tickets",
        atlas,
        every,
        terms(ownPlayer(this.position).tickets, (edited, held) => (ownPlayer(edited).tickets = held)),
      );
    const pickOffer = () =>
      pickTickets(
        "Tickets that you are choosing from",
        atlas,
        every,
        terms(this.position.offered_tickets, (edited, offer) => (edited.offered_tickets = offer)),
      );
    return [
      button("Hand…", pickHand),
      button("Row…", pickRow),
      button("Tickets…", pickHeld),
      button("Offer…", pickOffer),
    ];
  }

  /** The same as clicking the board, for the keyboard and for small screens. */
  #listButtons() {
    const { atlas } = this.table;
    const route = async () => {
      const every = atlas.routes.map((track) => track.route);
      const picked = await pickRoute(atlas, every, "Add or remove a route");
      await this.toggleRoute(
        picked,
        holds(this.position.players[this.#brush], picked) ? this.#brush : undefined,
      );
    };
    const station = async () => {
      const every = atlas.cities.map(({ name }) => name);
      await this.toggleStation(await pickCity(every, "Add or remove a station"));
    };
    return [
      button("Route…", route, { kind: "small" }),
      atlas.stations > 0 && button("Station…", station, { kind: "small" }),
    ];
  }

  #playerRow(seat) {
    const { name } = this.position.players[seat];
    const count = (label, key) =>
      field(
        label,
        this.count(`${label} of ${name}`, ({ players }) => players[seat], key),
      );
    const radio = {
      type: "radio",
      name: "brush",
      checked: seat === this.#brush,
      "aria-label": `Routes of ${name}`,
    };
    return h(
      "div",
      h(
        "label",
        h("input", { ...radio, onchange: () => (this.#brush = seat) }),
        seatBadge(seat),
        h("b", name),
        this.#trains[seat],
      ),
      name !== this.position.seat &&
        h("div.fields", count("Cards", "hand_size"), count("Tickets", "ticket_count")),
    );
  }
}
