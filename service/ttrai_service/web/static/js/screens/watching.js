// Following a hosted game through dropped and silent connections, and restarts of the server.

import { follow } from "../lib/service.js";
import { pause } from "../lib/visit.js";

/** The server sends something every 30 seconds. */
const LONGEST_SILENCE_MS = 40_000;
const NEWS_DUE_MS = 4000;
const HIDDEN_WAIT_MS = 4000;

export class Watcher {
  #seen = 0;
  #line = new AbortController();

  constructor(access, signal) {
    Object.assign(this, { access, signal });
  }

  /** Passes each event to `onNews(events, view)` once, and resolves when the game is over. */
  async run(onNews) {
    let over = false;
    const onReply = ({ events, view }) => {
      this.#seen = events.at(-1)?.number ?? this.#seen;
      over = view.over && this.#seen >= view.version;
      if (events.length) onNews(events, view);
      // A browser has only six connections to a server, so a tab that is out of sight gives its one up.
      return over || document.hidden;
    };
    const request = () => ({ ...this.access, after_event: this.#seen });
    while (!over) {
      const line = (this.#line = new AbortController());
      try {
        await follow(
          "Host/WatchGame",
          request,
          onReply,
          AbortSignal.any([this.signal, line.signal]),
          LONGEST_SILENCE_MS,
        );
        if (!over) await pause(HIDDEN_WAIT_MS, this.signal);
      } catch (error) {
        if (this.signal.aborted || !line.signal.aborted) throw error;
      }
    }
  }

  /** Another call has shown this version. A stream that does not bring it soon is dead, however recently it spoke. */
  expect(version) {
    setTimeout(() => this.#seen < version && this.#line.abort(), NEWS_DUE_MS);
  }
}
