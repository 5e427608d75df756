// What the page shows a server that wants a key: the key, or else the token of the game that is open.

import { askForm } from "./dialog.js";
import { field, h } from "./dom.js";
import { recall, remember } from "./storage.js";

let gamePass = null;
let refusedKey = null;
let keyQuestion = null;

/** Until the signal ends, a seat's token stands in for the key. */
export function useGameToken(id, token, signal) {
  gamePass = token ? `${id}.${token}` : null;
  signal.addEventListener("abort", () => (gamePass = null));
}

export function credential() {
  const key = recall("key");
  return key && key !== refusedKey ? key : (gamePass ?? key);
}

/** Resolves once there is something else to show. Calls that are refused together share one question. */
export async function replaceCredential(refused) {
  if (refused === recall("key")) refusedKey = refused;
  if (credential() !== refused) return;
  keyQuestion ??= askForKey().finally(() => (keyQuestion = null));
  await keyQuestion;
}

async function askForKey() {
  const input = h("input", { type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  const reason = recall("key") ? "The server refused that key." : "Ask whoever runs it for one.";
  const inputs = [h("p", reason), field("API key", input)];
  remember("key", await askForm("This server needs a key", inputs, () => input.value.trim()));
  refusedKey = null;
}
