// Following a hosted game through dropped connections and restarts of the server.

import { stream } from "../lib/service.js";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 4000;
const PASSING = ["unavailable", "resource_exhausted", "deadline_exceeded", "canceled"];

/** Passes each event to `onNews(events, view)` once, and each break to `onLost()`, until the game is over. */
export async function watchGame(access, onNews, onLost, signal) {
  let [seen, wait] = [0, FIRST_WAIT_MS];
  while (!signal.aborted) {
    try {
      for await (const { events, view } of stream(
        "Host/WatchGame",
        { ...access, after_event: seen },
        signal,
      )) {
        seen = events.at(-1)?.number ?? seen;
        wait = document.hidden ? LONGEST_WAIT_MS : FIRST_WAIT_MS;
        onNews(events, view);
        if (view.over && seen >= view.version) return;
        // A browser has only six connections to a server, so a tab that is out of sight gives its one up.
        if (document.hidden) break;
      }
    } catch (error) {
      if (!PASSING.includes(error.code)) throw error;
      onLost();
    }
    await pause(wait);
    wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  }
}

/** Coming back to the tab cuts it short. */
function pause(milliseconds) {
  return new Promise((resolve) => {
    const wake = () => {
      document.removeEventListener("visibilitychange", wake);
      resolve();
    };
    document.addEventListener("visibilitychange", wake);
    setTimeout(wake, milliseconds);
  });
}
