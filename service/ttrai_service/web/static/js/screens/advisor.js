// The advisor for a real table. It keeps its work in this browser, and nothing on the server.
//
// A table's work is {record, seat, undone, assumed} while it is played, and {position, earlier} from when
// it was set up. `editing` says which of the two is open.

import { GAMES } from "../games.js";
import { fill, h } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { savedTables } from "../lib/storage.js";
import { address } from "./addresses.js";
import { Following } from "./advisor-following.js";
import { SettingUp } from "./advisor-setting-up.js";
import { openAdvisorStart } from "./advisor-start.js";
import { Counsel } from "./counsel.js";

export async function openAdvisor(root, signal, id) {
  const work = id ? savedTables.get(id) : savedTables.all()[0];
  if (!work) return openAdvisorStart(root, signal);
  history.replaceState(null, "", address("advisor", work.id)); // So that a reload keeps to this table.
  const desk = new Desk(work, signal);
  await desk.open();
  return fill(root, desk.table.element);
}

function modeOf(work) {
  return work.editing ? SettingUp : Following;
}

/** One table, kept in step with any other tab that has it open. */
class Desk {
  #mode = null;

  constructor(work, signal) {
    Object.assign(this, { work, signal, game: GAMES[(work.record ?? work.position).game] });
  }

  async open() {
    const { work, game, signal } = this;
    this.table = await game.Table.open(work.record ?? work.position, (move) => this.#mode.enter(move));
    this.counsel = new Counsel(game, this.table, () => this.#mode.show(), signal);
    savedTables.watch(work.id, () => this.#catchUp(), signal);
    await this.#catchUp();
  }

  /**
   * Stores a change that was made to `base`, and shows it. `reply` is the server's reading of the result.
   * If another tab has stored one since, that one stands.
   */
  async keep(base, changes, reply) {
    if (this.#stored.revision !== base.revision) {
      await this.#catchUp();
      throw new Problem(
        "This table was changed in another tab, so that was not entered. This is how it stands now.",
      );
    }
    const work = savedTables.put({ ...base, ...changes });
    if (reply) this.#arrive(work, reply);
    else await this.#catchUp();
  }

  showTools(...tools) {
    fill(this.table.tools, tools, h("a.button", { href: address("advisor", "new") }, "Other tables"));
  }

  get #stored() {
    return savedTables.get(this.work.id) ?? this.work;
  }

  async #catchUp() {
    let [work, reply] = [];
    do {
      work = this.#stored;
      reply = await modeOf(work).read(work);
    } while (work.revision !== this.#stored.revision);
    if (!this.#mode || work.revision !== this.work.revision) this.#arrive(work, reply);
  }

  #arrive(work, reply) {
    const Mode = modeOf(work);
    this.work = work;
    this.counsel.forget();
    if (!(this.#mode instanceof Mode)) this.#mode = new Mode(this);
    this.#mode.arrive(reply);
  }
}
