// Starting a hosted game, or going back to one.

import { gameTitle } from "../games.js";
import { fill, h } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { forgetGame, randomId, recall, remember, savedGames, saveGame } from "../lib/storage.js";
import { botSpec, LEVELS } from "../lib/words.js";
import { savedList } from "../parts/saved.js";
import { address } from "./addresses.js";
import { Setup } from "./setup.js";

const ROLES = [
  ["you", "You"],
  ["friend", "Friend, by link"],
  ...LEVELS.map((name, place) => [botSpec(place + 1), `Bot ${place + 1}: ${name}`]),
];

function firstChoices() {
  return {
    seats: [
      { name: "Player", role: "you" },
      { name: "Ada", role: botSpec(3) },
    ],
  };
}

export async function openLobby(root, signal) {
  const setup = await Setup.open(recall("setup") ?? firstChoices(), ROLES, signal);
  const start = h("button.primary.large", { "data-acts": true }, "Start the game");
  const onsubmit = async (event) => {
    event.preventDefault();
    start.disabled = true;
    await createGame(setup).finally(() => (start.disabled = false));
  };
  fill(
    root,
    h(
      "div.lobby",
      h(
        "header",
        h("h1", "All aboard"),
        h("p", "Play Ticket to Ride against the engine or your friends, then see where the game was won."),
      ),
      savedList(
        "Your games",
        () => savedGames().map((game) => describeGame(game, "game")),
        "It stays on the server, but only its link will open it.",
      ),
      h(
        "form.panel.stack",
        { onsubmit, "aria-label": "New game" },
        h("h2", "New game"),
        setup.element,
        start,
        h("div", { "data-notices": true }),
      ),
      setup.preview,
    ),
  );
}

async function createGame(setup) {
  const { game, seats } = setup.choices;
  const { map, rules, rounds } = setup.options;
  const created = await call("Host/CreateGame", {
    request_id: randomId(16), // So that sending it again makes no second game.
    game,
    seats: seats.map(({ role }, seat) => ({
      name: setup.names[seat],
      bot: ["you", "friend"].includes(role) ? "" : role,
    })),
    options: { map: map && { name: map }, rules: rules && { name: rules }, rounds },
  });
  const { game_id: id, owner_token: owner, seat_tokens: invitations } = created;
  const token = invitations[setup.ownSeat];
  remember("setup", setup.choices);
  saveGame({
    id,
    token,
    owner,
    invitations,
    game,
    map,
    names: setup.names,
    inviting: true,
    seen: Date.now(),
  });
  location.hash = address("game", id, token);
}

/** A row of a saved list, which opens the game on this screen. */
export function describeGame(game, screen) {
  const { id, token, names, over, seen } = game;
  const state = over ? "finished" : "under way";
  return {
    address: address(screen, id, token),
    names,
    kind: gameTitle(game),
    state,
    seen,
    forget: () => forgetGame(id),
  };
}
