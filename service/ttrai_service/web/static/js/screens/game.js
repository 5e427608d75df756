// Playing or watching a hosted game. The server holds it all, so a reload only has to ask again.

import { GAMES } from "../games.js";
import { useGameToken } from "../lib/access.js";
import { confirmThat } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { call } from "../lib/service.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { listed } from "../lib/words.js";
import { adviceMarks, advicePanel } from "../parts/advice.js";
import { verdict } from "../parts/scores.js";
import { address } from "./addresses.js";
import { Pace } from "./pace.js";
import { showScores } from "./scores.js";
import { friendSeats, invite } from "./seats.js";
import { Watcher } from "./watching.js";

const HINT_BUDGET = { time_ms: 600 };
const REPLY_GRACE_MS = 1000;

export async function openGame(root, signal, id, token) {
  useGameToken(id, token ?? savedGame(id)?.owner, signal);
  const screen = new GameScreen({ game_id: id, token }, signal);
  await screen.open(root);
}

class GameScreen {
  #events = [];
  #hint = null;
  #sending = null;
  /** In a game of bots, `view` follows `#latest` at this pace. Otherwise they are the same. */
  #pace = null;
  #latest = null;

  constructor(access, signal) {
    Object.assign(this, { access, signal, watcher: new Watcher(access, signal) });
  }

  async open(root) {
    const { game_id: id } = this.access;
    const { view } = await call("Host/GetGame", this.access, this.signal);
    this.table = await GAMES[view.game].Table.open(view.position, (move) => this.#play(move));
    this.view = this.#latest = view;
    const { watched = 0, inviting, over: seenToEnd } = savedGame(id) ?? {};
    if (!this.#seated && view.seats.every(({ bot }) => bot) && !seenToEnd) {
      this.view = await this.#viewAt(Math.min(watched, view.version));
      this.#pace = new Pace(
        () => this.#step(),
        () => this.#skip(),
        this.signal,
      );
    }
    this.signal.throwIfAborted();
    this.#show();
    this.#save();
    fill(root, this.table.element);
    if (inviting && friendSeats(view).length) invite(view);
    this.#watch();
  }

  async #watch() {
    await this.watcher.run((events, view) => {
      this.#events.push(...events);
      this.#take(view);
    });
    if (!this.#pace) await this.#finish();
  }

  async #finish() {
    this.#save();
    await this.#showScores();
  }

  #save() {
    const { game_id: id, game, seats, over, position, version } = this.view;
    const token = savedGame(id)?.token ?? this.access.token;
    const map = typeof position.map === "string" ? position.map : undefined;
    const names = seats.map(({ name }) => name);
    saveGame({ id, token, game, map, names, over, watched: version, inviting: false, seen: Date.now() });
  }

  /** Views come from two calls, and may cross. */
  #take(view) {
    if (view.version >= this.#latest.version) this.#latest = view;
    // Once a person has a seat back, the game goes at their pace.
    if (this.#pace && !this.#latest.seats.every(({ bot }) => bot)) this.#stopPacing();
    if (!this.#pace) this.view = this.#latest;
    if (this.#sending && (this.view.over || this.#sending.decision !== this.#decision())) this.#stopSending();
    this.#show();
  }

  async #viewAt(version) {
    if (version === this.#latest.version) return this.#latest;
    return (await call("Host/GetGame", { ...this.access, version }, this.signal)).view;
  }

  async #step() {
    const from = this.view;
    const next = await this.#viewAt(Math.min(from.version + 1, this.#latest.version));
    if (!this.#pace || this.view !== from) return;
    this.view = next;
    if (next.over) this.#stopPacing();
    this.#show();
    if (next.over) await this.#finish();
    else this.#save();
  }

  async #skip() {
    this.#stopPacing();
    this.#take(this.#latest);
    if (this.view.over) await this.#finish();
  }

  #stopPacing() {
    this.#pace?.stop();
    this.#pace = null;
  }

  #show() {
    if (this.signal.aborted) return;
    const { view, table } = this;
    const idle = this.#sending || view.over || view.seats[view.seat]?.bot;
    const moves = idle ? [] : (view.position.legal_moves ?? []);
    if (this.#hint?.decision !== this.#decision() || !view.movers.includes(view.seat)) this.#hint = null;
    const events = this.#events.slice(0, view.version);
    const standIn = ({ name, bot, failed_bot: failed }) =>
      failed ? `${name}'s bot, ${failed}, failed, so ${bot} plays on in its place.` : [];
    table.show({
      position: view.over ? { ...view.position, to_move: null } : view.position,
      seats: view.seats,
      history: view.position.history ?? events.flatMap(({ played }) => played ?? []),
      notes: view.seats.flatMap(standIn),
      moves,
      actor: view.seat,
      marks: adviceMarks(this.#hint?.suggestions),
      prompt: this.#prompt(moves),
    });
    fill(table.aside, this.#hint && advicePanel("Hint", table, this.#hint, (move) => this.#play(move)));
    if (!this.#pace || !table.actions.contains(this.#pace.element)) fill(table.actions, this.#actions(moves));
    const mayResign = this.#seated && !view.over && !view.seats[view.seat].resigned;
    fill(
      table.tools,
      button("Invite", () => invite(this.#latest)),
      mayResign && button("Resign", () => this.#resign()),
    );
    table.element.dataset.version = view.version;
    document.title = moves.length ? "Your turn · ttrai" : "ttrai";
  }

  #actions(moves) {
    if (this.#pace) return this.#pace.element;
    if (this.view.over)
      return [button("Scores", () => this.#showScores(), { "data-acts": true }), this.#reviewLink()];
    return this.#seated && button("Hint", moves.length && (() => this.#askHint()), { kind: "primary" });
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
    const { over, winners, movers, seats, seat } = this.view;
    if (over) return `Game over: ${verdict(this.#names(winners))}.`;
    if (this.#sending) return "Sending your move…";
    if (this.#pace) return `${listed(this.#names(movers))} to move`;
    if (seats[seat]?.bot) return "A bot is playing your seat.";
    return moves.length ? undefined : `Waiting for ${listed(this.#names(movers))}…`;
  }

  /** The same move and version are never played twice, so it is sent until either call says that it arrived. */
  async #play(move) {
    if (this.#sending) return;
    const request = { ...this.access, move: { json: move }, version: this.view.version };
    const sending = (this.#sending = { decision: this.#decision(), stop: new AbortController() });
    this.#show();
    let { view } = this;
    try {
      ({ view } = await call(
        "Host/SubmitMove",
        request,
        AbortSignal.any([this.signal, sending.stop.signal]),
      ));
      this.watcher.expect(view.version);
    } catch (error) {
      if (error.reason === "STALE_MOVE") ({ view } = await call("Host/GetGame", this.access, this.signal));
      throw error;
    } finally {
      if (this.#sending === sending) this.#sending = null;
      this.#take(view);
    }
  }

  /** The stream has shown the move. Its own reply is usually just behind, and is given a moment to come. */
  #stopSending() {
    const { stop } = this.#sending;
    this.#sending = null;
    setTimeout(() => stop.abort(), REPLY_GRACE_MS);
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
    if (this.#hint === hint) this.table.reveal(this.table.aside);
  }

  async #resign() {
    await confirmThat(
      "Resign?",
      "You can no longer win. If others play on, a bot takes your seat.",
      "Resign",
    );
    const { view } = await call("Host/Resign", this.access, this.signal);
    this.watcher.expect(view.version);
    this.#take(view);
  }

  #reviewLink() {
    return h(
      "a.button.primary",
      { href: address("review", this.access.game_id, this.access.token) },
      "Review",
    );
  }

  async #showScores() {
    const { score, winners, seats } = this.view;
    const { record } = await call("Host/GetRecord", this.access, this.signal);
    const resigned = seats.filter((seat) => seat.resigned).map(({ name }) => name);
    await showScores(this.table, record, { ...score, winners: this.#names(winners), resigned }, () => [
      button("Save the record", () => saveJson("ttrai-game.json", record)),
      h("a.button", { href: "#/" }, "New game"),
      this.#reviewLink(),
    ]);
  }
}
