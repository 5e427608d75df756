// What a review says, in words: of one move, and of each player's game.

import { button, h, panel } from "../lib/dom.js";
import { capital, percent, signed } from "../lib/words.js";
import { seatBadge } from "../parts/table.js";
import { chancesAt, FAULT_SIGNS } from "./review-chart.js";

const GRADE_WORDS = {
  forced: "Forced",
  best: "Best",
  good: "Good",
  unclear: "Too close to call",
  repeat: "The same idea again",
};

export const PLAYED_LABEL = "P";
export const BETTER_LABEL = "★";

function gradeTag(grade) {
  const words = GRADE_WORDS[grade] ?? `${FAULT_SIGNS[grade]} ${capital(grade)}`;
  return h("p.grade", { "data-grade": grade }, words);
}

export function markedMove(kind, label, words) {
  return h("p.marked", h("span.mark", { "data-kind": kind }, label), h("b", capital(words)));
}

function assumption(note) {
  return h("p.quiet", `Assumed: ${note}.`);
}

/** Only an error states a loss, which is then the height of its step on the chart. */
function chanceWords(decision) {
  const [before, after] = chancesAt(decision);
  if (!(decision.grade in FAULT_SIGNS)) return `${percent(after)} to win.`;
  const loss = `${(100 * decision.loss).toFixed(1)} ±${(100 * decision.loss_error).toFixed(1)}`;
  return `From ${percent(before, 1)} to ${percent(after, 1)} to win, a loss of ${loss} points.`;
}

/** `decision` and `skipped` are the review's entries for this move, if it has any. */
export function movePanel(table, entry, decision, skipped, review) {
  const { grade, better, assumed, repeats } = decision ?? {};
  const charged = repeats && review?.decisions.find(({ number }) => number === repeats);
  return panel(
    `${entry.player}'s move`,
    decision && gradeTag(grade),
    markedMove("played", PLAYED_LABEL, table.moveWords(entry.move)),
    decision && h("p", chanceWords(decision)),
    charged && h("p", `It is charged once, at move ${charged.log_number ?? charged.number}.`),
    better && [
      markedMove("advice", BETTER_LABEL, table.moveWords(better.move)),
      h("p", capital(better.reason)),
    ],
    assumed?.map(assumption),
    skipped && h("p.quiet", `Not judged: ${skipped.reason}.`),
  );
}

/** Clicking a player charts their game. */
export function summaryPanel(review, names, shownSeat, showSeat) {
  const figure = (value, label) => h("li", h("b", value), " ", label);
  const playerLines = (player) => {
    const seat = names.indexOf(player.name);
    const pressed = { kind: "option", "aria-pressed": seat === shownSeat, "data-key": `chart ${seat}` };
    return [
      button(
        [seatBadge(seat), h("b", player.name), h("small", `${player.decisions} judged`)],
        () => showSeat(seat),
        pressed,
      ),
      h(
        "ul.stats",
        figure(player.blunders, player.blunders === 1 ? "blunder" : "blunders"),
        figure(player.mistakes, player.mistakes === 1 ? "mistake" : "mistakes"),
        figure(player.inaccuracies, player.inaccuracies === 1 ? "inaccuracy" : "inaccuracies"),
      ),
      h(
        "ul.stats",
        figure(`${signed(-100 * player.lost)}%`, "by errors"),
        figure(`${signed(100 * player.luck)}%`, "by luck"),
      ),
    ];
  };
  return panel(
    "Summary",
    review.stopped && h("p", "The review ran out of time, and shows what had been judged."),
    review.players.map(playerLines),
    review.assumed?.map(assumption),
    review.result && h("p", h("b", review.result.text)),
  );
}
