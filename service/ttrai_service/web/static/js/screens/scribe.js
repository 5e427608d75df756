// Writing down one step of a real game. The server says what must be asked, and checks each answer.

import { loadAtlas } from "../board/atlas.js";
import { pickTickets } from "../board/tickets.js";
import { askForm, BACK } from "../lib/dialog.js";
import { field, numberInput } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { forget, recall, remember } from "../lib/storage.js";
import { typedColor, typedPair } from "../lib/typed.js";
import { pickCards } from "../parts/pickers.js";

const TYPED = {
  cards: (cards) => cards.map(typedColor),
  tickets: (tickets) => tickets.map(typedPair),
  number: (number) => number,
};

/** `step` is FollowGame's: {deal: true}, {move: {json}}, {ending: true}, or nothing to only read the record. */
export function readGame(record, seat, step = {}, answers = []) {
  return call("Rules/FollowGame", { record: { json: record }, seat, ...step, answers });
}

/** Resolves with FollowGame's last reply. What is entered is kept under `scope` until the step is written. */
export async function writeStep(record, seat, step, scope) {
  const draft = recall("draft")?.scope === scope ? recall("draft") : { scope, entered: {} };
  const trail = [{ answers: [], reply: await readGame(record, seat, step) }];
  while (trail.at(-1).reply.question) {
    const { answers, reply } = trail.at(-1);
    const { kind, text, count, given } = reply.question;
    const onChange = (entered) => {
      draft.entered[text] = entered;
      remember("draft", draft);
    };
    const check = async (entered) => {
      onChange(entered);
      const more = [...answers, { [kind]: TYPED[kind](entered) }];
      return { answers: more, reply: await readGame(record, seat, step, more) };
    };
    const terms = {
      count,
      start: draft.entered[text] ?? given?.[kind],
      back: trail.length > 1,
      onChange,
      check,
    };
    const next = await askQuestion(reply.question, terms, record.map);
    if (next === BACK) trail.pop();
    else trail.push(next);
  }
  if (recall("draft")?.scope === scope) forget("draft");
  return trail.at(-1).reply;
}

async function askQuestion({ kind, text, among, least, most }, terms, map) {
  if (kind === "cards") return pickCards(text, terms);
  if (kind === "tickets") return pickTickets(text, await loadAtlas(map), among, terms);
  const input = numberInput(terms.start, least, most, terms.onChange, { required: true });
  return askForm("The round is over", field(text, input), () => +input.value, terms);
}
