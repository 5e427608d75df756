// The map and the two cities. They carry over from one activity to the next, until the page is reloaded.

import { field, fill, h, select } from "../lib/dom.js";
import { fileButton } from "../lib/files.js";
import { ServiceError } from "../lib/refusals.js";
import { call } from "../lib/service.js";
import { capital, mapTitle } from "../lib/words.js";
import { Scene } from "./scene.js";

const OWN_MAP = "";

/** `map` and `ends` are as a request gives them. With no `ends`, the server picks two cities. */
const chosen = { map: { name: "usa" }, board: null, ends: {} };

export class Trip {
  #folded = h("details.panel", h("summary", "For grown-ups"));
  #form = h("div.trip-form");

  /** `begin` starts the activity afresh, and is called whenever the trip changes. */
  constructor(stage, begin) {
    Object.assign(this, { stage, begin });
    this.#folded.append(this.#form);
    fill(stage.grownUps, this.#folded);
  }

  async open() {
    this.maps = (await call("Map/ListMaps", {}, this.stage.signal)).maps;
    chosen.board ??= await call("Map/GetMap", { map: chosen.map }, this.stage.signal);
    await this.restart();
  }

  /** Makes a call about this trip, and keeps to the cities that the reply names. */
  async call(method, request) {
    const reply = await this.stage.call(method, { map: chosen.map, ...chosen.ends, ...request });
    const settled = chosen.ends.from_city;
    chosen.ends = { from_city: reply.from_city, to_city: reply.to_city };
    if (!settled) this.#showForm();
    return reply;
  }

  /** A trip that does not suit the activity is explained, with the form at hand to choose another. */
  async restart(ends = chosen.ends) {
    chosen.ends = ends;
    this.scene = new Scene(chosen.board);
    fill(this.stage.scene, this.scene.element);
    this.#showForm();
    try {
      await this.begin();
    } catch (error) {
      if (!(error instanceof ServiceError && error.reason === "INVALID_INPUT")) throw error;
      this.stage.show({ question: `${capital(error.message)}.`, again: this.another });
      this.#folded.open = true;
    }
  }

  another = () => this.restart({});

  async #useMap(map) {
    Object.assign(chosen, { board: await call("Map/GetMap", { map }, this.stage.signal), map });
    await this.another();
  }

  #showForm() {
    const { stage } = this;
    const names = chosen.board.cities.map(({ name }) => name).sort((a, b) => a.localeCompare(b));
    const ends = { from_city: names[0], to_city: names[1], ...chosen.ends };
    const cities = names.map((name) => [name, name]);
    const end = (label, key) => {
      const change = stage.action((name) => this.restart({ ...ends, [key]: name }));
      return field(label, select(cities, ends[key], change, { "data-key": key }));
    };
    const maps = this.maps.map(({ name }) => [name, mapTitle(name)]);
    if (!chosen.map.name) maps.push([OWN_MAP, "Your own"]);
    const useBuiltIn = stage.action((name) => name !== OWN_MAP && this.#useMap({ name }));
    fill(
      this.#form,
      end("From", "from_city"),
      end("To", "to_city"),
      field("Map", select(maps, chosen.map.name ?? OWN_MAP, useBuiltIn, { "data-key": "map" })),
      fileButton(
        "Open a map file",
        stage.action((text) => this.#useMap({ text })),
      ),
    );
  }
}
