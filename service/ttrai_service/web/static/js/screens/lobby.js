// Starting a hosted game, or going back to one.

import { GAMES } from "../games.js";
import { confirmThat } from "../lib/dialog.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { forgetGame, recall, remember, savedGames, saveGame } from "../lib/storage.js";
import { botSpec, LEVELS, listed, mapTitle } from "../lib/words.js";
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
  const start = h("button.primary.large", "Start the game");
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
      h(
        "form.panel.stack",
        { onsubmit, "aria-label": "New game" },
        h("h2", "New game"),
        setup.element,
        start,
      ),
      setup.preview,
      gameList("Your games", (game) => gameAddress("game", game.id, game.token)),
    ),
  );
}

export function gameAddress(screen, id, token) {
  return `#/${[screen, id, token].filter(Boolean).join("/")}`;
}

async function createGame(setup) {
  const { game, seats } = setup.choices;
  const { map, rules, rounds } = setup.options;
  const created = await call("Host/CreateGame", {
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
  saveGame({ id, token, owner, invitations, game, map, names: setup.names, seen: Date.now() });
  location.hash = gameAddress("game", id, token);
}

/** The games that this browser knows of, each a link to `addressOf(game)`. */
export function gameList(title, addressOf, wanted = () => true) {
  const element = h("div.saved");
  const row = (game) => {
    const when = new Date(game.seen).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const kind = game.map ? mapTitle(game.map) : GAMES[game.game].title;
    const remove = async () => {
      await confirmThat(
        "Forget this game?",
        "It stays on the server, but only its link will open it.",
        "Forget it",
      );
      forgetGame(game.id);
      show();
    };
    return h(
      "li",
      h(
        "a",
        { href: addressOf(game) },
        h("b", listed(game.names)),
        h("small", `${kind} · ${game.over ? "finished" : "under way"} · ${when}`),
      ),
      button("×", remove, { kind: "close", "aria-label": `Forget the game of ${when}` }),
    );
  };
  const show = () => {
    const games = savedGames().filter(wanted);
    fill(element, games.length > 0 && panel(title, h("ul", games.map(row))));
  };
  show();
  return element;
}
