// The coach: judging a player's games one after another, and the report on them all.

import { askWhich, confirmThat } from "../lib/dialog.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { fileButton, filesButton, saveJson } from "../lib/files.js";
import { Problem } from "../lib/problems.js";
import { call, follow } from "../lib/service.js";
import { savedGames, savedLessons, savedReviews } from "../lib/storage.js";
import { goTo } from "../lib/visit.js";
import { capital, listed, plural } from "../lib/words.js";
import { address, keepRecord, OPEN_RECORD } from "./addresses.js";
import {
  duePuzzles,
  exportNotebook,
  forgetLesson,
  importNotebook,
  keepLesson,
  lessons,
  MAX_NOTEBOOK_BYTES,
} from "./coach-notebook.js";
import { reportPanels } from "./coach-report.js";
import { readRecord } from "./loading.js";
import { openPractice } from "./practice.js";

const LONGEST_SILENCE_MS = 120_000;
const PRACTICE = "practice";

export async function openCoach(root, signal, part) {
  if (part === PRACTICE) return openPractice(root, signal);
  const screen = new CoachScreen(signal);
  await screen.refresh();
  return fill(root, screen.element);
}

/** A source is {name, open}, and `open()` gives a saved review's work, with the `player` if that is known. */
function hostedSource({ id, token, names, seen }, signal) {
  const open = async () => {
    const { view } = await call("Host/GetGame", { game_id: id, token }, signal);
    const player = names[view.seat];
    if (!player) return null;
    const { record } = await call("Host/GetRecord", { game_id: id, token }, signal);
    return { ...(savedReviews.get(id) ?? savedReviews.put({ id, record, seat: view.seat }, seen)), player };
  };
  return { name: titleOf(names, seen), seen, open };
}

function titleOf(names, seen) {
  return `${listed(names)}, ${new Date(seen).toLocaleDateString(undefined, { dateStyle: "medium" })}`;
}

/** The board games that were finished here or opened for review, oldest first. */
function sourcesHere(signal) {
  const hosted = savedGames().filter(({ over, game }) => over && game === "board");
  const opened = savedReviews
    .all()
    .filter(({ id, record }) => record.game === "board" && !hosted.some((game) => game.id === id))
    .map((work) => ({ name: titleOf(work.record.players, work.seen), seen: work.seen, open: () => work }));
  return [...hosted.map((game) => hostedSource(game, signal)), ...opened].sort((a, b) => a.seen - b.seen);
}

/** Asks only if no one name in the game is known to be the user's. */
async function whoseGame({ players }, name) {
  const known = players.filter((one) => lessons().some(({ game }) => game.player === one));
  if (known.length === 1) return known[0];
  const choices = [...players.map((one) => [one, one]), ["None of them", ""]];
  return askWhich(`Which player are you in ${name}?`, choices);
}

function opener({ id, number }) {
  const work = savedReviews.get(savedLessons.get(id)?.review);
  const open = () => {
    savedReviews.put({ ...work, step: number - 1 }, work.seen);
    goTo(address("review", OPEN_RECORD, work.id));
  };
  return work && open;
}

class CoachScreen {
  #practice = h("div");
  #adding = h("div");
  #report = h("div.stack");
  #notebook = h("div");
  #judging = null;
  #notes = [];

  element = h(
    "div.lobby.coach",
    h("header", h("h1", "Coach"), h("p", "What your moves cost you, game by game, with the luck taken out.")),
    this.#practice,
    this.#adding,
    this.#report,
    this.#notebook,
  );

  constructor(signal) {
    this.signal = signal;
  }

  async refresh() {
    const games = lessons().map(({ game }) => game);
    const report = games.length > 0 && (await call("Coach/ReportProgress", { games }, this.signal));
    const forget = async (id) => {
      await confirmThat("Forget this game?", "It leaves the report, and its puzzles go too.", "Forget it");
      forgetLesson(id);
      await this.refresh();
    };
    const load = async (text, name) => {
      await importNotebook(text, name);
      await this.refresh();
    };
    const due = duePuzzles().length;
    fill(
      this.#practice,
      panel(
        "Practice",
        h("p", due ? `You have ${plural(due, "puzzle")} to solve.` : "Solve puzzles from games between bots."),
        h("div.buttons", h("a.button.primary", { href: address("coach", PRACTICE) }, "Practise")),
      ),
    );
    fill(this.#report, report && reportPanels(report, opener, forget));
    fill(
      this.#notebook,
      panel(
        "Your notebook",
        h("p", "Only this browser keeps your judged games and puzzles. Save them to carry them elsewhere."),
        h(
          "div.buttons",
          button("Save the notebook", () => saveJson("ttrai-notebook.json", exportNotebook())),
          fileButton("Load a notebook", load, MAX_NOTEBOOK_BYTES),
        ),
      ),
    );
    this.#showAdding();
  }

  #showAdding() {
    const upload = (files) =>
      this.#judgeAll(
        files.map(({ name, read }) => ({
          name,
          open: async () => keepRecord(...(await readRecord(await read(), "the file"))),
        })),
      );
    const here = sourcesHere(this.signal).length > 0 && (() => this.#judgeAll(sourcesHere(this.signal)));
    const controls = this.#judging
      ? [h("p", { role: "status" }, this.#judging.words), this.#judging.bar]
      : h("p", "Give it the board games that you played or reviewed here, or records and logs of others.");
    const buttons = this.#judging
      ? button("Stop", () => this.#judging?.stop.abort())
      : [button("Judge my games", here, { kind: "primary" }), filesButton("Upload games", upload)];
    const notes = this.#notes.map((note) => h("li", note));
    fill(
      this.#adding,
      panel("Add games", controls, h("div.buttons", buttons), notes.length > 0 && h("ul.doubts", notes)),
    );
  }

  /** One that cannot be read or judged is noted, and the rest go on. */
  async #judgeAll(sources) {
    const stop = new AbortController();
    const signal = AbortSignal.any([this.signal, stop.signal]);
    this.#notes = [];
    let before = 0;
    try {
      for (const [place, source] of sources.entries()) {
        signal.throwIfAborted();
        const words = `Judging game ${place + 1} of ${sources.length}…`;
        this.#judging = { words, stop, bar: h("progress", { "aria-label": "Moves judged" }) };
        this.#showAdding();
        try {
          if (await this.#judge(source, signal)) before += 1;
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          this.#notes.push(`Left out ${source.name}. ${capital(error.message)}`);
        }
      }
      if (before) this.#notes.push(`Judged already: ${plural(before, "game")}.`);
    } finally {
      this.#judging = null;
      if (!this.signal.aborted) await this.refresh();
    }
  }

  /** Gives whether it had been judged before. */
  async #judge({ name, open }, signal) {
    const work = await open();
    const earlier = work && lessons().find(({ review }) => review === work.id)?.game;
    const player = work && (work.player ?? earlier?.player ?? (await whoseGame(work.record, name)));
    if (!player) return false;
    const judged = lessons().map(({ game: { id, judge } }) => ({ id, judge }));
    const request = { record: { json: work.record }, player, name: earlier?.name ?? name, judged };
    let known = false;
    const onReply = ({ done, total, id, game, puzzles }) => {
      if (total) this.#judging.bar.value = done / total;
      if (!id) return;
      known = !game;
      keepLesson(game ?? savedLessons.get(id).game, puzzles ?? [], work.id);
    };
    await follow("Coach/JudgeGame", () => request, onReply, signal, LONGEST_SILENCE_MS);
    return known;
  }
}
