// The pile game's scores.

import { h, panel } from "../lib/dom.js";
import { chips } from "../parts/cards.js";
import { scoreCards } from "../parts/scores.js";
import { seatBadge } from "../parts/table.js";

export function roundEnds(history) {
  return history.flatMap((entry) => entry.round_end ?? []);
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

export function pileScoreSheet(score, { record }) {
  const ends = roundEnds(record.history);
  const lines = (player, seat) => {
    const earlier = record.start?.players[seat].total;
    const round = ({ scores, hands }, place) => [
      `Round ${place + 1}`,
      scores[seat],
      scores[seat] ? hands[seat] && chips(hands[seat]) : "went out",
    ];
    return [
      earlier && ["Before the advisor joined", earlier],
      ...ends.map(round),
      ends.length < record.rounds && [`Round ${ends.length + 1}`, player.score, "the hand as it stood"],
    ].filter(Boolean);
  };
  return [h("p.quiet", "The lowest total wins."), scoreCards(score, lines, (a, b) => a.total - b.total)];
}
