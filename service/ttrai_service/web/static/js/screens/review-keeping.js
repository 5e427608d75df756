// Keeping the verdicts on a game, however many reviews they came from.

import { savedReviews } from "../lib/storage.js";

/** Verdicts take far more room than records, and can be had again. */
const GAMES_WITH_VERDICTS = 12;

/** Stores a review with those before it, and gives them as one. It replaces only what it says of its players. */
export function keepReview(work, whole) {
  // The record gives each position again.
  const review = { ...whole, decisions: whole.decisions.map(({ position: _, ...decision }) => decision) };
  const stored = savedReviews.get(work.id) ?? work;
  const judged = savedReviews.all().filter((one) => one.review && one.id !== work.id);
  for (const { review: _, ...bare } of judged.slice(GAMES_WITH_VERDICTS - 1))
    savedReviews.put(bare, bare.seen);
  return savedReviews.put({ ...stored, review: merged(stored.review, review, stored.record.players) }).review;
}

function merged(earlier, later, names) {
  if (!earlier) return later;
  const replaced = later.players.map(({ name }) => name);
  const joined = (key, nameKey, order) =>
    [...earlier[key].filter((one) => !replaced.includes(one[nameKey])), ...later[key]].sort(
      (a, b) => order(a) - order(b),
    );
  const byMove = ({ number }) => number;
  return {
    ...later,
    players: joined("players", "name", ({ name }) => names.indexOf(name)),
    decisions: joined("decisions", "player", byMove),
    skipped: joined("skipped", "player", byMove),
    assumed: [...new Set([...(earlier.assumed ?? []), ...(later.assumed ?? [])])],
  };
}
