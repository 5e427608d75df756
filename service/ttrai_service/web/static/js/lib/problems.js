// Telling the user what went wrong. A notice takes room of its own, so it never lies over a control.

import { button, fill, h } from "./dom.js";
import { capital } from "./words.js";

/** A failure that is no fault of the page. Its message is fit to show. `remedy` is {label, action}. */
export class Problem extends Error {
  constructor(message, remedy) {
    super(message);
    this.remedy = remedy;
  }
}

const outage = h("p.outage", { role: "status" });
const complaint = h("div.complaint", { role: "alert" });
const notices = h("div.notices", outage, complaint);
const outages = new Map();

/** Moves the notices to the foremost `data-notices` slot: a dialog's, the screen's or the page's. */
export function placeNotices() {
  const slot = ["dialog[open]", "main", "body >"]
    .map((within) => [...document.querySelectorAll(`${within} [data-notices]`)].at(-1))
    .find(Boolean);
  if (notices.parentElement !== slot) slot.append(notices);
}

export function complain(message, remedy) {
  const sentence = (line) => capital(line) + (/[.?!…:]$/.test(line) ? "" : ".");
  placeNotices();
  fill(
    complaint,
    h("p", message.split("\n").map(sentence).join("\n")),
    remedy && button(remedy.label, remedy.action, { kind: "small" }),
    button("×", clearComplaint, { kind: "close", "aria-label": "Dismiss" }),
  );
  if (!notices.closest(".statusbar")) notices.scrollIntoView({ block: "nearest" });
}

export function clearComplaint() {
  fill(complaint);
}

/** Says what `sufferer` is waiting for, until this is called again with no words. */
export function noteOutage(sufferer, words) {
  if (words) outages.set(sufferer, words);
  else outages.delete(sufferer);
  const [first = ""] = outages.values();
  if (outage.textContent === first) return;
  placeNotices();
  outage.textContent = first;
}

// A complaint is about the last thing tried, so it goes with the next. It stays until the click has been
// handled, because its going may move what was clicked.
let standing = null;
addEventListener("click", () => (standing = complaint.firstChild), true);
addEventListener("click", ({ target }) => {
  const tried = target.closest("button, .button, input, select, .viewport") || !target.isConnected;
  if (tried && standing && standing === complaint.firstChild) clearComplaint();
});
