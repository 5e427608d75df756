// What this browser remembers. Each value's version is part of its key, and docs/web.md lists them.

import { complain } from "./problems.js";

const STILL_VERSION_1 = ["games", "setup", "key"];

/** Where a value goes if the browser will not store it, so that the visit at least can go on. */
const unsaved = new Map();

function keyOf(name) {
  return `ttrai.v${STILL_VERSION_1.includes(name) ? 1 : 2}.${name}`;
}

/** A browser that has storage turned off throws at any use of it. */
function fromStorage(read, otherwise = null) {
  try {
    return read(localStorage);
  } catch {
    return otherwise;
  }
}

export function recall(name) {
  const key = keyOf(name);
  return unsaved.get(key) ?? fromStorage((storage) => JSON.parse(storage.getItem(key)));
}

export function remember(name, value) {
  const key = keyOf(name);
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    // Whatever is being done clears the complaints before it, so this one waits until that is over.
    const words =
      "This browser's storage is full or turned off, so a reload would lose this. Save it to a file.";
    setTimeout(() => complain(words));
    unsaved.set(key, value);
  }
}

export function forget(name) {
  unsaved.delete(keyOf(name));
  fromStorage((storage) => storage.removeItem(keyOf(name)));
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function randomId(bytes) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))]
    .map((one) => one.toString(16).padStart(2, "0"))
    .join("");
}

/** Things of one kind, each under a key of its own, so that a tab writes only the one that it has open. */
class Shelf {
  constructor(kind) {
    this.kind = kind;
  }

  /** The latest first. */
  all() {
    const prefix = keyOf(`${this.kind}.`);
    const keys = new Set([...fromStorage(Object.keys, []), ...unsaved.keys()]);
    const ids = [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    return ids.flatMap((id) => this.get(id) ?? []).sort((a, b) => b.seen - a.seen);
  }

  get(id) {
    return recall(`${this.kind}.${id}`);
  }

  /** Gives it as it was stored: with an `id`, when it was `seen`, and a `revision` that is new each time. */
  put(thing, seen = Date.now()) {
    const stored = { ...thing, id: thing.id ?? randomId(6), revision: randomId(6), seen };
    remember(`${this.kind}.${stored.id}`, stored);
    return stored;
  }

  remove(id) {
    forget(`${this.kind}.${id}`);
  }

  /** Passes on each version that another tab stores. */
  watch(id, onChange, signal) {
    const changed = ({ key }) =>
      key === keyOf(`${this.kind}.${id}`) && this.get(id) && onChange(this.get(id));
    addEventListener("storage", changed, { signal });
  }
}

export const savedTables = new Shelf("table");
export const savedReviews = new Shelf("review");
export const savedLessons = new Shelf("lesson");
export const savedPuzzles = new Shelf("puzzle");

/** Version 1 had room for one table and one review. Each is removed only once its new copy is stored. */
export function migrateStorage() {
  for (const [oldKey, shelf, more] of [
    ["ttrai.v1.advisor", savedTables, (old) => ({ editing: !old.record })],
    ["ttrai.v1.review", savedReviews, () => ({})],
  ]) {
    const old = fromStorage((storage) => JSON.parse(storage.getItem(oldKey)));
    if (!old) continue;
    const { id } = shelf.put({ ...old, ...more(old) });
    if (!unsaved.has(keyOf(`${shelf.kind}.${id}`))) localStorage.removeItem(oldKey);
  }
}

/** The hosted games that were started or joined here, the latest first. */
export function savedGames() {
  return recall("games") ?? [];
}

export function savedGame(id) {
  return savedGames().find((game) => game.id === id);
}

export function saveGame(game) {
  remember("games", [{ ...savedGame(game.id), ...game }, ...savedGames().filter(({ id }) => id !== game.id)]);
}

export function forgetGame(id) {
  remember(
    "games",
    savedGames().filter((game) => game.id !== id),
  );
}
