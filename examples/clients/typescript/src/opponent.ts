// All that a frontend needs of ttrai: it describes its own game, and is told which of its actions to play.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { type Action, type Card, type Game, TICKETS, type Track, TRACKS, TRAINS } from "./game.js";
import { BotService } from "./gen/ttrai/v1/bot_service_pb.js";
import type { MoveSchema } from "./gen/ttrai/v1/moves_pb.js";
import { Color } from "./gen/ttrai/v1/pieces_pb.js";
import type { BoardPositionSchema } from "./gen/ttrai/v1/positions_pb.js";

/** Made from the frontend's own tables, so the two cannot disagree over a colour or a spelling. */
const MAP = {
  name: "iberia",
  trains: TRAINS,
  max_players: 2,
  opening_deal: { deal: 2, keep: 2 },
  routes: TRACKS.map(({ from, to, length, color }) => [from, to, length, color]),
  tickets: TICKETS.map(({ from, to, points }) => [from, to, points]),
};

export function opponent(baseUrl: string, bot: string) {
  const client = createClient(BotService, createConnectTransport({ baseUrl }));
  return async (game: Game): Promise<{ action: Action; reason: string }> => {
    const actions = game.actions();
    const moves = actions.map((action, place) => ({ id: `${place}`, action: move(game, action) }));
    const { suggestions } = await client.suggest({
      position: { form: { case: "board", value: { ...position(game), legalMoves: { moves } } } },
      bot,
      budget: { amount: { case: "timeMs", value: 200 } },
    });
    const [best] = suggestions;
    return { action: actions[Number(best.move?.id)], reason: best.reason };
  };
}

/** What the mover can see: their own cards and tickets, and only how many the others hold. */
function position(game: Game) {
  return {
    map: { form: { case: "json", value: MAP } },
    rules: { form: { case: "name", value: "casual" } },
    toMove: game.mover.name,
    players: game.players.map((player) => ({
      name: player.name,
      routes: player.tracks.map(route),
      trains: player.trains,
      ...(player === game.mover
        ? { hand: counted(player.hand), tickets: { tickets: player.tickets.map(cities) } }
        : { handSize: player.hand.length, ticketCount: player.tickets.length }),
    })),
    faceUp: { colors: game.row.map(color) },
    discards: counted(game.discards),
    cardsDrawn: game.cardsDrawn,
    turnsLeft: game.turnsLeft,
  } satisfies MessageInitShape<typeof BoardPositionSchema>;
}

function move(game: Game, action: Action): MessageInitShape<typeof MoveSchema>["action"] {
  switch (action.kind) {
    case "draw":
      return { case: "drawBlind", value: {} };
    case "take":
      return { case: "drawFaceUp", value: { color: color(game.row[action.slot]) } };
    case "claim":
      return { case: "claim", value: { route: route(action.track), pay: counted(action.cards) } };
  }
}

function cities({ from, to }: { from: string; to: string }) {
  return { cityA: from, cityB: to };
}

function route(track: Track) {
  return { ...cities(track), color: color(track.color) };
}

function color(name: Card | "gray"): Color {
  return Color[name.toUpperCase() as Uppercase<typeof name>];
}

function counted(cards: Card[]) {
  const counts: Partial<Record<Card, number>> = {};
  for (const card of cards) counts[card] = (counts[card] ?? 0) + 1;
  return counts;
}
