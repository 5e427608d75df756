// Inviting friends to a hosted game, and handing a seat to a bot.

import { ask } from "../lib/dialog.js";
import { button, field, h } from "../lib/dom.js";
import { call } from "../lib/service.js";
import { savedGame } from "../lib/storage.js";
import { botSpec, LEVELS } from "../lib/words.js";
import { address } from "./addresses.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The seats, other than the viewer's, whose links this browser holds. */
export function friendSeats(view) {
  const { invitations = [] } = savedGame(view.game_id) ?? {};
  return invitations.flatMap((token, seat) => (token && seat !== view.seat ? [seat] : []));
}

function linkRow(label, hash, ...more) {
  const value = new URL(hash, location).href;
  const input = h("input", { value, readonly: true, onfocus: () => input.select() });
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(value);
    target.textContent = "Copied";
  };
  // There is no clipboard on plain HTTP, except at localhost.
  return h("div.link", field(label, input), navigator.clipboard && button("Copy", copy), more);
}

export function invite(view) {
  const { game_id } = view;
  const { owner, invitations } = savedGame(game_id) ?? {};
  return ask("Invite", (answer) => {
    const friend = (seat) => {
      const { name, bot, resigned } = view.seats[seat];
      const assign = () =>
        answer(
          call("Host/AssignSeat", { game_id, token: owner, seat, bot: bot ? "" : botSpec(LEVELS.length) }),
        );
      const handOver = !view.over && !resigned && button(bot ? "Hand it back" : "Let a bot play", assign);
      return linkRow(`${name}'s link`, address("game", game_id, invitations[seat]), handOver);
    };
    return [
      friendSeats(view).length > 0 &&
        h("p", "Send each friend their own link. Whoever has it sees that hand and plays it."),
      friendSeats(view).map(friend),
      linkRow("A link for spectators", address("game", game_id)),
      LOOPBACK.includes(location.hostname) &&
        h(
          "p.quiet",
          "These links open only on this computer. For others, start the server with --host, and open this page at an address that they can reach.",
        ),
    ];
  });
}
