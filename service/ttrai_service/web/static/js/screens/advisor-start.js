// Starting the advisor: a game from its deal, a position, a saved file, or a table that is open already.

import { GAMES, gameTitle } from "../games.js";
import { fill, h } from "../lib/dom.js";
import { fileButton } from "../lib/files.js";
import { Problem } from "../lib/problems.js";
import { recall, remember, savedTables } from "../lib/storage.js";
import { plural } from "../lib/words.js";
import { savedList } from "../parts/saved.js";
import { address, openTable } from "./addresses.js";
import { loadIntoAdvisor } from "./loading.js";
import { writeStep } from "./scribe.js";
import { Setup } from "./setup.js";

const ROLES = [
  ["you", "You"],
  ["rival", "Rival"],
];

export async function openAdvisorStart(root, signal) {
  const seats = [
    { name: "Me", role: "you" },
    { name: "Rival", role: "rival" },
  ];
  const setup = await Setup.open(recall("advisor-setup") ?? { seats }, ROLES, signal);
  const onsubmit = async (event) => {
    event.preventDefault();
    await begin(setup, event.submitter.value === "position");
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
      savedList(
        "Your tables",
        () => savedTables.all().map(describe),
        "It is kept nowhere else, unless you saved it.",
      ),
      h(
        "form.panel.stack",
        { onsubmit, "aria-label": "New table" },
        h("h2", "New table"),
        setup.element,
        h("button.primary.large", { "data-acts": true }, "Start from the deal"),
        h("p.quiet", "Is the game under way already? Copy the table as it stands, and play on from there."),
        h(
          "div.buttons",
          h("button", { value: "position", "data-acts": true }, "Set up a position"),
          fileButton("Load a file", loadIntoAdvisor),
        ),
        h("div", { "data-notices": true }),
      ),
      setup.preview,
    ),
  );
}

async function begin(setup, fromPosition) {
  const { names, ownSeat: seat, options, choices } = setup;
  if (seat < 0) throw new Problem("Say which player you are.");
  if (new Set(names.map((name) => name.toLowerCase())).size < names.length || names.includes("")) {
    throw new Problem("Give each player a name of their own.");
  }
  remember("advisor-setup", choices);
  if (fromPosition)
    return openTable({ position: GAMES[choices.game].Editor.blank(names, seat, options), editing: true });
  const blank = { game: choices.game, ...options, players: names };
  const { record } = await writeStep(blank, seat, { deal: true }, `deal of ${gameTitle(blank)}`);
  return openTable({ record, seat });
}

function describe({ id, editing, position, record, seen }) {
  return {
    address: address("advisor", id),
    names: editing ? position.players.map(({ name }) => name) : record.players,
    kind: gameTitle(editing ? position : record),
    state: editing ? "being set up" : plural(record.history.length, "move"),
    seen,
    forget: () => savedTables.remove(id),
  };
}
