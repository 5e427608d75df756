// What the games' position editors share. Their controls are made once and kept up to date in place,
// so that a change never takes away the control that the next click is aimed at.

import { field, fill, h, numberInput, select } from "../lib/dom.js";
import { capital } from "../lib/words.js";

/** A game's editor has `static blank`, `prompt`, `editable(position)` and `layOut()`. */
export class Editor {
  toDo = h("div.to-do");
  #controls = new Map();

  /** `apply(change)` has `change(position)` make the next position, and rejects if that is refused. */
  constructor(table, position, apply) {
    Object.assign(this, { table, position, apply });
  }

  /** `checked` is what CheckPosition says of it. */
  show(position, { omissions, warnings, unsound }) {
    Object.assign(this, { position, unsound });
    for (const [control, read] of this.#controls) {
      if (!control.matches("input:focus")) control.value = read(position) ?? "";
    }
    const [title, notes] = omissions.length ? ["Still to fill in", omissions] : ["Not known", warnings];
    fill(this.toDo, notes.length > 0 && [h("h3", title), h("ul", notes.map((words) => h("li", capital(words))))]);
  }

  /** `alter` is given a copy of the position to change in place. */
  edit(alter) {
    return this.apply((position) => {
      const edited = this.editable(structuredClone(position));
      alter(edited);
      return edited;
    });
  }

  /** An input for the number under `key` in `holder(position)`. */
  count(label, holder, key) {
    const input = numberInput(null, 0, null, null, { "aria-label": label, placeholder: "?" });
    const write = (position, typed) => (holder(position)[key] = typed === "" ? null : +typed);
    return this.#bind(input, (position) => holder(position)[key], write);
  }

  choice(options, read, write) {
    return this.#bind(select(options), read, write);
  }

  /** A field for the player that `key` names. */
  playerField(label, key) {
    const names = this.position.players.map(({ name }) => [name, name]);
    const read = (position) => position[key] ?? names[0][0];
    return field(
      label,
      this.choice(names, read, (position, name) => (position[key] = name)),
    );
  }

  moverField() {
    return this.playerField("Whose turn", "to_move");
  }

  #bind(control, read, write) {
    this.#controls.set(control, read);
    control.addEventListener("change", async () => {
      if (!control.reportValidity()) return;
      const { value } = control;
      try {
        await this.edit((position) => write(position, value));
      } catch (error) {
        control.value = read(this.position) ?? "";
        throw error;
      }
    });
    return control;
  }
}
