// The ways from one screen to another.

import { savedReviews, savedTables } from "../lib/storage.js";
import { goTo } from "../lib/visit.js";

export const OPEN_RECORD = "open";

export function address(...parts) {
  return `#/${parts.filter(Boolean).join("/")}`;
}

/** Opens a new table in the advisor. Those before it are kept. */
export function openTable(work) {
  goTo(address("advisor", savedTables.put(work).id));
}

/** `about` may have the `seat` to look at first, and `warnings` to show. A record seen before keeps its review. */
export function keepRecord(record, about) {
  const wanted = canonical(record);
  const before = savedReviews.all().find((work) => canonical(work.record) === wanted);
  return savedReviews.put({ ...before, record, ...about });
}

export function reviewRecord(record, about) {
  goTo(address("review", OPEN_RECORD, keepRecord(record, about).id));
}

/** The server writes an object's keys in no fixed order. */
function canonical(value) {
  const sorted = (_, one) =>
    one?.constructor === Object ? Object.fromEntries(Object.entries(one).sort()) : one;
  return JSON.stringify(value, sorted);
}
