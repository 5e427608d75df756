// Telling the user what went wrong.

import { button, fill, h } from "./dom.js";

/** A failure that is no fault of the page. Its message is fit to show. */
export class Problem extends Error {}

const box = document.querySelector(".complaint");

export function complain(message) {
  box.showPopover();
  fill(box, h("p", message.charAt(0).toUpperCase() + message.slice(1)), button("Dismiss", clearComplaint));
}

export function clearComplaint() {
  box.hidePopover();
  fill(box);
}
