// The advice that the advisor has for the position in front of it.

import { button, fill } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { adviceMarks, advicePanel } from "../parts/advice.js";

const MOVES_COMPARED = 3;

export class Counsel {
  #requests = new AbortController();
  #advice = null;
  #outlook = null;

  /** `onChange` is called when there is something new to show. */
  constructor(game, table, onChange, signal) {
    Object.assign(this, { game, table, onChange });
    signal.addEventListener("abort", () => this.forget());
  }

  /** The position has changed, so any search of the old one is called off. */
  forget() {
    this.#requests.abort();
    this.#requests = new AbortController();
    this.#advice = this.#outlook = null;
  }

  async advise(position) {
    const { signal } = this.#requests;
    this.#advice = {};
    this.onChange();
    try {
      const request = { position: { json: position }, top: MOVES_COMPARED };
      const { moves, warnings } = await call("Analysis/Advise", request, signal);
      this.#advice = { suggestions: moves, warnings };
    } catch (error) {
      if (!signal.aborted) this.#advice = null;
      throw error;
    } finally {
      if (!signal.aborted) this.onChange();
    }
  }

  /** For `Table.show`. */
  get marks() {
    return { marks: adviceMarks(this.#advice?.suggestions), ...this.#outlook?.marks };
  }

  /** The plan has a column of its own, so that it never pushes the advice out of sight. */
  showPanels(play, doubts) {
    const { table } = this;
    fill(table.aside, this.#advice && advicePanel("Advice", table, this.#advice, play, [...new Set(doubts)]));
    fill(table.controls, this.#outlook?.plan);
    fill(table.footnote, this.#outlook?.rivals);
  }

  buttons(position, toMove) {
    const toggleOutlook = async () => {
      this.#outlook = this.#outlook ? null : await this.game.readOutlook(position, this.#requests.signal);
      this.onChange();
      if (this.#outlook) this.table.reveal(this.table.controls);
    };
    return [
      this.game.readOutlook && button("Plan", toggleOutlook, { "aria-pressed": Boolean(this.#outlook) }),
      toMove && !this.#advice && button("Advise", () => this.advise(position), { kind: "primary" }),
    ];
  }
}
