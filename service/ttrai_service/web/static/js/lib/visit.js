// The stay on one screen. Whatever is still waiting when it ends is called off.

let visit = new AbortController();

export function currentVisit() {
  return visit.signal;
}

export function beginVisit() {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

/** Goes to an address, and opens it afresh if it is the present one. */
export function goTo(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** Rejects if the signal does. Coming back to the tab, or back on line, cuts it short. */
export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const over = new AbortController();
    const timer = setTimeout(end, milliseconds);
    function end() {
      over.abort();
      clearTimeout(timer);
      if (signal.aborted) reject(signal.reason);
      else resolve();
    }
    signal.addEventListener("abort", end, { signal: over.signal });
    addEventListener("online", end, { signal: over.signal });
    document.addEventListener("visibilitychange", () => document.hidden || end(), { signal: over.signal });
  });
}
