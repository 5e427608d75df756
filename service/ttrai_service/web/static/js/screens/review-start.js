// Choosing a game to review.

import { gameTitle } from "../games.js";
import { field, fill, h } from "../lib/dom.js";
import { fileButton } from "../lib/files.js";
import { savedGames, savedReviews } from "../lib/storage.js";
import { savedList } from "../parts/saved.js";
import { address, OPEN_RECORD } from "./addresses.js";
import { loadIntoReview } from "./loading.js";
import { describeGame } from "./lobby.js";

export function openReviewStart(root) {
  const text = h("textarea", {
    rows: 9,
    required: true,
    spellcheck: "false",
    placeholder: "Move 2 :22:05:34\nAnn keeps 2 destination(s)\n…",
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    await loadIntoReview(text.value, "the text");
  };
  fill(
    root,
    h(
      "div.lobby.narrow",
      h(
        "header",
        h("h1", "Review"),
        h("p", "Every move is judged on what its player could see, so bad luck is never called a mistake."),
      ),
      savedList(
        "Your games",
        reviewable,
        "Its review goes too. A game that was played here stays on the server.",
      ),
      h(
        "form.panel.stack",
        { onsubmit, "aria-label": "Open a game" },
        h("h2", "Open a game"),
        field("Paste a record, or the log from a game's review page on Board Game Arena", text),
        h(
          "div.buttons",
          h("button.primary", { "data-acts": true }, "Open"),
          fileButton("Upload a file", loadIntoReview),
        ),
        h("div", { "data-notices": true }),
      ),
    ),
  );
}

/** The finished hosted games, and whatever else has been opened here. */
function reviewable() {
  const hosted = savedGames()
    .filter(({ over }) => over)
    .map((game) => {
      const row = describeGame(game, "review");
      const forget = () => [row.forget(), savedReviews.remove(game.id)];
      return { ...row, id: game.id, forget };
    });
  const opened = savedReviews
    .all()
    .filter(({ id }) => !hosted.some((game) => game.id === id))
    .map(({ id, record, review, seen }) => ({
      address: address("review", OPEN_RECORD, id),
      names: record.players,
      kind: gameTitle(record),
      state: review ? "judged" : "not judged",
      seen,
      forget: () => savedReviews.remove(id),
    }));
  return [...hosted, ...opened].sort((a, b) => b.seen - a.seen);
}
