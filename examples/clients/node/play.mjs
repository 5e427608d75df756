// Play a hosted game to its end from Node, over gRPC and with the typed messages. Start `ttrai serve`, then:
//
//     npm install --prefix examples/clients/node
//     node examples/clients/node/play.mjs [ADDRESS] [BOT]
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [address = "127.0.0.1:50051", bot = "quick"] = process.argv.slice(2);

const protos = protoLoader.loadSync("ttrai/v1/host_service.proto", {
  includeDirs: [fileURLToPath(new URL("../../../protos", import.meta.url))],
  enums: String,
  arrays: true,
});
const { HostService } = grpc.loadPackageDefinition(protos).ttrai.v1;
const host = new HostService(address, grpc.credentials.createInsecure());
const call = (method, request) => promisify(host[method]).call(host, request);

const game = await call("createGame", {
  seats: [{ name: "You" }, { name: "Robot", bot }],
  requestId: randomUUID(),
});
const seat = { gameId: game.gameId, token: game.seatTokens[0] };

let movedAt = 0;
for await (const { view } of host.watchGame(seat)) {
  const version = view.version ?? 0;
  const { moves } = view.position.board.legalMoves;
  // A view can cross with our own move, and is then out of date.
  if (moves.length > 0 && version >= movedAt) {
    // A frontend would let its player pick. Here the first claim is made, or else the first move.
    const move = moves.find((one) => one.claim) ?? moves[0];
    console.log(JSON.stringify(move));
    movedAt = (await call("submitMove", { ...seat, move, version })).eventNumber;
  }
  if (view.over) {
    for (const player of view.score.players) console.log(`${player.name}: ${player.total ?? 0}`);
    console.log("Winner:", view.score.winners.join(" and "));
  }
}
host.close();
