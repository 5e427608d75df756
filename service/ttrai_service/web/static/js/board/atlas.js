// A map, with the look-ups that the page needs. Routes are [city, city, colour] and tickets [city, city].
// A country ticket is its start alone.

import { call } from "../lib/service.js";

const loaded = new Map();

/** `map` is as a position gives it: a built-in map's name, or a whole map. */
export async function loadAtlas(map) {
  const key = JSON.stringify(map);
  if (!loaded.has(key)) {
    const request = { map: typeof map === "string" ? { name: map } : { json: map } };
    loaded.set(key, new Atlas(await call("Map/GetMap", request)));
  }
  return loaded.get(key);
}

export function samePair([a, b], [c, d]) {
  return (a === c && b === d) || (a === d && b === c);
}

export function sameRoute(one, other) {
  return samePair(one, other) && one[2] === other[2];
}

export function pairWords([a, b = "abroad"]) {
  return `${a} – ${b}`;
}

/** It has every field of GetMap's reply. */
class Atlas {
  constructor(map) {
    Object.assign(this, map);
  }

  track(route) {
    return this.routes.find((track) => sameRoute(track.route, route));
  }

  city(name) {
    return this.cities.find((city) => city.name === name);
  }

  /** It has `starts` and `ends` only if it is a country ticket. */
  ticket(pair) {
    return this.tickets.find(({ ticket }) => samePair(ticket, pair));
  }

  /** The cities that bear a ticket's letter. */
  lettered(pair) {
    return this.ticket(pair).starts ?? pair;
  }
}
