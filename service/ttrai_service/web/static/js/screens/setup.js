// The form that says which game is played, and by whom.

import { GAMES } from "../games.js";
import { loadAtlas } from "../board/atlas.js";
import { parsePicture } from "../board/picture.js";
import { button, field, fill, h, numberInput, select } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { listed, mapTitle, plural } from "../lib/words.js";
import { card } from "../parts/cards.js";
import { seatBadge } from "../parts/table.js";

const MAX_NAME_LENGTH = 100;
const SPARE_NAMES = ["Ada", "Brunel", "Casey", "Dora", "Elijah", "Flora", "George", "Hattie"];
const RULES = [
  ["standard", "Standard"],
  ["casual", "Casual"],
];

export class Setup {
  element = h("div.stack");
  preview = h("figure.preview");

  /** `choices` is {game, map, rules, rounds, seats: [{name, role}]}. `roles` are [role, label] pairs. */
  static async open(choices, roles, signal) {
    const { maps } = await call("Map/ListMaps", {}, signal);
    const { games } = await call("Rules/ListGames", {}, signal);
    return new Setup(choices, roles, maps, games);
  }

  constructor(choices, roles, maps, games) {
    Object.assign(this, {
      choices: { game: "board", map: "usa", rules: "standard", ...choices },
      roles,
      maps,
      games,
    });
    this.#change({});
  }

  get names() {
    return this.choices.seats.map(({ name }) => name.trim());
  }

  get ownSeat() {
    return this.choices.seats.findIndex(({ role }) => role === "you");
  }

  /** As a record or a position states them. */
  get options() {
    const { game, map, rules, rounds } = this.choices;
    return game === "board" ? { map, rules } : { rounds: rounds ?? undefined };
  }

  get #limits() {
    const { game, map } = this.choices;
    return game === "board"
      ? this.maps.find(({ name }) => name === map)
      : this.games.find(({ name }) => name === game);
  }

  #change(changes) {
    const { game, seats } = Object.assign(this.choices, changes);
    seats.splice(this.#limits.max_players);
    const addSeat = () => {
      const name = SPARE_NAMES.find((spare) => !this.names.includes(spare)) ?? "";
      this.#change({ seats: [...seats, { name, role: this.#rivalRole() }] });
    };
    fill(
      this.element,
      h(
        "fieldset.games",
        h("legend.unseen", "Game"),
        Object.keys(GAMES).map((name) => this.#gameChoice(name)),
      ),
      h("div.fields", game === "board" ? this.#boardFields() : this.#pileFields()),
      h(
        "fieldset.seats",
        h("legend", "Players, in turn order"),
        seats.map((_, seat) => this.#seatRow(seat)),
      ),
      h(
        "div.buttons",
        button("+ Add a player", seats.length < this.#limits.max_players && addSeat, { kind: "small" }),
      ),
    );
    this.#showPreview();
  }

  #rivalRole() {
    return this.choices.seats.findLast(({ role }) => role !== "you")?.role ?? this.roles[1][0];
  }

  #gameChoice(game) {
    const attributes = { type: "radio", name: "game", "data-key": game, checked: game === this.choices.game };
    return h(
      "label",
      h("input", { ...attributes, onchange: () => this.#change({ game }) }),
      h("span", h("b", GAMES[game].title), h("small", GAMES[game].blurb)),
    );
  }

  #boardFields() {
    const maps = this.maps.map(({ name }) => [name, mapTitle(name)]);
    return [
      field(
        "Map",
        select(maps, this.choices.map, (map) => this.#change({ map }), { "data-key": "map" }),
      ),
      field(
        "Rules",
        select(RULES, this.choices.rules, (rules) => this.#change({ rules }), { "data-key": "rules" }),
      ),
    ];
  }

  #pileFields() {
    const change = (rounds) => (this.choices.rounds = rounds);
    return field(
      "Rounds",
      numberInput(this.choices.rounds, 1, null, change, { placeholder: "The usual number" }),
    );
  }

  #seatRow(seat) {
    const { seats } = this.choices;
    const label = (what) => ({ "aria-label": `${what} player ${seat + 1}`, "data-key": `${what} ${seat}` });
    const swapWith = (other) =>
      this.#change({ seats: seats.with(seat, seats[other]).with(other, seats[seat]) });
    const setRole = (role) => {
      // There is one of you, so choosing another seat changes places, and each name goes with its player.
      if (role === "you" && this.ownSeat >= 0) return swapWith(this.ownSeat);
      seats[seat].role = role;
      return this.#change({});
    };
    const shift = (arrow, words, other) => {
      const move = () => {
        swapWith(other);
        this.element.querySelector(`[data-key="${words} ${other}"]`).focus();
      };
      return button(arrow, seats[other] && move, { kind: "close shift", ...label(words) });
    };
    const remove = () => this.#change({ seats: seats.toSpliced(seat, 1) });
    const oninput = ({ target }) => (seats[seat].name = target.value);
    return h(
      "div.seat-row",
      seatBadge(seat),
      h("input", {
        value: seats[seat].name,
        required: true,
        maxlength: MAX_NAME_LENGTH,
        oninput,
        ...label("Name of"),
      }),
      select(this.roles, seats[seat].role, setRole, label("Who is")),
      shift("↑", "Move up", seat - 1),
      shift("↓", "Move down", seat + 1),
      button("×", seats.length > this.#limits.min_players && remove, {
        kind: "close",
        "data-acts": true,
        ...label("Remove"),
      }),
    );
  }

  async #showPreview() {
    const { game, map } = this.choices;
    if (game === "pile") {
      const fan = ["red", "orange", "yellow", "locomotive", "green", "blue", "purple"].map((color) =>
        card(color),
      );
      const rules =
        "Play two or more cards, all the same colour or all different, and draw as many as you cover. " +
        "What is left in your hand counts against you.";
      return fill(this.preview, h("div.fan", fan), h("figcaption", h("b", "The pile game"), rules));
    }
    const atlas = await loadAtlas(map);
    if (this.choices.game !== game || this.choices.map !== map) return;
    const features = [
      `${atlas.cities.filter(({ border }) => !border).length} cities`,
      plural(atlas.tickets.length, "ticket"),
      atlas.routes.some(({ tunnel }) => tunnel) && "tunnels",
      atlas.routes.some(({ ferry_locomotives }) => ferry_locomotives) && "ferries",
      atlas.stations && "stations",
      atlas.tickets.some(({ ends }) => ends) && "tickets to other countries",
      atlas.longest_path_bonus && "a bonus for the longest path",
      atlas.globetrotter_bonus && "a bonus for the most tickets",
    ];
    const casual =
      " Casual rules: any two face-up cards may be taken, the row is never reset, and doubles stay open.";
    const plain = atlas.routes.filter(({ tunnel, ferry_locomotives }) => !tunnel && !ferry_locomotives);
    const tame = plain.some((track) => !track.locomotives_wild) ? " Locomotives are not wild on ordinary routes." : "";
    const caption = `${listed(features.filter(Boolean))}.${tame}${this.choices.rules === "casual" ? casual : ""}`;
    fill(this.preview, parsePicture(atlas.svg), h("figcaption", h("b", mapTitle(map)), caption));
  }
}
