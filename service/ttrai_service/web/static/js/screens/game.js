// Playing or watching a hosted game. The server holds it all, so a reload only has to ask again.

import { GAMES } from "../games.js";
import { ask, confirmThat } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { clearComplaint } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { listed } from "../lib/words.js";
import { adviceMarks, advicePanel } from "../parts/advice.js";
import { verdict } from "../parts/scores.js";
import { gameAddress } from "./lobby.js";
import { friendSeats, invite } from "./seats.js";
import { watchGame } from "./watching.js";

const HINT_BUDGET = { time_ms: 600 };

export async function openGame(root, signal, id, token) {
  const screen = new GameScreen({ game_id: id, token }, signal);
  await screen.open(root);
}

class GameScreen {
  #history = [];
  #hint = null;
  #sending = false;
  #connected = true;

  constructor(access, signal) {
    Object.assign(this, { access, signal });
  }

  async open(root) {
    const { view } = await call("Host/GetGame", this.access, this.signal);
    this.table = await GAMES[view.game].Table.open(view.position, (move) => this.#play(move));
    this.signal.throwIfAborted();
    this.#take(view);
    this.#save();
    fill(root, this.table.element);
    if (view.version === 0 && friendSeats(view).length) invite(view);
    this.#watch();
  }

  async #watch() {
    const onNews = (events, view) => {
      if (this.#connected && !events.length) return; // A heartbeat.
      this.#history.push(...events.flatMap(({ played }) => played ?? []));
      this.#connected = true;
      this.#take(view);
    };
    const onLost = () => {
      this.#connected = false;
      this.#show();
    };
    await watchGame(this.access, onNews, onLost, this.signal);
    this.signal.throwIfAborted();
    this.#save();
    await this.#showScores();
  }

  #save() {
    const { game_id: id, game, seats, over, position } = this.view;
    const token = savedGame(id)?.token ?? this.access.token;
    const map = typeof position.map === "string" ? position.map : undefined;
    saveGame({ id, token, game, map, names: seats.map(({ name }) => name), over, seen: Date.now() });
  }

  /** Views come from two calls, and may cross. */
  #take(view) {
    if (view.version < this.view?.version) return this.#show();
    this.view = view;
    if (!view.movers.includes(view.seat)) this.#hint = null;
    return this.#show();
  }

  #show() {
    if (this.signal.aborted) return;
    const { view, table } = this;
    const moves =
      this.#sending || view.over || view.seats[view.seat]?.bot ? [] : (view.position.legal_moves ?? []);
    if (this.#hint?.decision !== this.#decision()) this.#hint = null;
    table.show({
      position: view.over ? { ...view.position, to_move: null } : view.position,
      seats: view.seats,
      history: this.#history,
      moves,
      marks: adviceMarks(this.#hint?.suggestions),
      prompt: this.#prompt(moves),
    });
    fill(table.aside, this.#hint && advicePanel("Hint", table, this.#hint, (move) => this.#play(move)));
    fill(
      table.actions,
      view.over
        ? this.#endButtons()
        : this.#seated && button("Hint", moves.length && (() => this.#askHint()), { kind: "primary" }),
    );
    const mayResign = this.#seated && !view.over && !view.seats[view.seat].resigned;
    fill(
      table.tools,
      button("Invite", () => invite(this.view)),
      mayResign && button("Resign", () => this.#resign()),
    );
    table.element.dataset.version = view.version;
    document.title = moves.length ? "Your turn · ttrai" : "ttrai";
  }

  get #seated() {
    return Number.isInteger(this.view.seat);
  }

  /** It changes with each of the seat's own moves, whichever tab made it. */
  #decision() {
    return this.view.position.history?.findLastIndex(({ player }) => player === this.view.position.seat);
  }

  #names(seats) {
    return seats.map((seat) => this.view.seats[seat].name);
  }

  #prompt(moves) {
    const { over, winners, movers } = this.view;
    if (!this.#connected) return "The connection is lost. Nothing else is: trying again…";
    if (over) return `Game over: ${verdict(this.#names(winners))}.`;
    if (this.#sending) return "Sending your move…";
    return moves.length ? undefined : `Waiting for ${listed(this.#names(movers))}…`;
  }

  async #play(move) {
    if (this.#sending) return;
    clearComplaint();
    this.#sending = true;
    this.#show();
    let { view } = this;
    try {
      ({ view } = await call("Host/SubmitMove", {
        ...this.access,
        move: { json: move },
        version: view.version,
      }));
    } finally {
      this.#sending = false;
      this.#take(view);
    }
  }

  async #askHint() {
    const hint = (this.#hint = { decision: this.#decision() });
    this.#show();
    try {
      Object.assign(hint, await call("Host/GetHint", { ...this.access, budget: HINT_BUDGET }, this.signal));
    } catch (error) {
      if (this.#hint !== hint) return; // The move has been made meanwhile.
      this.#hint = null;
      throw error;
    } finally {
      this.#show();
    }
    this.table.aside.scrollIntoView({ block: "nearest" });
  }

  async #resign() {
    await confirmThat(
      "Resign?",
      "You can no longer win. If others play on, a bot takes your seat.",
      "Resign",
    );
    this.#take((await call("Host/Resign", this.access)).view);
  }

  #reviewLink() {
    return h(
      "a.button.primary",
      { href: gameAddress("review", this.access.game_id, this.access.token) },
      "Review",
    );
  }

  #endButtons() {
    return [button("Scores", () => this.#showScores()), this.#reviewLink()];
  }

  async #showScores() {
    const { game, score, winners, seats } = this.view;
    const { record } = await call("Host/GetRecord", this.access, this.signal);
    const resigned = seats.filter((seat) => seat.resigned).map(({ name }) => name);
    await ask(verdict(this.#names(winners)), () => [
      resigned.length > 0 && h("p", `${listed(resigned)} resigned.`),
      GAMES[game].scoreSheet(this.table, { ...score, winners: this.#names(winners) }, record),
      h(
        "div.buttons",
        button("Save the record", () => saveJson("ttrai-game.json", record)),
        h("a.button", { href: "#/" }, "New game"),
        this.#reviewLink(),
      ),
    ]);
  }
}
