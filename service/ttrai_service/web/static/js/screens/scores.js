// The dialog with a finished game's score.

import { GAMES } from "../games.js";
import { ask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { listed } from "../lib/words.js";
import { verdict } from "../parts/scores.js";

/** `score` may name who `resigned`. `buttons(leave)` gives the ways on, and this resolves with what leaves. */
export async function showScores(table, record, score, buttons) {
  const standing = await call("Rules/GetStanding", { record: { json: record } });
  return ask(verdict(score.winners), (leave) => [
    score.resigned?.length > 0 &&
      h("p", `${listed(score.resigned)} resigned. These are the points as they stood.`),
    GAMES[record.game].scoreSheet(score, { table, record, standing }),
    h("div.buttons", buttons(leave)),
  ]);
}
