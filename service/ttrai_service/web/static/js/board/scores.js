// The board game's final score.

import { h } from "../lib/dom.js";
import { plural, signed } from "../lib/words.js";
import { scoreCards } from "../parts/scores.js";
import { pairWords } from "./atlas.js";

function ticketLine({ ticket, completed, points }) {
  return h(
    "span",
    { class: completed ? "done" : "missed" },
    `${completed ? "✓" : "✗"} ${pairWords(ticket)} ${signed(points)}`,
  );
}

export function boardScoreSheet(score, { table: { atlas, state }, standing }) {
  const lines = (player, seat) => {
    const { routes } = state.position.players[seat];
    const { tickets, stations_left: unbuilt } = standing.players[seat];
    const bonuses = [
      atlas.longest_path_bonus && `longest path ${player.longest_path}`,
      atlas.globetrotter_bonus && `${plural(player.tickets_completed, "ticket")} done`,
    ];
    return [
      ["Routes", signed(player.route_points), `${routes.length} claimed`],
      ["Tickets", signed(player.ticket_points), tickets.map(ticketLine)],
      ["Bonus", signed(player.bonus), bonuses.filter(Boolean).join(", ")],
      atlas.stations && ["Stations", signed(player.station_points), `${unbuilt} not built`],
    ].filter(Boolean);
  };
  return scoreCards(score, lines, (a, b) => b.total - a.total);
}
