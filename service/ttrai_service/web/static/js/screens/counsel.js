// The advice that the advisor has for the position in front of it.

import { button } from "../lib/dom.js";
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

  panels(play) {
    return [this.#outlook?.panels, this.#advice && advicePanel("Advice", this.table, this.#advice, play)];
  }

  buttons(position, toMove) {
    const toggleOutlook = async () => {
      this.#outlook = this.#outlook ? null : await this.game.readOutlook(position, this.#requests.signal);
      this.onChange();
    };
    return [
      this.game.readOutlook && button("Plan", toggleOutlook, { "aria-pressed": Boolean(this.#outlook) }),
      button("Advise", toMove && (() => this.advise(position)), { kind: "primary" }),
    ];
  }
}
