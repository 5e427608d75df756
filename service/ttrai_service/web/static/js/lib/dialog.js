// Questions that must be answered, or dismissed, before anything else.

import { button, h } from "./dom.js";
import { justChanged } from "./haste.js";
import { clearComplaint, placeNotices } from "./problems.js";

/**
 * Shows what `build(answer, leave)` returns, and resolves with whatever is passed to either.
 * Dismissing it rejects with an AbortError, which quietly ends a whole series of questions.
 *
 * With `check`, it resolves with `check(answer)`, and stays open with all that was entered if that throws.
 * With `holdsInput`, a click outside does not dismiss it.
 */
export function ask(title, build, { check, holdsInput = false } = {}) {
  return new Promise((resolve, reject) => {
    const dialog = h("dialog", { "aria-label": title });
    const heading = h("h2", title);
    const close = () => {
      if (!dialog.isConnected) return;
      if (dialog.querySelector(".notices")) clearComplaint();
      dialog.close();
      dialog.remove();
      placeNotices();
      for (const behind of document.querySelectorAll(".table, dialog")) justChanged(behind);
      reject(new DOMException("The question was not answered.", "AbortError"));
    };
    const leave = (value) => {
      resolve(value);
      close();
    };
    const checked = async (value) => {
      dialog.ariaBusy = true;
      try {
        leave(await check(value));
      } finally {
        dialog.ariaBusy = false;
      }
    };
    dialog.append(
      h("div.sheet", heading, h("div", { "data-notices": true }), build(check ? checked : leave, leave)),
      button("×", close, { kind: "close", "aria-label": "Close" }),
    );
    if (!holdsInput) dialog.addEventListener("click", ({ target }) => target === dialog && close());
    dialog.addEventListener("close", close);
    clearComplaint();
    document.body.append(dialog);
    dialog.showModal();
    placeNotices();
    justChanged(dialog);
    // The browser scrolls to the first control, which in a long dialog may be at its foot.
    if (dialog.scrollTop) {
      heading.tabIndex = -1;
      heading.focus();
      dialog.scrollTop = 0;
    }
  });
}

export function confirmThat(title, consequence, verb, options) {
  const build = (answer) => [
    h("div.stack", consequence),
    h(
      "div.buttons",
      button(verb, () => answer(true), { kind: "primary" }),
    ),
  ];
  return ask(title, build, options);
}

/** One of some [label, value, note] choices. */
export function askWhich(title, choices) {
  const option =
    (answer) =>
    ([label, value, note]) =>
      button([h("b", label), note && h("small", note)], () => answer(value), { kind: "option" });
  return ask(title, (answer) => h("div.options", choices.map(option(answer))));
}

/** A dialog with inputs and one button, which answers with what `read` then gives. */
export function askForm(title, inputs, read, { back, ...options } = {}) {
  const build = (answer, leave) => {
    const onsubmit = (event) => {
      event.preventDefault();
      return answer(read());
    };
    const buttons = h("div.buttons", backButton(back, leave), h("button.primary", "Done"));
    return h("form.stack", { onsubmit }, inputs, buttons);
  };
  return ask(title, build, { ...options, holdsInput: true });
}

/** What a dialog resolves with when the one before it is wanted again. */
export const BACK = Symbol("back");

export function backButton(wanted, leave) {
  return wanted && button("Back", () => leave(BACK), { kind: "back" });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.dispatchEvent(new Event("close"));
}
