// A map's strategy guide: one topic at a time, beside the board that shows it.

import { loadAtlas, samePair } from "../board/atlas.js";
import { BoardPicture } from "../board/picture.js";
import { button, field, fill, h, select } from "../lib/dom.js";
import { fileButton, saveJson } from "../lib/files.js";
import { call, follow } from "../lib/service.js";
import { mapTitle } from "../lib/words.js";
import { address } from "./addresses.js";
import { TOPICS } from "./guide-topics.js";

const LONGEST_SILENCE_MS = 180_000; // A server's first guide may have to compile.

export async function openGuide(root, signal, name = "usa", players = "", topic = "") {
  const { maps } = await call("Map/ListMaps", {}, signal);
  await new GuideScreen(root, signal, maps, topic).load({ map: { name }, players: +players || undefined });
}

class GuideScreen {
  #making = new AbortController();
  #list = h("section.panel.findings");
  #tabs = h("div.buttons.topics", { role: "group", "aria-label": "Topics" });

  constructor(root, signal, maps, topic) {
    Object.assign(this, { root, signal, maps });
    this.topic = Object.hasOwn(TOPICS, topic) ? topic : "tickets";
  }

  /** `asked` has a `map`, by its name or its text, and perhaps `players`. Or it has a `saved` guide's text. */
  async load(asked) {
    this.#making.abort();
    this.#making = new AbortController();
    const bar = h("progress", { "aria-label": "Games played" });
    const words = h("p", "Playing the games for a new guide. It may take minutes, and is lost unless you save it.");
    const cancel = this.guide && button("Cancel", () => this.#making.abort());
    const waiting = h("div.panel.making", words, bar, cancel);
    let guide = null;
    const onReply = (reply) => {
      guide = reply.guide;
      if (guide) return;
      bar.value = (reply.done ?? 0) / reply.total;
      if (!waiting.isConnected) fill(this.root, h("div.guide", this.#header(), waiting));
    };
    const signal = AbortSignal.any([this.signal, this.#making.signal]);
    try {
      await follow("Guide/GetGuide", () => asked, onReply, signal, LONGEST_SILENCE_MS);
      const atlas = await loadAtlas(guide.map);
      const picture = new BoardPicture(atlas, (track) => this.#pickRoute(track));
      Object.assign(this, { builtIn: asked.map?.name, guide, atlas, picture });
    } finally {
      // After a refusal or Cancel, this is the guide from before.
      if (this.guide && !this.signal.aborted) this.#show();
    }
  }

  #loadFile(asked, name) {
    return this.load(asked).catch((error) => Promise.reject(error.refusesInput ? error.inFile(name) : error));
  }

  #show() {
    const board = h("div.shown", this.picture.element, this.#tabs);
    fill(this.root, h("div.guide", this.#header(this.#choices()), board, this.#list));
    this.#showTopic(this.topic);
  }

  #header(choices) {
    const words = "What things are worth, measured by playing the same deals with each choice forced.";
    return h("header", h("div", h("h1", "Guide"), h("p", words)), choices);
  }

  #choices() {
    const { builtIn, guide, atlas } = this;
    const maps = this.maps.map(({ name }) => [name, mapTitle(name)]);
    const counts = [];
    for (let count = atlas.min_players; count <= atlas.max_players; count++) counts.push([count, count]);
    const changeMap = (name) => {
      const most = this.maps.find((one) => one.name === name).max_players;
      this.load({ map: { name }, players: Math.min(guide.players, most) });
    };
    const map = typeof guide.map === "string" ? { name: guide.map } : { text: JSON.stringify(guide.map) };
    const rules = typeof guide.rules === "string" ? { name: guide.rules } : { switches: guide.rules };
    const own = builtIn ? [] : [["", `From your file: ${atlas.name}`]];
    return h(
      "div.panel",
      h(
        "div.fields",
        field("Map", select([...own, ...maps], builtIn ?? "", changeMap)),
        field("Players", select(counts, guide.players, (count) => this.load({ map, rules, players: +count }))),
      ),
      h(
        "div.buttons",
        fileButton("Use a map file", (text, name) => this.#loadFile({ map: { text } }, name)),
        fileButton("Open a guide", (saved, name) => this.#loadFile({ saved }, name)),
        button("Save", () => saveJson(`guide-${atlas.name}-${guide.players}.json`, guide)),
      ),
    );
  }

  #showTopic(topic) {
    this.topic = topic;
    const { builtIn, guide } = this;
    if (builtIn) history.replaceState(null, "", address("guide", builtIn, guide.players, topic));
    const tabs = Object.entries(TOPICS).map(([key, { tab }]) =>
      button(tab, () => this.#showTopic(key), { kind: "small", "aria-pressed": key === topic }),
    );
    fill(this.#tabs, tabs);

    const { title, about, rows } = TOPICS[topic];
    this.rows = rows(guide);
    const ends = this.rows.flatMap(({ figure }) => [figure.low ?? figure.value, figure.high ?? figure.value]);
    const span = [Math.min(0, ...ends), Math.max(0, ...ends)];
    this.elements = this.rows.map((row) => this.#row(row, span));
    const items = this.elements.map((one) => h("li", one));
    const games = `${guide.games.toLocaleString("en")} games${guide.rules === "standard" ? "" : " by other rules"}`;
    const made = `From ${games} that the quick bot played against itself.`;
    fill(
      this.#list,
      h("h2", title),
      h("p", about),
      items.length ? h("ol", items) : h("p", "The games were too few to tell."),
      h("p.quiet", `${made} Each bar is a 95% interval: where two overlap, do not trust their order.`),
    );
    this.#pick(this.rows[0]);
    this.#scrollToList();
  }

  /** On a phone the board stays on top, and a new list must begin below it. */
  #scrollToList() {
    const under = this.picture.element.parentElement.getBoundingClientRect();
    const { top, left } = this.#list.getBoundingClientRect();
    const hidden = (left < under.right ? under.bottom : 0) - top;
    if (hidden > 0) scrollBy(0, -hidden);
  }

  #row(row, [least, most]) {
    const { label, note, words, figure } = row;
    const { value, low, high } = figure;
    const bar = h("span.interval", { "aria-hidden": true }, h("i"), h("b"));
    for (const [name, at] of Object.entries({ zero: 0, low: low ?? value, high: high ?? value, value })) {
      bar.style.setProperty(`--${name}`, `${(100 * (at - least)) / (most - least || 1)}%`);
    }
    const parts = [h("span.what", label, h("small", note)), h("span.figure", words), bar];
    const isOnBoard = row.tickets || row.cities;
    return isOnBoard ? button(parts, () => this.#pick(row), { kind: "finding" }) : h("div.finding", parts);
  }

  /** Lights a row's tickets or route. A list of routes also glows on the board, each by its figure. */
  #pick(row) {
    for (const [place, one] of this.elements.entries()) {
      if (one.matches("button")) one.ariaPressed = this.rows[place] === row;
    }
    this.picture.light({ lit: row?.tickets ?? [] });
    const hottest = Math.max(...this.rows.map(({ figure }) => figure.value));
    for (const group of this.picture.element.querySelectorAll(".route")) {
      const own = this.#rowOf([group.dataset.a, group.dataset.b]);
      group.style.setProperty("--heat", own?.figure.value > 0 ? own.figure.value / hottest : 0);
      group.classList.toggle("picked", Boolean(own) && own === row);
    }
  }

  #rowOf(route) {
    return this.rows.find(({ cities }) => cities && samePair(cities, route));
  }

  #pickRoute({ route }) {
    const row = this.#rowOf(route);
    if (!row) return;
    this.#pick(row);
    this.elements[this.rows.indexOf(row)].scrollIntoView({ block: "end" });
  }
}
