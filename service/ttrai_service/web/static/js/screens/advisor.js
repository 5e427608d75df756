// The advisor for a real table. It keeps a record or a position in this browser, and nothing on the server.

import { GAMES } from "../games.js";
import { ask } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { clearComplaint } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { recall, remember } from "../lib/storage.js";
import { verdict } from "../parts/scores.js";
import { openAdvisorStart } from "./advisor-start.js";
import { Counsel } from "./counsel.js";
import { reviewRecord } from "./review-start.js";

const UNDO_LIMIT = 50;

export async function openAdvisor(root, signal, part) {
  const work = recall("advisor");
  if (!work || part === "new") return openAdvisorStart(root, signal);
  const screen = work.record ? new FollowedGame(work) : new SetPosition(work);
  await screen.open(signal);
  return fill(root, screen.table.element);
}

class Advisor {
  constructor(work) {
    this.work = work;
    this.game = GAMES[(work.record ?? work.position).game];
  }

  async openTable(signal) {
    this.signal = signal;
    this.table = await this.game.Table.open(this.work.record ?? this.work.position, (move) =>
      this.enter(move),
    );
    this.counsel = new Counsel(this.game, this.table, () => this.show(), signal);
  }

  keep(work) {
    this.work = work;
    remember("advisor", work);
    clearComplaint();
    this.counsel.forget();
  }

  showTools(...tools) {
    fill(this.table.tools, tools, h("a.button", { href: "#/advisor/new" }, "New or load"));
  }
}

/** A game that is clicked in turn by turn. The referee replays the record after each change. */
class FollowedGame extends Advisor {
  #busy = false;

  async open(signal) {
    await this.openTable(signal);
    this.position = (await this.#replay(this.work.record, this.work.seat)).position;
    this.#arrive();
  }

  #replay(record, seat) {
    return call("Rules/ReplayRecord", { record: { json: record }, seat }, this.signal);
  }

  get #ownTurn() {
    return this.position.to_move === this.position.seat;
  }

  #arrive() {
    this.show();
    if (this.#ownTurn) this.counsel.advise(this.position);
  }

  /** Nothing is kept unless the referee accepts it. */
  async #change(makeRecord) {
    if (this.#busy) return;
    this.#busy = true;
    this.table.element.ariaBusy = true;
    try {
      const { record, position } = await this.#replay(await makeRecord(), this.work.seat);
      this.keep({ ...this.work, record });
      this.position = position;
      this.#arrive();
    } finally {
      this.#busy = false;
      this.table.element.ariaBusy = false;
    }
  }

  enter(move) {
    const { record } = this.work;
    const withEntry = (entry) => ({ ...record, history: [...record.history, entry] });
    const tableAfter = async (entry) => (await this.#replay(withEntry(entry))).table;
    return this.#change(async () =>
      withEntry(await this.game.scribe.writeEntry(this.table, this.position, move, tableAfter)),
    );
  }

  #undo() {
    const { final_tickets, history, ...record } = this.work.record;
    return this.#change(() => ({ ...record, history: history.slice(0, -1) }));
  }

  show() {
    const { position, table, counsel } = this;
    const { record, seat } = this.work;
    const over = !position.to_move;
    const moves = over || this.#ownTurn ? position.legal_moves : this.game.scribe.rivalMoves(table, position);
    const prompt = over
      ? "The game is over."
      : this.#ownTurn
        ? undefined
        : `${position.to_move}'s turn: click in what they did.`;
    table.show({ position, moves, prompt, history: position.history, ...counsel.marks });
    fill(
      table.aside,
      counsel.panels((move) => this.enter(move)),
    );
    fill(
      table.actions,
      button("Undo", record.history.length && (() => this.#undo())),
      over
        ? button("Scores", () => this.#showScores(), { kind: "primary" })
        : counsel.buttons(position, this.#ownTurn),
    );
    this.showTools(
      button("Save", () => saveJson("ttrai-table.json", record)),
      button("Review", record.history.length && (() => reviewRecord(record, { seat }))),
    );
  }

  async #showScores() {
    const { record, score } = await this.game.scribe.finish(this.table, this.position, this.work.record);
    await this.#change(() => record);
    await ask(verdict(score.winners), () => [
      this.game.scoreSheet(this.table, score, record),
      h(
        "div.buttons",
        button("Review", () => reviewRecord(record, { seat: this.work.seat }), { kind: "primary" }),
      ),
    ]);
  }
}

/** A position that is set up by hand. It may be unsound on the way, so it is checked only when it is used. */
class SetPosition extends Advisor {
  async open(signal) {
    await this.openTable(signal);
    this.editor = new this.game.Editor(this.table, (position) =>
      this.#set(position, [...this.#earlier, this.work.position]),
    );
    this.show();
  }

  get #earlier() {
    return this.work.earlier ?? [];
  }

  #set(position, earlier) {
    this.keep({ position, earlier: earlier.slice(-UNDO_LIMIT) });
    this.show();
  }

  show() {
    const { table, editor, counsel } = this;
    const { position } = this.work;
    const undo = () => this.#set(this.#earlier.at(-1), this.#earlier.slice(0, -1));
    table.show({ position: editor.open(position), prompt: editor.prompt, editor, ...counsel.marks });
    fill(table.aside, counsel.panels());
    fill(table.controls, editor.controls());
    fill(table.actions, button("Undo", this.#earlier.length && undo), counsel.buttons(position, true));
    this.showTools(button("Save", () => this.#save()));
  }

  /** A position that would not load again is not saved. */
  async #save() {
    const { position } = this.work;
    await call("Rules/ListLegalMoves", { position: { json: position } });
    saveJson("ttrai-position.json", position);
  }
}
