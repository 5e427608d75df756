// A game that is clicked in turn by turn. The referee replays the record after each change.

import { askWhich } from "../lib/dialog.js";
import { button, fill } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { seatOf } from "../parts/table.js";
import { openTable, reviewRecord } from "./addresses.js";
import { showScores } from "./scores.js";
import { readGame, writeStep } from "./scribe.js";

export class Following {
  static read({ record, seat }) {
    return readGame(record, seat);
  }

  constructor(desk) {
    this.desk = desk;
  }

  arrive(reply) {
    this.reply = reply;
    this.show();
    if (this.#ownTurn) this.desk.counsel.advise(reply.position);
  }

  get #ownTurn() {
    return this.reply.position.to_move === this.reply.position.seat;
  }

  enter(move) {
    return this.#write({ move: { json: move } }, { undone: [] });
  }

  #write(step, changes) {
    return this.#change(({ id, record, seat }) => {
      const scope = JSON.stringify([id, record.history.length, step]);
      return [writeStep(record, seat, step, scope), changes];
    });
  }

  /** `make(work)` gives the server's coming reply, and other changes. Nothing is kept that it refuses. */
  async #change(make) {
    const { work, table } = this.desk;
    if (table.element.ariaBusy === "true") return;
    table.element.ariaBusy = true;
    try {
      const [coming, changes] = make(work);
      const reply = await coming;
      await this.desk.keep(work, { ...changes, record: reply.record }, reply);
    } finally {
      table.element.ariaBusy = false;
    }
  }

  #undo() {
    return this.#change(({ record, seat, undone = [] }) => {
      const { history, final_tickets } = record;
      const earlier = {
        ...record,
        final_tickets: undefined,
        history: history.slice(0, -1).map(withoutEnding),
      };
      const taken = { entry: history.at(-1), ending: final_tickets && { final_tickets, history } };
      return [readGame(earlier, seat), { undone: [...undone, taken] }];
    });
  }

  #redo() {
    return this.#change(({ record, seat, undone }) => {
      const { entry, ending } = undone.at(-1);
      const later = { ...record, history: [...record.history, withoutEnding(entry)], ...ending };
      return [readGame(later, seat), { undone: undone.slice(0, -1) }];
    });
  }

  show() {
    const { table, counsel, work } = this.desk;
    const { record, undone = [], assumed = [] } = work;
    const { position, possible_moves: moves, warnings } = this.reply;
    const over = !position.to_move;
    table.show({
      position,
      moves,
      actor: over ? work.seat : seatOf(position, position.to_move),
      prompt: over ? "The game is over." : undefined,
      history: position.history,
      ...counsel.marks,
    });
    counsel.showPanels((move) => this.enter(move), [...warnings, ...assumed]);
    const acts = { "data-acts": true };
    fill(
      table.actions,
      record.start && !record.history.length
        ? button("Edit", () => this.#editStart(), acts)
        : button("Undo", record.history.length && (() => this.#undo()), acts),
      undone.length > 0 && button("Redo", () => this.#redo(), acts),
      over
        ? button("Scores", () => this.#showScores(), { kind: "primary", ...acts })
        : counsel.buttons(position, this.#ownTurn),
    );
    this.desk.showTools(
      button("Correct…", () => this.#correct()),
      button("Save", () => saveJson("ttrai-table.json", record)),
      button("Review", record.history.length && (() => this.#review())),
    );
  }

  #review() {
    const { record, seat } = this.desk.work;
    reviewRecord(record, { seat });
  }

  async #correct() {
    const { record } = this.desk.work;
    const { history, ...position } = this.reply.position;
    const kept = "The moves are kept";
    const choices = [
      record.start
        ? ["The starting position", () => this.#editStart(), kept]
        : ["The deal", () => this.#write({ deal: true }), kept],
      record.final_tickets && ["The final tickets", () => this.#showScores(true)],
      position.to_move && [
        "The table as it is now",
        () => openTable({ position, editing: true }),
        "As a new table",
      ],
    ];
    const correct = await askWhich("What needs correcting?", choices.filter(Boolean));
    await correct();
  }

  #editStart() {
    const { work } = this.desk;
    const { game, map, rules, start } = work.record;
    return this.desk.keep(work, { editing: true, position: work.position ?? { game, map, rules, ...start } });
  }

  async #showScores(correcting = false) {
    if (correcting || !this.reply.score) await this.#write({ ending: true });
    const { record, score } = this.reply;
    if (!score) return;
    const again = await showScores(this.desk.table, record, score, (leave) => [
      record.final_tickets && button("Correct the tickets", () => leave(true)),
      button("Review", () => this.#review(), { kind: "primary" }),
    ]);
    if (again) await this.#showScores(true);
  }
}

/** An entry without what the final tickets added to it. */
export function withoutEnding({ among, ...entry }) {
  return entry;
}
