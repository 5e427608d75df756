// Opening a file or pasted text. Whatever it turns out to be is named, with where it belongs.

import { askWhich } from "../lib/dialog.js";
import { A_PICTURE } from "../lib/files.js";
import { Problem } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { openTable, reviewRecord } from "./addresses.js";
import { readGame } from "./scribe.js";

const WANTED = "This page opens a saved game, a position or a Board Game Arena log.";
const STRAYS = {
  map: "a map, not a game. It belongs with the “ttrai map” commands, or in the trips of “Try this”. Games here start on the built-in maps.",
  picture: A_PICTURE,
  page: "a web page, such as a saved report. Open it in the browser itself.",
  tournament: "part of a tournament, not one game. Its games are the files in its “records” folder.",
  other: `nothing that ttrai knows. ${WANTED}`,
};

async function read(text, name) {
  const { kind, line } = await call("Rules/IdentifyFile", { text });
  if (kind === "mistyped") {
    throw new Problem(
      `Something is mistyped in ${name}, at or just before line ${line}. Look at its brackets, commas and indents.`,
    );
  }
  if (kind in STRAYS) throw new Problem(`${name} is ${STRAYS[kind]}`);
  const [method, request] = {
    record: ["Rules/ReplayRecord", { record: { text } }],
    position: ["Rules/CheckPosition", { position: { text } }],
    log: ["Rules/ImportLog", { log: text }],
  }[kind];
  try {
    return { kind, ...(await call(method, request)) };
  } catch (error) {
    throw error.refusesInput ? error.inFile(name) : error;
  }
}

export async function loadIntoReview(text, name) {
  return reviewRecord(...(await readRecord(text, name)));
}

/** The record that a saved game or a log holds, and what there is to say about it. */
export async function readRecord(text, name) {
  const found = await read(text, name);
  if (found.record) return [found.record, { warnings: found.warnings }];
  throw new Problem(`${name} is a position, with no moves to review. It belongs in the advisor.`, {
    label: "Open it there",
    action: () => openPosition(found),
  });
}

export async function loadIntoAdvisor(text, name) {
  const found = await read(text, name);
  if (found.kind === "position") return openPosition(found);
  const { record, warnings } = found;
  const seats = [];
  for (const seat of record.players.keys()) {
    const { position } = await call("Rules/ReplayRecord", { record: { json: record }, try_seats: [seat] });
    if (position) seats.push([record.players[seat], seat]);
  }
  if (!seats.length) {
    const what = found.kind === "log" ? "a Board Game Arena log, which" : "a game that";
    throw new Problem(`${name} is ${what} does not give your cards and the row. It belongs in Review.`, {
      label: "Open it there",
      action: () => reviewRecord(record, { warnings }),
    });
  }
  return openTable({
    record,
    seat: seats.length === 1 ? seats[0][1] : await askWhich("Which player are you?", seats),
  });
}

/** One that is whole can be played on at once. */
async function openPosition({ position, omissions, warnings }) {
  const seat = position.players.findIndex(({ name }) => name === position.seat);
  if (omissions.length || !position.to_move) return openTable({ position, editing: true });
  const { record } = await readGame(recordFrom(position), seat);
  return openTable({ position, record, seat, assumed: warnings });
}

export function recordFrom(position, history = [], finalTickets = undefined) {
  return { version: 2, game: position.game, start: position, history, final_tickets: finalTickets };
}
