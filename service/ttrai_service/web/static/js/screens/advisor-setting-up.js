// A position that is set up by hand, to be played on. A change that the server refuses is not kept.

import { confirmThat } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { Problem } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { capital, plural } from "../lib/words.js";
import { seatOf } from "../parts/table.js";
import { withoutEnding } from "./advisor-following.js";
import { recordFrom } from "./loading.js";
import { readGame } from "./scribe.js";

const UNDO_LIMIT = 50;

function check(position) {
  return call("Rules/CheckPosition", { position: { json: position } });
}

export class SettingUp {
  #queue = Promise.resolve();
  #waiting = 0;

  /** Version 1 of the page stored positions unchecked. An unsound one opens all the same, to be mended. */
  static async read({ position }) {
    try {
      return await check(position);
    } catch (error) {
      if (!error.refusesInput) throw error;
      return { position, omissions: error.message.split("\n"), warnings: [], unsound: true };
    }
  }

  constructor(desk) {
    this.desk = desk;
    this.editor = new desk.game.Editor(desk.table, desk.work.position, (change) => this.#edit(change));
    fill(desk.table.footnote);
    this.editor.layOut();
  }

  arrive(checked) {
    this.checked = checked;
    this.show();
  }

  show() {
    const { table, work } = this.desk;
    const { editor, checked } = this;
    table.show({ position: checked.position, prompt: editor.prompt, editor });
    editor.show(work.position, checked);
    fill(
      table.actions,
      button("Undo", work.earlier?.length && (() => this.#undo()), { "data-acts": true }),
      button("Play on", () => this.#inTurn(() => this.#playOn()), { kind: "primary", "data-acts": true }),
    );
    this.desk.showTools(
      button("Save", () => this.#inTurn(() => saveJson("ttrai-position.json", this.desk.work.position))),
    );
  }

  /** Clicks may come faster than the server checks them, and each is taken after those before it. */
  async #inTurn(action) {
    const { element } = this.desk.table;
    element.ariaBusy = Boolean(++this.#waiting);
    const done = this.#queue
      .then(() => this.desk.work.editing && action())
      .finally(() => (element.ariaBusy = Boolean(--this.#waiting)));
    this.#queue = done.catch(() => "Whoever asked for it is told.");
    await done;
  }

  #edit(change) {
    return this.#inTurn(async () => {
      const { work } = this.desk;
      const position = change(work.position);
      const checked = await (this.checked.unsound ? SettingUp.read({ position }) : check(position));
      const earlier = [...(work.earlier ?? []), work.position].slice(-UNDO_LIMIT);
      await this.desk.keep(work, { position, earlier }, checked);
    });
  }

  #undo() {
    return this.#inTurn(() => {
      const { work } = this.desk;
      const { earlier } = work;
      return (
        earlier.length && this.desk.keep(work, { position: earlier.at(-1), earlier: earlier.slice(0, -1) })
      );
    });
  }

  async #playOn() {
    const { omissions } = this.checked;
    if (!omissions.length) return this.#begin();
    const doubts = [
      h(
        "ul.doubts",
        omissions.map((words) => h("li", capital(words))),
      ),
      h("p", "Advice is only as good as the position. Close this to fill in the rest."),
    ];
    return confirmThat("This position looks unfinished", doubts, "Play on anyway", {
      check: () => this.#begin(),
    });
  }

  /** Moves that were entered before the position was corrected are played again on it. */
  async #begin() {
    const { work } = this.desk;
    const { position, record: { history = [], final_tickets } = {}, undone = [] } = work;
    const seat = seatOf(position, position.seat);
    const keep = (reply, changes) =>
      this.desk.keep(
        work,
        { editing: false, record: reply.record, seat, assumed: this.checked.warnings, ...changes },
        reply,
      );
    const bare = await readGame(recordFrom(position), seat);
    if (!history.length) return keep(bare);
    try {
      return await keep(await readGame(recordFrom(position, history, final_tickets), seat));
    } catch (error) {
      if (!error.refusesInput) throw error;
      const taken = history.map((entry) => ({ entry: withoutEnding(entry) })).reverse();
      throw new Problem(`The moves entered do not follow from this position: ${error.message}`, {
        label: `Undo ${plural(history.length, "move")}`,
        action: () => keep(bare, { undone: [...undone, ...taken] }),
      });
    }
  }
}
