// Plays the frontend's own game to its end, against ttrai. Start `ttrai serve --http-port 8080`, then:
//
//     npm install && npm run build && npm start -- [URL] [BOT]

import { type Action, Game } from "./game.js";
import { opponent } from "./opponent.js";

const [url = "http://127.0.0.1:8080", bot = "expert"] = process.argv.slice(2);
const askRobot = opponent(url, bot);
const game = new Game(["Ann", "Robot"]);

function inWords(action: Action): string {
  if (action.kind === "claim") return `claims ${action.track.from} - ${action.track.to}`;
  return action.kind === "take" ? `takes ${game.row[action.slot]}` : "draws a card";
}

while (game.turnsLeft !== 0) {
  // A frontend would let its player pick. Here they take the first action, which is a claim if there is one.
  let [action] = game.actions();
  if (game.mover.name === "Robot") {
    const answer = await askRobot(game);
    action = answer.action;
    console.log(`Robot ${inWords(action)}. ${answer.reason}`);
  }
  game.play(action);
}
for (const { name, trains } of game.players) console.log(`${name}: ${trains} trains left`);
