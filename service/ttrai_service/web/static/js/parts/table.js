// The frame that both games are laid out in, for playing, advising and reviewing alike.

import { fill, h, panel } from "../lib/dom.js";
import { botTitle } from "../lib/words.js";

export function seatBadge(seat) {
  return h("span.seat", { "data-seat": seat, title: `Seat ${seat + 1}` }, seat + 1);
}

export function seatOf(position, name) {
  return position.players.findIndex((player) => player.name === name);
}

/**
 * A game's table fills `stage`, `tray`, `decision`, `moves` and `holdings`, and says how to word things.
 * The screen fills `actions`, `aside`, `controls`, `footnote`, `below` and `tools`.
 */
export class Table {
  prompt = h("p.prompt", { role: "status" });
  warning = h("p.warning", { role: "status" });
  moves = h("div.buttons");
  actions = h("div.buttons");
  stage = h("div.stage");
  below = h("div.below");
  tray = h("div.tray");
  decision = h("div.decision");
  aside = h("div.aside");
  holdings = h("div.holdings");
  controls = h("div.controls");
  footnote = h("div.footnote");
  tools = h("div.tools.buttons");
  #players = h("ol.players", { "aria-label": "Players" });
  #log = h("ol.log", { tabindex: 0, "aria-label": "Moves, the latest first" });
  #news = h("p.unseen", { "aria-live": "polite" });
  #logPanel = h("div.history", panel("Moves", this.#log));

  element = h(
    "div.table",
    h("div.statusbar", { tabindex: -1 }, this.prompt, this.moves, this.actions, this.warning),
    this.stage,
    this.below,
    this.tray,
    h("div.column.right", { tabindex: -1 }, this.decision, this.aside, this.holdings, this.footnote),
    h("div.column.left", this.#players, this.controls, this.#logPanel, this.tools),
    this.#news,
  );

  constructor(onMove) {
    this.onMove = onMove;
  }

  /**
   * `moves` are those that may be clicked, and `marks` are {move, label, kind} to point out.
   * `seats` are a hosted game's. `prompt` replaces the game's own words for what to do now.
   */
  show({ position, moves = [], history = [], marks = [], seats = [], prompt, ...rest }) {
    this.state = { position, moves, history, marks, ...rest };
    this.element.dataset.turn = moves.length ? "yours" : "waiting";
    this.element.toggleAttribute("data-editing", Boolean(rest.editor));
    say(this.prompt, prompt ?? this.promptWords());
    say(this.warning, this.warningWords());

    const turns = this.narrate();
    fill(
      this.#players,
      position.players.map((_, seat) => this.#plate(seat, seats[seat], turns)),
    );
    const told = ({ player, text }) =>
      h("li", player && seatBadge(seatOf(position, player)), h("span", player && h("b", player), " ", text));
    fill(this.#log, turns.toReversed().map(told));
    this.#logPanel.hidden = !turns.length;
    const sinceOwn = turns.slice(turns.findLastIndex(({ player }) => player === position.seat) + 1);
    say(
      this.#news,
      sinceOwn
        .slice(-position.players.length)
        .map(({ player = "", text }) => `${player} ${text}`)
        .join(". "),
    );
    this.render();
  }

  /** The player whose view this is, if anyone's. */
  get own() {
    const { position } = this.state;
    return position.players[seatOf(position, position.seat)];
  }

  #plate(seat, sitter, turns) {
    const { position } = this.state;
    const player = position.players[seat];
    const { points, pointsName, stats } = this.standing(player);
    const last = turns.findLast((turn) => turn.player === player.name);
    const moving = player.name === position.to_move;
    const roles = [moving && "To move", sitter?.resigned && "Resigned", sitter?.bot && botTitle(sitter.bot)];
    if (sitter && player === this.own) roles.push("You");
    const stat = ({ name, value, low }) =>
      h("li", { class: low && "low" }, h("b", value ?? "?"), " ", value === 1 ? name : `${name}s`);
    return h(
      "li.plate",
      { "data-seat": seat, "aria-current": moving },
      seatBadge(seat),
      h("div.who", h("b", player.name), h("small", roles.filter(Boolean).join(" · "))),
      h("div.points", h("b", points), h("small", pointsName)),
      h("ul.stats", stats.map(stat)),
      last && h("p.last", last.text),
    );
  }
}

/** A screen reader repeats a live region whenever it is written to, so write only news. */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
