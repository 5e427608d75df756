// A list of things that this browser has kept.

import { confirmThat } from "../lib/dialog.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { listed } from "../lib/words.js";

const SHOWN_AT_FIRST = 3;

/** `read()` gives {address, names, kind, state, seen, forget} for each. `loss` is what forgetting one means. */
export function savedList(title, read, loss) {
  const element = h("div.saved", { tabindex: -1 });
  let most = SHOWN_AT_FIRST;
  const row = ({ address, names, kind, state, seen, forget }) => {
    const when = new Date(seen).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      await confirmThat("Forget this game?", loss, "Forget it");
      forget();
      show();
    };
    return h(
      "li",
      h("a", { href: address }, h("b", listed(names)), h("small", `${kind} · ${state} · ${when}`)),
      button("×", remove, { kind: "close", "aria-label": `Forget the game of ${when}` }),
    );
  };
  const showAll = () => {
    most = Infinity;
    show();
  };
  const show = () => {
    const all = read();
    const more = all.length > most && button(`Show all ${all.length}`, showAll, { kind: "small" });
    fill(element, all.length > 0 && panel(title, h("ul", all.slice(0, most).map(row)), more));
  };
  show();
  return element;
}
