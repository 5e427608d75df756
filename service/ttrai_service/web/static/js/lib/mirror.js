// A part of the page that shows the server's reply to a request that keeps changing.

import { call } from "./service.js";
import { currentVisit } from "./visit.js";

export class Mirror {
  #signal = currentVisit();
  #wanted = "";
  #shown = "";

  /** `element` is busy while it is out of date. `failedWords` are shown while the server fails at it. */
  constructor(method, element, onReply, failedWords) {
    Object.assign(this, { method, element, onReply, failedWords });
  }

  /** One request is out at a time, so any that are overtaken while they wait are never sent. */
  async want(request) {
    this.#wanted = JSON.stringify(request);
    if (this.element.ariaBusy === "true") return;
    try {
      while (this.#shown !== this.#wanted) {
        this.element.ariaBusy = true;
        const asked = this.#wanted;
        const reply = await call(this.method, JSON.parse(asked), this.#signal, this.failedWords).catch(
          (error) => {
            if (asked === this.#wanted) throw error;
          },
        );
        if (reply) await this.onReply(reply);
        this.#shown = reply ? asked : "";
      }
    } finally {
      this.element.ariaBusy = false;
    }
  }
}
