// No control may act on something that the player has not yet seen.
//
// This guards every control in a dialog, and whatever is marked `data-acts`. It drops the second half of a
// double click, a held key's repeats, and a click that began before its table or dialog could be taken in.
// Within `data-repeatable`, clicking twice means twice.

const TIME_TO_SEE_MS = 350;
const GUARDED = "dialog :is(button, .button, label.option), [data-acts]";

const changedAt = new WeakMap();
let pressedAt = 0;

/** `region` is a table or a dialog. */
export function justChanged(region) {
  changedAt.set(region, performance.now());
}

function isGuarded(target) {
  return target.matches("dialog") || target.closest(GUARDED);
}

function isHasty({ target, detail: clicks, timeStamp }) {
  if (clicks === 2 && !target.closest("[data-repeatable]")) return true;
  const region = target.closest("dialog, .table");
  // Edits are taken in order however fast they come, and a review plays no move.
  if (!region || region.matches("[data-editing], .reviewing")) return false;
  if (region.matches("[aria-busy=true], :has(.picture[aria-busy=true])")) return !target.closest(".close");
  return (clicks ? pressedAt : timeStamp) < changedAt.get(region) + TIME_TO_SEE_MS;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), true);
addEventListener("click", (event) => isGuarded(event.target) && isHasty(event) && drop(event), true);
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && isGuarded(event.target) && drop(event),
  true,
);
