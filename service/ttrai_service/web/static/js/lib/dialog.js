// Questions that must be answered, or dismissed, before anything else.

import { button, h } from "./dom.js";

/**
 * Shows what `build(answer)` returns, and resolves with whatever is passed to `answer`.
 * Dismissing it rejects with an AbortError, which quietly ends a whole series of questions.
 */
export function ask(title, build) {
  return new Promise((resolve, reject) => {
    const dialog = h("dialog", { "aria-label": title });
    const dismiss = () => dialog.close();
    const answer = (value) => {
      resolve(value);
      dialog.close();
      dialog.remove();
    };
    dialog.append(
      h("div.sheet", h("h2", title), build(answer)),
      button("×", dismiss, { kind: "close", "aria-label": "Close" }),
    );
    dialog.addEventListener("click", ({ target }) => target === dialog && dismiss());
    dialog.addEventListener("close", () => {
      dialog.remove();
      reject(new DOMException("The question was not answered.", "AbortError"));
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function confirmThat(title, consequence, verb) {
  return ask(title, (answer) => [
    h("p", consequence),
    h(
      "div.buttons",
      button(verb, () => answer(true), { kind: "primary" }),
    ),
  ]);
}

/** A dialog with inputs and one button, which resolves with what `read` then gives. */
export function askForm(title, inputs, read, verb = "Done") {
  return ask(title, (answer) => {
    const onsubmit = (event) => {
      event.preventDefault();
      answer(read());
    };
    return h("form.stack", { onsubmit }, inputs, h("div.buttons", h("button.primary", verb)));
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
