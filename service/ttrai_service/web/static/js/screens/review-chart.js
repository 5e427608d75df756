// One player's chance of winning, move by move. A click on it, or its slider, goes to that move.

import { fill, h, svg } from "../lib/dom.js";
import { percent } from "../lib/words.js";

/** Each fault has a sign of its own, as in chess. */
export const FAULT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export class ReviewChart {
  #plot = h("div.plot", { onclick: (event) => this.#click(event) });
  #cursor = h("span.cursor");
  #caption = h("figcaption");

  constructor(moveCount, goTo) {
    Object.assign(this, { moveCount, goTo });
    const oninput = ({ target }) => goTo(+target.value);
    this.slider = h("input", { type: "range", min: 0, max: moveCount, "aria-label": "Move", oninput });
    this.element = h("figure.chart.panel", this.#caption, this.#plot, this.slider);
  }

  /** `decisions` are the review's, of one player. */
  draw(name, decisions) {
    this.#plot.hidden = this.#caption.hidden = !decisions.length;
    if (!decisions.length) return;
    const place = ({ number, win_probability: chance }) => [this.#across(number - 1), 100 * (1 - chance)];
    const points = decisions.map(place);
    const area = [[points[0][0], 100], ...points, [points.at(-1)[0], 100]];
    const sign = (decision) => {
      const [left, top] = place(decision);
      const names = {
        "data-grade": decision.grade,
        "data-step": decision.number - 1,
        title: `${decision.grade}: ${decision.text}`,
      };
      return h("span.sign", { style: `left: ${left}%; top: ${top}%`, ...names }, FAULT_SIGNS[decision.grade]);
    };
    const summary = `From ${percent(decisions[0].win_probability)} to ${percent(decisions.at(-1).win_probability)}`;
    fill(this.#caption, `${name}'s chance of winning`);
    fill(
      this.#plot,
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": summary },
        svg("polygon", { points: area.join(" ") }),
        svg("path", { d: "M0 50H100" }),
        svg("polyline", { points: points.join(" ") }),
      ),
      [0, 50, 100].map((level) => h("span.level", { style: `top: ${100 - level}%` }, `${level}%`)),
      this.#cursor,
      decisions.filter(({ grade }) => grade in FAULT_SIGNS).map(sign),
    );
  }

  point(step) {
    this.slider.value = step;
    this.slider.ariaValueText = step < this.moveCount ? `Move ${step + 1}` : "The end";
    this.#cursor.style.left = `${this.#across(step)}%`;
  }

  #across(step) {
    return (100 * step) / Math.max(1, this.moveCount);
  }

  #click({ target, clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    this.goTo(
      target.dataset.step ? +target.dataset.step : Math.round(((clientX - left) / width) * this.moveCount),
    );
  }
}
