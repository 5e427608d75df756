// The pile game's scores.

import { h, panel } from "../lib/dom.js";
import { chips } from "../parts/cards.js";
import { scoreCards } from "../parts/scores.js";
import { seatBadge } from "../parts/table.js";

export function roundEnds(history) {
  return history.flatMap((entry) => entry.round_end ?? []);
}

/** What a hand would score now: its most numerous colour or its number of colours, whichever is more. */
export function handScore(hand) {
  return Math.max(Object.keys(hand).length, ...Object.values(hand));
}

export function roundsPanel(players, history) {
  const row = ({ scores }, round) =>
    h(
      "tr",
      h("th", { scope: "row" }, round + 1),
      scores.map((score) => h("td", score)),
    );
  const head = players.map(({ name }, seat) =>
    h("th", { scope: "col", "aria-label": name }, seatBadge(seat)),
  );
  const rows = roundEnds(history).map(row);
  return (
    rows.length > 0 &&
    panel("Rounds", h("table.figures", h("thead", h("tr", h("td"), head)), h("tbody", rows)))
  );
}

export function pileScoreSheet(_table, score, record) {
  const lines = (_, seat) =>
    roundEnds(record.history).map(({ scores, hands }, round) => [
      `Round ${round + 1}`,
      scores[seat],
      scores[seat] ? hands[seat] && chips(hands[seat]) : "went out",
    ]);
  return [h("p.quiet", "The lowest total wins."), scoreCards(score, lines, (a, b) => a.total - b.total)];
}
