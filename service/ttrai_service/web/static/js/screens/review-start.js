// Choosing a game to review.

import { field, fill, h } from "../lib/dom.js";
import { fileButton } from "../lib/files.js";
import { call } from "../lib/service.js";
import { recall, remember } from "../lib/storage.js";
import { gameAddress, gameList } from "./lobby.js";

export const OPEN_RECORD = "open";

/** A Board Game Arena log numbers its moves like this, and no record does. */
const LOG_LINE = /^\s*Move \d+\s*:/m;

/** `about` may have the `seat` to look at first, and `warnings` to show. */
export function reviewRecord(record, about) {
  remember("review", { record, ...about });
  location.hash = gameAddress("review", OPEN_RECORD);
}

async function openText(text) {
  const [method, request] = LOG_LINE.test(text)
    ? ["Rules/ImportLog", { log: text }]
    : ["Rules/ReplayRecord", { record: { text } }];
  const { record, warnings } = await call(method, request);
  reviewRecord(record, { warnings });
}

export function openReviewStart(root) {
  const text = h("textarea", {
    rows: 9,
    required: true,
    spellcheck: "false",
    placeholder: "Move 2 :22:05:34\nAnn keeps 2 destination(s)\n…",
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    await openText(text.value);
  };
  const kept = recall("review");
  fill(
    root,
    h(
      "div.lobby.narrow",
      h(
        "header",
        h("h1", "Review"),
        h("p", "Every move is judged on what its player could see, so bad luck is never called a mistake."),
      ),
      h(
        "form.panel.stack",
        { onsubmit, "aria-label": "Open a game" },
        h("h2", "Open a game"),
        field("Paste a Board Game Arena log, or a record", text),
        h("div.buttons", h("button.primary", "Open"), fileButton("Upload a file", openText)),
        kept &&
          h(
            "p.quiet",
            "Or go back to ",
            h("a", { href: gameAddress("review", OPEN_RECORD) }, "the last game that you opened"),
            ".",
          ),
      ),
      gameList(
        "Your finished games",
        ({ id, token }) => gameAddress("review", id, token),
        ({ over }) => over,
      ),
    ),
  );
}
