// What this browser remembers. The version is part of each key, and docs/web.md lists the values.

import { complain } from "./problems.js";

const PREFIX = "ttrai.v1.";

/** Where a value goes if the browser will not store it, so that the visit at least can go on. */
const unsaved = new Map();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    if (!unsaved.has(name))
      complain("This browser's storage is full or turned off, so a reload would lose this.");
    unsaved.set(name, value);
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
