// One puzzle after another, each answered on the board: those that are due, and then new ones from bots' games.

import { GAMES } from "../games.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { savedPuzzles } from "../lib/storage.js";
import { goTo } from "../lib/visit.js";
import { capital, plural } from "../lib/words.js";
import { duePuzzles, keepPuzzle } from "./coach-notebook.js";
import { BETTER_LABEL, markedMove, PLAYED_LABEL } from "./review-notes.js";

/** The ids of those that were put off, until the page is loaded again. */
const skipped = new Set();

export async function openPractice(root, signal) {
  const due = duePuzzles().filter(({ id }) => !skipped.has(id));
  const puzzle = due[0] ?? (await call("Coach/MakePuzzle", {}, signal)).puzzle;
  const { moves } = await call("Rules/ListLegalMoves", { position: { json: puzzle.position } }, signal).catch(
    (error) => {
      if (!error.refusesInput) throw error;
      skipped.add(puzzle.id);
      throw new Problem("This puzzle has been damaged. Try again for the next.");
    },
  );
  const screen = new PuzzleScreen(puzzle, signal);
  await screen.open(moves, due.length);
  fill(root, screen.table.element);
}

class PuzzleScreen {
  #marking = false;

  constructor(puzzle, signal) {
    Object.assign(this, { puzzle, signal });
  }

  async open(moves, due) {
    const { id, position, source, assumed = [] } = this.puzzle;
    const table = (this.table = await GAMES.board.Table.open(position, (move) => this.#answer(move)));
    const actor = position.players.findIndex(({ name }) => name === position.seat);
    table.show({ position, moves, actor, history: position.history });
    const skip = () => [skipped.add(id), goTo(location.hash)];
    fill(table.actions, button("Skip", skip));
    fill(
      table.aside,
      panel(
        "Find the best move",
        h("p", `From ${source}. You are ${position.seat}.`, due > 1 && ` ${plural(due - 1, "more puzzle")} to go.`),
        assumed.map((note) => h("p.quiet", `Filled in: ${note}.`)),
      ),
    );
    fill(table.tools, h("a.button", { href: "#/coach" }, "Back to the coach"));
  }

  async #answer(move) {
    if (this.#marking) return;
    const { position, played, answer } = this.puzzle;
    const documents = { position: { json: position }, played: { json: played }, answer: { json: answer } };
    const request = { puzzle: { ...this.puzzle, ...documents }, move: { json: move } };
    this.#marking = this.table.element.ariaBusy = true;
    try {
      this.#showVerdict(move, await call("Coach/AnswerPuzzle", request, this.signal));
    } finally {
      this.#marking = this.table.element.ariaBusy = false;
    }
  }

  #showVerdict(move, { right, text, puzzle }) {
    const { table } = this;
    const { position, answer } = this.puzzle;
    // A bot's puzzle that was solved at once need not take up room.
    if (!right || savedPuzzles.get(puzzle.id)) keepPuzzle(puzzle);
    const marks = [
      { move: answer, label: BETTER_LABEL, kind: "advice" },
      table.moveWords(move) !== table.moveWords(answer) && { move, label: PLAYED_LABEL, kind: "played" },
    ].filter(Boolean);
    const verdict = right ? "Right" : "Not this time";
    table.element.classList.add("reviewing");
    table.show({ position, history: position.history, marks, prompt: `${verdict}.`, readOnly: true });
    fill(
      table.actions,
      button("Next puzzle", () => goTo(location.hash), { kind: "primary", "data-acts": true }),
    );
    fill(
      table.aside,
      panel(
        verdict,
        marks.map((mark) => markedMove(mark.kind, mark.label, table.moveWords(mark.move))),
        h("p", capital(text)),
      ),
    );
    table.reveal(table.aside);
  }
}
