// The frame that both games are laid out in, for playing, advising and reviewing alike.

import { fill, h, panel } from "../lib/dom.js";
import { justChanged } from "../lib/haste.js";
import { Mirror } from "../lib/mirror.js";
import { clearComplaint, Problem } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { botTitle, capital } from "../lib/words.js";

const ROOMY_PLAYERS = 3;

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
  moves = h("div.buttons", { "data-acts": true });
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
  /** The server's word on points, tickets done and the like, as GetStanding gives it. */
  standing = { players: [] };
  #players = h("ol.players", { "aria-label": "Players" });
  #log = h("ol.log", { tabindex: 0, "aria-label": "Moves, the latest first" });
  #news = h("p.unseen", { "aria-live": "polite" });
  #logPanel = h("div.history", panel("Moves", this.#log));
  #statusbar = h(
    "div.statusbar",
    { tabindex: -1 },
    [this.prompt, this.moves, this.actions, this.warning],
    h("div", { "data-notices": true }),
  );
  #stamp = "";
  #obstacles = new Map();
  #standings = new Mirror("Rules/GetStanding", this.#players, (standing) => {
    this.standing = standing;
    this.#draw();
  });

  element = h(
    "div.table",
    this.#statusbar,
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
   * `moves` are those that may be clicked, for the seat `actor`, and `marks` are {move, label, kind} to point
   * out. `seats` are a hosted game's, and `notes` head the log. `prompt` replaces the game's own words.
   */
  show({ position, moves = [], history = [], marks = [], seats = [], notes = [], prompt, ...rest }) {
    this.state = { position, moves, history, marks, seats, notes, ...rest };
    const stamp = JSON.stringify([this.#bare(), history.length]);
    const changed = stamp !== this.#stamp;
    if (changed) {
      this.#stamp = stamp;
      this.#obstacles.clear();
      justChanged(this.element);
      clearComplaint();
    }
    this.element.dataset.turn = moves.length ? "yours" : "waiting";
    this.element.toggleAttribute("data-editing", Boolean(rest.editor));
    this.element.toggleAttribute("data-crowded", position.players.length > ROOMY_PLAYERS);
    say(this.prompt, prompt ?? this.promptWords());
    say(this.warning, this.warningWords());
    this.#draw();
    this.#standings.want({ position: { json: this.standingPosition(this.#bare()) } });
    if (changed && moves.length && this.decision.firstChild) this.reveal(this.decision);
  }

  /** The player whose view this is, if anyone's. */
  get own() {
    const { position } = this.state;
    return position.players[seatOf(position, position.seat)];
  }

  get ownStanding() {
    return this.standing.players[seatOf(this.state.position, this.state.position.seat)];
  }

  /** Scrolls a part into view, clear of the bar that sticks to the top of a phone's screen. */
  reveal(part) {
    document.documentElement.style.setProperty("--bar", `${this.#statusbar.offsetHeight}px`);
    part.scrollIntoView({ block: "nearest" });
  }

  /** Plays the move that some dialogs lead to, unless the table has changed behind them. */
  async choose(askForMove) {
    const stamp = this.#stamp;
    const move = await askForMove();
    if (stamp !== this.#stamp)
      throw new Problem("The table changed while you were choosing, so nothing was played.");
    return this.onMove(move);
  }

  /** Why the actor cannot do something, or "" if they can. A wish is a move that may have parts left out. */
  obstacle(wish) {
    const key = JSON.stringify(wish);
    if (!this.#obstacles.has(key)) {
      const request = { position: { json: this.#bare() }, move: { json: wish }, seat: this.state.actor };
      this.#obstacles.set(
        key,
        call("Rules/ExplainMove", request).then(({ reason }) => reason),
      );
    }
    return this.#obstacles.get(key);
  }

  /** A line that comes to say what is in the way. */
  reasonLine(wish) {
    const line = h("p.why", { role: "status" });
    this.obstacle(wish).then((reason) => (line.textContent = reason && `${capital(reason)}.`));
    return line;
  }

  /** Throws what is in the way, for a click on something that cannot be done. */
  async refuse(wish) {
    if (!Number.isInteger(this.state.actor)) return;
    if (!this.state.position.to_move) throw new Problem("The game is over.");
    const stamp = this.#stamp;
    const reason = await this.obstacle(wish);
    if (reason && stamp === this.#stamp) throw new Problem(reason);
  }

  #bare() {
    const { history, legal_moves, ...position } = this.state.position;
    return position;
  }

  #draw() {
    const { position, seats, notes } = this.state;
    const turns = this.narrate();
    fill(
      this.#players,
      position.players.map((_, seat) => this.#plate(seat, seats[seat], turns)),
    );
    const lines = [...turns, ...notes.map((text) => ({ text }))];
    const told = ({ player, text }) =>
      h("li", player && seatBadge(seatOf(position, player)), h("span", player && h("b", player), " ", text));
    fill(this.#log, lines.toReversed().map(told));
    this.#logPanel.hidden = !lines.length;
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

  #plate(seat, sitter, turns) {
    const { position } = this.state;
    const player = position.players[seat];
    const { points, pointsName, stats } = this.figures(player, this.standing.players[seat] ?? {});
    const last = turns.findLast((turn) => turn.player === player.name);
    const moving = player.name === position.to_move;
    const roles = [
      moving && "To move",
      sitter?.resigned && "Resigned",
      sitter?.bot && botTitle(sitter.bot) + (sitter.failed_bot ? ", standing in" : ""),
      sitter && player === this.own && "You",
    ];
    const stat = ({ name, value, low }) =>
      h("li", { class: low && "low" }, h("b", value ?? "?"), " ", value === 1 ? name : `${name}s`);
    return h(
      "li.plate",
      { "data-seat": seat, "aria-current": moving },
      seatBadge(seat),
      h("div.who", h("b", player.name), h("small", roles.filter(Boolean).join(" · "))),
      h("div.points", h("b", points ?? "…"), h("small", pointsName)),
      h("ul.stats", stats.map(stat)),
      last && h("p.last", last.text),
    );
  }
}

/** A screen reader repeats a live region whenever it is written to, so write only news. */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
