// Stepping through a game, with the engine's verdict on each move. A step shows the table before its move.

import { GAMES } from "../games.js";
import { button, field, fill, h, panel, select } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { call, stream } from "../lib/service.js";
import { recall, remember } from "../lib/storage.js";
import { capital } from "../lib/words.js";
import { FAULT_SIGNS, ReviewChart } from "./review-chart.js";
import { BETTER_LABEL, movePanel, PLAYED_LABEL, summaryPanel } from "./review-notes.js";
import { OPEN_RECORD, openReviewStart } from "./review-start.js";

/** Playouts for the first look at each move. The usual depth is the server's own. */
const DEPTHS = [
  [48, "Quick"],
  ["", "Usual"],
  [4000, "Deep"],
];
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

export async function openReview(root, signal, id, token) {
  let work = recall("review");
  if (!id || (id === OPEN_RECORD && !work)) return openReviewStart(root);
  if (id !== OPEN_RECORD && work?.id !== id) {
    const { record } = await call("Host/GetRecord", { game_id: id, token }, signal);
    const { view } = await call("Host/GetGame", { game_id: id, token }, signal);
    work = { id, record, seat: view.seat };
  }
  const screen = new ReviewScreen(work, signal);
  await screen.open();
  return fill(root, screen.table.element);
}

class ReviewScreen {
  #choices = { players: "", depth: "" };
  #progress = null;
  #fetching = false;

  /** `work` is {record, id, seat, warnings, review, step}, of which only the record is needed. */
  constructor(work, signal) {
    this.work = { ...work, step: work.step ?? 0 };
    this.record = work.record;
    this.game = GAMES[work.record.game];
    this.signal = signal;
    this.#choices.players = work.seat ?? "";
  }

  async open() {
    this.table = await this.game.Table.open(this.record);
    this.table.element.classList.add("reviewing");
    this.chart = new ReviewChart(this.record.history.length, (step) => this.#goTo(step));
    fill(this.table.below, this.chart.element);
    fill(
      this.table.tools,
      button("Save the record", () => saveJson("ttrai-game.json", this.record)),
      h("a.button", { href: "#/review" }, "Another game"),
    );
    addEventListener("keydown", (event) => this.#press(event), { signal: this.signal });
    await this.#goTo(this.work.step);
  }

  #press({ key, target, altKey }) {
    if (STEP_KEYS[key] && !altKey && !target.matches("input, select"))
      this.#goTo(this.work.step + STEP_KEYS[key]);
  }

  /** One request is out at a time, so a drag along the slider skips the steps between. */
  async #goTo(step) {
    this.work.step = Math.max(0, Math.min(this.record.history.length, step));
    this.chart.point(this.work.step, this.record.history[this.work.step]?.log_number);
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      do {
        const wanted = this.work.step;
        this.shown = { step: wanted, position: await this.#positionAt(wanted) };
        this.#show();
      } while (this.shown.step !== this.work.step);
    } finally {
      this.#fetching = false;
    }
    remember("review", this.work);
  }

  /** The mover's view where the record gives it, or else the bare table. */
  async #positionAt(moves) {
    const { players, history } = this.record;
    const seats = [players.indexOf(history[moves]?.player), this.work.seat ?? -1];
    const seat = seats.find((one) => one >= 0 && this.game.scribe.knowsSeat(this.record, one));
    const replay = (more) =>
      call("Rules/ReplayRecord", { record: { json: this.record }, moves, ...more }, this.signal);
    const { position, table } = await replay({ seat }).catch((error) => {
      if (error.code !== "invalid_argument") throw error;
      return replay();
    });
    return position ?? table;
  }

  get #charted() {
    const reviewed = this.work.review?.players.map(({ name }) => this.record.players.indexOf(name)) ?? [];
    const seat = reviewed.includes(this.work.seat) ? this.work.seat : reviewed[0];
    return { seat, decisions: this.work.review?.decisions.filter((one) => one.seat === seat) ?? [] };
  }

  #show() {
    const { table, record } = this;
    const { step, position } = this.shown;
    const { review } = this.work;
    const entry = record.history[step];
    const [decision, skipped] = [review?.decisions, review?.skipped].map((all) =>
      all?.find(({ number }) => number === step + 1),
    );
    const marks = [
      decision?.better && { move: decision.better.move, label: BETTER_LABEL, kind: "advice" },
      entry && { move: entry.move, label: PLAYED_LABEL, kind: "played" },
    ];
    const last = record.history.at(-1)?.log_number ?? record.history.length;
    const prompt = entry ? `Move ${entry.log_number ?? step + 1} of ${last}` : "The end of the record";
    table.show({
      position,
      prompt,
      history: record.history.slice(0, step),
      marks: marks.filter(Boolean),
      readOnly: true,
    });

    const { seat, decisions } = this.#charted;
    const showSeat = (chosen) => {
      this.work.seat = chosen;
      this.#goTo(this.work.step);
    };
    this.chart.draw(review, record.players, seat);
    fill(table.actions, this.#stepButtons(step, decisions));
    fill(table.aside, !review && this.#judgePanel(), entry && movePanel(table, entry, decision, skipped, review));
    fill(table.controls, review && summaryPanel(review, record.players, seat, showSeat));
    fill(table.footnote, review && this.#judgePanel());
  }

  #stepButtons(step, decisions) {
    const last = this.record.history.length;
    const faults = decisions.filter(({ grade }) => grade in FAULT_SIGNS).map(({ number }) => number - 1);
    const nextFault = faults.find((one) => one > step) ?? faults[0];
    const stepper = (label, name, possible, target) =>
      button(label, possible && (() => this.#goTo(target())), { "aria-label": name });
    return [
      stepper("«", "First move", step > 0, () => 0),
      stepper("‹", "Previous move", step > 0, () => this.work.step - 1),
      stepper("›", "Next move", step < last, () => this.work.step + 1),
      stepper("»", "The end", step < last, () => last),
      this.work.review &&
        button("Next error", faults.length && (() => this.#goTo(nextFault)), { kind: "primary" }),
    ];
  }

  #judgePanel() {
    if (this.#progress)
      return panel(
        "Judging…",
        this.#progress.bar,
        button("Stop", () => this.#progress.stop.abort()),
      );
    const choice = (label, key, options) =>
      field(
        label,
        select(options, this.#choices[key], (value) => (this.#choices[key] = value), { "data-key": key }),
      );
    return panel(
      this.work.review ? "Judge again" : "Judge the moves",
      h(
        "div.fields",
        choice("Whose", "players", [["", "Everyone"], ...this.record.players.entries()]),
        choice("Depth", "depth", DEPTHS),
      ),
      button("Start the review", this.record.history.length && (() => this.#judge()), { kind: "primary" }),
      this.work.warnings?.map((warning) => h("p.quiet", capital(warning))),
    );
  }

  async #judge() {
    const { players, depth } = this.#choices;
    const request = {
      record: { json: this.record },
      players: players === "" ? [] : [this.record.players[players]],
      budget: depth ? { playouts: +depth } : undefined,
    };
    const { bar, stop } = (this.#progress = {
      bar: h("progress", { "aria-label": "Moves judged" }),
      stop: new AbortController(),
    });
    this.#show();
    try {
      for await (const { done, total, review } of stream(
        "Analysis/Review",
        request,
        AbortSignal.any([this.signal, stop.signal]),
      )) {
        if (total) bar.value = done / total;
        if (review) this.work.review = review;
      }
      remember("review", this.work);
    } finally {
      this.#progress = null;
      this.#show();
    }
  }
}
