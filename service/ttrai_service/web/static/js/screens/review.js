// Stepping through a game, with the engine's verdict on each move. A step shows the table before its move.

import { GAMES } from "../games.js";
import { useGameToken } from "../lib/access.js";
import { button, field, fill, h, panel, select } from "../lib/dom.js";
import { saveJson } from "../lib/files.js";
import { call, follow } from "../lib/service.js";
import { savedReviews } from "../lib/storage.js";
import { capital } from "../lib/words.js";
import { address, OPEN_RECORD } from "./addresses.js";
import { FAULT_SIGNS, ReviewChart } from "./review-chart.js";
import { keepReview } from "./review-keeping.js";
import { BETTER_LABEL, movePanel, PLAYED_LABEL, summaryPanel } from "./review-notes.js";
import { openReviewStart } from "./review-start.js";

/** Playouts for the first look at each move. The usual depth is the server's own. */
const DEPTHS = [
  [48, "Quick"],
  ["", "Usual"],
  [4000, "Deep"],
];
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/** A review reports on each move that it has judged, and a deep look at one takes a while. */
const LONGEST_SILENCE_MS = 120_000;

/** The address has a hosted game's id and token, or else "open" and the id of a record that was opened here. */
export async function openReview(root, signal, id, token) {
  const hosted = id && id !== OPEN_RECORD;
  let work = hosted ? savedReviews.get(id) : token ? savedReviews.get(token) : savedReviews.all()[0];
  if (!id || !(hosted || work)) return openReviewStart(root);
  if (hosted) useGameToken(id, token, signal);
  else history.replaceState(null, "", address("review", OPEN_RECORD, work.id));
  if (!work) {
    const { record } = await call("Host/GetRecord", { game_id: id, token }, signal);
    const { view } = await call("Host/GetGame", { game_id: id, token }, signal);
    work = savedReviews.put({ id, record, seat: view.seat });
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
    const takeVerdicts = ({ review }) => {
      this.work.review = review;
      if (this.shown) this.#show();
    };
    savedReviews.watch(this.work.id, takeVerdicts, this.signal);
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
    const { id, step: at, seat } = this.work;
    savedReviews.put({ ...(savedReviews.get(id) ?? this.work), step: at, seat }); // Another tab may have judged it.
  }

  /** The mover's view where the record gives it, or else the bare table. */
  async #positionAt(moves) {
    const { players, history } = this.record;
    const seats = [players.indexOf(history[moves]?.player), this.work.seat ?? -1].filter((seat) => seat >= 0);
    const request = { record: { json: this.record }, moves, try_seats: seats };
    const { position, table } = await call("Rules/ReplayRecord", request, this.signal);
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
    fill(
      table.aside,
      !review && this.#judgePanel(),
      entry && movePanel(table, entry, decision, skipped, review),
    );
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
        button("Stop", () => this.#progress.stop.abort(), { "data-acts": true }),
      );
    const choice = (label, key, options) =>
      field(
        label,
        select(options, this.#choices[key], (value) => (this.#choices[key] = value), { "data-key": key }),
      );
    return panel(
      this.work.review ? "Judge more" : "Judge the moves",
      h(
        "div.fields",
        choice("Whose", "players", [["", "Everyone"], ...this.record.players.entries()]),
        choice("Depth", "depth", DEPTHS),
      ),
      button("Start the review", this.record.history.length && (() => this.#judge()), {
        kind: "primary",
        "data-acts": true,
      }),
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
      const onReply = ({ done, total, review }) => {
        if (total) bar.value = done / total;
        if (!review) return;
        this.work.review = keepReview(this.work, review);
        if (players !== "") this.work.seat = +players;
      };
      await follow(
        "Analysis/Review",
        () => request,
        onReply,
        AbortSignal.any([this.signal, stop.signal]),
        LONGEST_SILENCE_MS,
      );
      await this.#goTo(this.work.step);
    } finally {
      this.#progress = null;
      this.#show();
    }
  }
}
