// The coach's notebook: judged games and puzzles, each in the form that the server gave it.

import { Problem } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { savedLessons, savedPuzzles } from "../lib/storage.js";

const VERSION = 1;
export const MAX_NOTEBOOK_BYTES = 20_000_000;

/** Oldest first. Each is {id, game}, with the id of its `review` if the record was opened here. */
export function lessons() {
  return savedLessons.all().reverse();
}

/** A game that is judged again keeps its place, and its puzzles keep their schedule. */
export function keepLesson(game, puzzles, review) {
  savedLessons.put({ id: game.id, game, review }, savedLessons.get(game.id)?.seen);
  for (const puzzle of puzzles) {
    const { due, misses, streak } = savedPuzzles.get(puzzle.id)?.puzzle ?? puzzle;
    savedPuzzles.put({ id: puzzle.id, lesson: game.id, puzzle: { ...puzzle, due, misses, streak } });
  }
}

export function forgetLesson(id) {
  savedLessons.remove(id);
  for (const one of savedPuzzles.all()) if (one.lesson === id) savedPuzzles.remove(one.id);
}

export function keepPuzzle(puzzle) {
  savedPuzzles.put({ ...savedPuzzles.get(puzzle.id), id: puzzle.id, puzzle });
}

/** Those that were missed, and then the new ones, costliest first. */
export function duePuzzles() {
  return allPuzzles()
    .filter(({ due }) => Number.isFinite(due) && 1000 * due <= Date.now())
    .sort((a, b) => !a.misses - !b.misses || b.loss - a.loss);
}

function allPuzzles() {
  return savedPuzzles.all().map(({ puzzle }) => puzzle);
}

/** The same file as the command line's. */
export function exportNotebook() {
  return { notebook: VERSION, games: lessons().map(({ game }) => game), puzzles: allPuzzles() };
}

/** Takes what a file has and this browser lacks. */
export async function importNotebook(text, name) {
  const { games, puzzles } = readNotebook(text, name);
  if (games.length) {
    await call("Coach/ReportProgress", { games }).catch((error) => {
      throw error.refusesInput ? error.inFile(name) : error;
    });
  }
  const first = Date.now() - games.length;
  for (const [place, game] of games.entries()) {
    if (!savedLessons.get(game.id)) savedLessons.put({ id: game.id, game }, first + place);
  }
  for (const puzzle of puzzles) if (!savedPuzzles.get(puzzle.id)) keepPuzzle(puzzle);
}

function readNotebook(text, name) {
  const stray = new Problem(`${name} is not a coach's notebook, or has been damaged.`);
  let contents;
  try {
    contents = JSON.parse(text);
  } catch {
    throw stray;
  }
  const { notebook, games = [], puzzles = [] } = contents ?? {};
  if (notebook > VERSION) throw new Problem(`${name} needs a newer ttrai.`);
  const whole = (puzzle) => puzzle?.id && puzzle.position && puzzle.answer && puzzle.played;
  if (notebook !== VERSION || !Array.isArray(games) || !Array.isArray(puzzles) || !puzzles.every(whole))
    throw stray;
  return { games, puzzles };
}
