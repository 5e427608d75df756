// Showing a game of bots at a pace that can be followed. They may have finished it long before.

import { button, fill, h, select } from "../lib/dom.js";

const PACES = [
  [2000, "Slow"],
  [900, "Steady"],
  [250, "Fast"],
];

export class Pace {
  element = h("div.buttons");
  #toggle = h("div.buttons");
  #delay = PACES[1][0];
  #playing = true;
  #stepping = false;
  #timer = null;

  /** `step()` shows the next move if there is one yet, and `skip()` shows the latest. */
  constructor(step, skip, signal) {
    Object.assign(this, { step, signal });
    const setDelay = (delay) => {
      this.#delay = +delay;
      this.#wait();
    };
    const stepOnce = () => {
      this.#play(false);
      return this.#step();
    };
    fill(
      this.element,
      this.#toggle,
      button("Step", stepOnce),
      select(PACES, this.#delay, setDelay, { "aria-label": "Pace", class: "pace" }),
      button("Skip to the end", skip),
    );
    this.#play(true);
  }

  #play(playing) {
    this.#playing = playing;
    fill(
      this.#toggle,
      button(playing ? "Pause" : "Play", () => this.#play(!playing), { kind: "primary", "data-key": "play" }),
    );
    this.#wait();
  }

  #wait() {
    clearTimeout(this.#timer);
    if (this.#playing && !this.signal.aborted) this.#timer = setTimeout(() => this.#step(), this.#delay);
  }

  async #step() {
    if (this.#stepping) return;
    this.#stepping = true;
    try {
      await this.step();
    } finally {
      this.#stepping = false;
    }
    this.#wait();
  }

  stop() {
    this.#play(false);
  }
}
