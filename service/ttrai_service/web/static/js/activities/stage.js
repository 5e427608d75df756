// The frame that every activity stands in: a scene, a few words, the choices and the tools.

import { button, fill, h } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { capital } from "../lib/words.js";
import { arrow, star, wagon } from "./art.js";

export class Stage {
  scene = h("div.scene");
  grownUps = h("div.grown-ups");
  #modes = h("div.modes", { role: "group", "aria-label": "How to play" });
  #words = h("div.words", { role: "status" });
  #choices = h("div.choices", { tabindex: -1 });
  #tools = h("div.aids");

  constructor(title, signal) {
    this.signal = signal;
    this.element = h(
      "div.try.try-stage",
      h(
        "header",
        h("a.button", { href: "#/try", "aria-label": "Back" }, arrow(270)),
        h("h1", title),
        this.#modes,
      ),
      this.scene,
      h("section.panel.try-controls", this.#words, this.#choices, this.#tools),
      this.grownUps,
    );
  }

  call(method, request) {
    return call(`Activity/${method}`, request, this.signal);
  }

  /** A handler that is deaf while another is at work, so that a double tap is not two steps. */
  action(work) {
    return async (...given) => {
      if (this.element.ariaBusy === "true") return;
      this.element.ariaBusy = true;
      try {
        await work(...given);
      } finally {
        this.element.ariaBusy = false;
      }
    };
  }

  focus() {
    this.#choices.focus({ preventScroll: true });
  }

  /** `modes` are [value, label] pairs. */
  offerModes(modes, chosen, choose) {
    const pick = (value) =>
      this.action(async () => {
        this.offerModes(modes, value, choose);
        await choose(value);
      });
    fill(
      this.#modes,
      modes.map(([value, label]) => button(label, pick(value), { "aria-pressed": value === chosen })),
    );
  }

  /** `hint`, `undo` and `again` are the tools' work. One that is missing is shown as off. */
  show({ feedback, question, done = false, choices = [], hint, undo, again }) {
    this.element.dataset.done = done;
    fill(
      this.#words,
      done && h("p.stars", star(), star(), star()),
      h("p.feedback", { "data-verdict": feedback?.verdict }, feedback?.message),
      h("p.question", question),
    );
    fill(this.#choices, choices);
    const tool = (label, work) => button(label, work && this.action(work));
    fill(this.#tools, tool("Hint", hint), tool("Undo", undo), tool("New", again));
  }

  /** `key` names the choice for `point`, and keeps the keyboard on it. */
  choice(key, content, work, attributes = {}) {
    return button(content, work && this.action(work), { "data-key": `choice ${key}`, ...attributes });
  }

  colorChoices(colors, work) {
    const one = (color) =>
      this.choice(color, wagon(color), () => work(color), { "aria-label": capital(color) });
    return h("div.colors", colors.map(one));
  }

  /** Gives a hint. */
  point(key, words) {
    for (const one of this.#choices.querySelectorAll("button")) {
      one.classList.toggle("hinted", one.dataset.key === `choice ${key}`);
    }
    this.#words.querySelector(".feedback").replaceWith(h("p.feedback", `Try ${words}.`));
  }
}
