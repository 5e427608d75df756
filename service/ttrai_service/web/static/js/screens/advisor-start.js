// Starting the advisor: a game from its deal, a position, or a saved file.
//
// What it works on is {record, seat} or {position}. A saved file is just the record or the position.

import { GAMES } from "../games.js";
import { ask } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { fileButton } from "../lib/files.js";
import { Problem } from "../lib/problems.js";
import { call } from "../lib/service.js";
import { recall, remember } from "../lib/storage.js";
import { Setup } from "./setup.js";

const ROLES = [
  ["you", "You"],
  ["rival", "Rival"],
];

/** Only a position has these keys. The server does the real reading. */
const POSITION_KEY = /\b(hand|to_move)["']?\s*:/i;

export async function openAdvisorStart(root, signal) {
  const seats = [
    { name: "Me", role: "you" },
    { name: "Rival", role: "rival" },
  ];
  const setup = await Setup.open({ seats }, ROLES, signal);
  const onsubmit = async (event) => {
    event.preventDefault();
    const { names, ownSeat: seat, options, choices } = setup;
    const { scribe, Editor } = GAMES[choices.game];
    if (seat < 0) throw new Problem("Say which player you are.");
    if (new Set(names.map((name) => name.toLowerCase())).size < names.length || names.includes("")) {
      throw new Problem("Give each player a name of their own.");
    }
    if (event.submitter.value === "position") return begin({ position: Editor.blank(names, seat, options) });
    return begin(await withRecord({ json: await scribe.begin(names, seat, options) }));
  };
  fill(
    root,
    h(
      "div.lobby",
      h(
        "header",
        h("h1", "Advisor"),
        h("p", "For a game on a real table. Click in each turn as it happens, and get advice on yours."),
      ),
      h(
        "form.panel.stack",
        { onsubmit, "aria-label": "New table" },
        h("h2", "New table"),
        setup.element,
        h("button.primary.large", "Start from the deal"),
        h(
          "div.buttons",
          h("button", { value: "position" }, "Set up a position"),
          fileButton("Load a file", async (text) => begin(await load(text))),
        ),
        recall("advisor") &&
          h(
            "p.quiet",
            "This replaces ",
            h("a", { href: "#/advisor" }, "the table that you have open"),
            ", so save that first.",
          ),
      ),
      setup.preview,
    ),
  );
}

function begin(work) {
  remember("advisor", work);
  if (location.hash === "#/advisor") dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = "#/advisor";
}

async function load(text) {
  if (!POSITION_KEY.test(text)) return withRecord({ text });
  const { position } = await call("Rules/ListLegalMoves", { position: { text } });
  return { position };
}

async function withRecord(given) {
  const { record } = await call("Rules/ReplayRecord", { record: given });
  const seats = [...record.players.keys()].filter((seat) =>
    GAMES[record.game].scribe.knowsSeat(record, seat),
  );
  if (!seats.length)
    throw new Problem(
      "The advisor needs a record that gives your opening hand and the cards on the table. Try Review.",
    );
  const choices = (answer) =>
    h(
      "div.options",
      seats.map((seat) => button(record.players[seat], () => answer(seat), { kind: "option" })),
    );
  const seat = seats.length === 1 ? seats[0] : await ask("Which player are you?", choices);
  await call("Rules/ReplayRecord", { record: { json: record }, seat });
  return { record, seat };
}
