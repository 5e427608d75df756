// The final score, part by part.

import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { seatBadge } from "./table.js";

export function verdict(winners) {
  return `${listed(winners)} ${winners.length === 1 ? "wins" : "share the win"}`;
}

/** One card for each player, the winners first. `lines(player, seat)` gives [label, points, detail] rows. */
export function scoreCards(score, lines, better) {
  const won = (player) => score.winners.includes(player.name);
  const resigned = (player) => score.resigned?.includes(player.name) ?? false;
  const line = ([label, points, detail]) =>
    h("div", h("dt", label, detail && h("small", detail)), h("dd", points));
  const sheet = (player) => {
    const seat = score.players.indexOf(player);
    return h(
      "li",
      { class: won(player) && "winner" },
      h(
        "h3",
        seatBadge(seat),
        h(
          "span",
          player.name,
          won(player) && h("small", "★ Winner"),
          resigned(player) && h("small", "Resigned"),
        ),
        h("b.total", player.total),
      ),
      h("dl", lines(player, seat).map(line)),
    );
  };
  return h(
    "ol.scores",
    score.players.toSorted((a, b) => won(b) - won(a) || resigned(a) - resigned(b) || better(a, b)).map(sheet),
  );
}
