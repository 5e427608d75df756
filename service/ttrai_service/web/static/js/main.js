// Opens the screen that the address names. Whatever a reload needs is in the address or in storage.

import { openActivities } from "./activities/screen.js";
import { closeDialogs } from "./lib/dialog.js";
import { h } from "./lib/dom.js";
import { clearComplaint, complain, placeNotices, Problem } from "./lib/problems.js";
import { migrateStorage } from "./lib/storage.js";
import { beginVisit } from "./lib/visit.js";
import { capital } from "./lib/words.js";
import { openAdvisor } from "./screens/advisor.js";
import { openCoach } from "./screens/coach.js";
import { openGame } from "./screens/game.js";
import { openGuide } from "./screens/guide.js";
import { openLobby } from "./screens/lobby.js";
import { openReview } from "./screens/review.js";

const SCREENS = new Map([
  ["", { open: openLobby, section: "play" }],
  ["game", { open: openGame, section: "play" }],
  ["advisor", { open: openAdvisor, section: "advisor" }],
  ["guide", { open: openGuide, section: "guide" }],
  ["review", { open: openReview, section: "review" }],
  ["coach", { open: openCoach, section: "coach" }],
  ["try", { open: openActivities, section: "try" }],
]);

const main = document.querySelector("main");

async function openScreen() {
  const signal = beginVisit();
  closeDialogs();
  clearComplaint();
  migrateStorage(); // Each time, since a tab may still have the old page open.
  document.title = "ttrai";

  const [name = "", ...rest] = location.hash.split("/").slice(1);
  const screen = SCREENS.get(name) ?? SCREENS.get("");
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.section === screen.section ? "page" : null;
  }
  // Each visit has a root of its own, so a late reply cannot draw over the next screen.
  const root = h("div.screen", h("p.loading", "Loading…"));
  main.replaceChildren(root);
  placeNotices();
  scrollTo(0, 0);
  try {
    await screen.open(root, signal, ...rest);
    placeNotices();
  } catch (error) {
    if (error.name === "AbortError" && !root.isConnected) return;
    root.replaceChildren(deadEnd(error));
    if (!(error instanceof Problem || error.name === "AbortError")) throw error;
  }
}

/** The browser's own messages are for its console. */
function wordsFor(error) {
  if (error instanceof Problem) return error.message;
  return error?.name === "AbortError"
    ? "A question was left unanswered."
    : "The page has gone wrong. Reloading it loses nothing.";
}

function deadEnd(error) {
  return h(
    "section.panel.dead-end",
    { role: "alert" },
    h("h1", "This cannot be opened"),
    h("p", capital(wordsFor(error))),
    h(
      "div.buttons",
      h("button", { onclick: openScreen }, "Try again"),
      h("a.button", { href: "#/" }, "New game"),
      location.hash.startsWith("#/advisor") && h("a.button", { href: "#/advisor/new" }, "Other tables"),
    ),
  );
}

// Handlers need no error code of their own: whatever fails ends here, and is put into words.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  const abandoned = reason.name === "AbortError";
  if (!abandoned) complain(wordsFor(reason), reason.remedy);
  if (abandoned || reason instanceof Problem) event.preventDefault();
});
addEventListener("error", (event) => {
  complain(wordsFor(event.error), event.error?.remedy);
  if (event.error instanceof Problem) event.preventDefault();
});
addEventListener("hashchange", openScreen);
openScreen();
