// The board game's final score.

import { h } from "../lib/dom.js";
import { plural, signed } from "../lib/words.js";
import { scoreCards } from "../parts/scores.js";
import { joins, pairWords } from "./atlas.js";

/** The tickets that a record shows a player to hold at its end. */
export function finalTickets(record, seat) {
  const keeps = record.history.filter(
    ({ player, move }) => player === record.players[seat] && Array.isArray(move.keep),
  );
  const shown = record.final_tickets?.[seat] ?? [];
  return shown.length ? shown : keeps.flatMap(({ move }) => move.keep);
}

export function boardScoreSheet({ atlas, state }, score, record) {
  const lines = (player, seat) => {
    const { routes, stations } = state.position.players[seat];
    const ticketLine = (ticket) => {
      const done = joins([...routes, ...player.borrowed_routes], ticket);
      const points = signed((done ? 1 : -1) * atlas.ticketPoints(ticket));
      return h(
        "span",
        { class: done ? "done" : "missed" },
        `${done ? "✓" : "✗"} ${pairWords(ticket)} ${points}`,
      );
    };
    const bonuses = [
      atlas.longest_path_bonus && `longest path ${player.longest_path}`,
      atlas.globetrotter_bonus && `${plural(player.tickets_completed, "ticket")} done`,
    ];
    return [
      ["Routes", signed(player.route_points), `${routes.length} claimed`],
      ["Tickets", signed(player.ticket_points), finalTickets(record, seat).map(ticketLine)],
      ["Bonus", signed(player.bonus), bonuses.filter(Boolean).join(", ")],
      atlas.stations && [
        "Stations",
        signed(player.station_points),
        `${atlas.stations - stations.length} not built`,
      ],
    ].filter(Boolean);
  };
  return scoreCards(score, lines, (a, b) => b.total - a.total);
}
