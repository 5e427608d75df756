// One player's chance of winning, move by move, with a step at each error.
// A click on it, or its slider, goes to that move.

import { fill, h, svg } from "../lib/dom.js";
import { percent } from "../lib/words.js";

/** Each fault has a sign of its own, as in chess. */
export const FAULT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** A seat's chance before and after a decision. A review that was stored without `chances` has only the mover's. */
export function chancesAt(decision, seat = decision.seat) {
  if (decision.chances) return [decision.chances_before[seat], decision.chances[seat]];
  const before = decision.grade in FAULT_SIGNS ? decision.best_win_probability : decision.win_probability;
  return [before, decision.win_probability];
}

/** Only decisions that were reviewed together lie on one line. */
function decisionsOnLine(name, review) {
  const players = review?.charted?.includes(name) ? review.charted : [name];
  return review?.decisions.filter(({ player }) => players.includes(player)) ?? [];
}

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

  /** `review` may be missing, and need not cover the seat. */
  draw(review, names, seat) {
    const name = names[seat];
    const decisions = decisionsOnLine(name, review);
    this.#plot.hidden = this.#caption.hidden = !decisions.length;
    if (!decisions.length) return;
    const step = (decision) =>
      chancesAt(decision, seat).map((chance) => [this.#across(decision.number - 1), 100 * (1 - chance)]);
    const result = review.stopped ? null : review.players.find((player) => player.name === name)?.result;
    const points = [...decisions.flatMap(step), ...(Number.isFinite(result) ? [[100, 100 * (1 - result)]] : [])];
    const area = [[points[0][0], 100], ...points, [points.at(-1)[0], 100]];
    // Among more players, a rival's error lifts this line by only a share of its loss.
    const faults = decisions.filter((one) => one.grade in FAULT_SIGNS && (one.seat === seat || names.length === 2));
    const stroke = (decision) => {
      const [[x1, y1], [x2, y2]] = step(decision);
      return svg("line", { x1, y1, x2, y2, "data-grade": decision.grade });
    };
    const sign = (decision) => {
      const [[left, from], [, to]] = step(decision);
      // Beside the step and not on it, on the side that has more room.
      const top = from + to > 100 ? `${Math.min(from, to)}% - 0.75rem` : `${Math.max(from, to)}% + 0.75rem`;
      const attributes = {
        style: `left: ${left}%; top: calc(${top})`,
        "data-grade": decision.grade,
        "data-step": decision.number - 1,
        title: `${decision.player}'s ${decision.grade}: ${decision.text}`,
      };
      return h("span.sign", attributes, FAULT_SIGNS[decision.grade]);
    };
    const summary = `From ${percent(1 - points[0][1] / 100)} to ${percent(1 - points.at(-1)[1] / 100)}`;
    fill(this.#caption, `${name}'s chance of winning`, review.result && h("small", ` ${review.result.text}`));
    fill(
      this.#plot,
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": summary },
        svg("polygon", { points: area.join(" ") }),
        svg("path", { d: "M0 50H100" }),
        svg("polyline", { points: points.join(" ") }),
        ...faults.map(stroke),
      ),
      [0, 50, 100].map((level) => h("span.level", { style: `top: ${100 - level}%` }, `${level}%`)),
      this.#cursor,
      faults.map(sign),
    );
  }

  /** `label` is the number that the reader knows the move by. */
  point(step, label = step + 1) {
    this.slider.value = step;
    this.slider.ariaValueText = step < this.moveCount ? `Move ${label}` : "The end";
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
