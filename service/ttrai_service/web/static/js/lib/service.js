// The public calls, as JSON over the Connect protocol. The page has no other way to the server.

import { askForm } from "./dialog.js";
import { field, h } from "./dom.js";
import { Problem } from "./problems.js";
import { recall, remember } from "./storage.js";

const FRAME_HEADER = 5;
const LAST_FRAME = 2;

/** A refusal. `code` is Connect's, such as "unavailable", and `reason` is ttrai's, such as "STALE_MOVE". */
export class ServiceError extends Problem {
  constructor({ code, message, details = [] }) {
    super(message);
    this.code = code;
    this.reason = details.find((detail) => detail.debug?.reason)?.debug.reason;
  }
}

function unreachable() {
  return new ServiceError({
    code: "unavailable",
    message: "The server cannot be reached. Try again shortly.",
  });
}

/** The browser reports a lost connection as a TypeError. */
function lostConnection(error) {
  throw error instanceof TypeError ? unreachable() : error;
}

/** `call("Host/GetGame", {game_id})` */
export async function call(method, request = {}, signal = null) {
  const response = await post(method, "application/json", encode(request), signal);
  return (await response.json().catch(lostConnection)).json;
}

/** The replies of a streaming call, as they come. */
export async function* stream(method, request, signal) {
  const message = encode(request);
  const header = new DataView(new ArrayBuffer(FRAME_HEADER));
  header.setUint32(1, message.length);
  const open = () => post(method, "application/connect+json", new Blob([header, message]), signal);
  for await (const { last, body } of frames(await open())) {
    if (body.error?.code === "unauthenticated") {
      await askForKey();
      return yield* stream(method, request, signal);
    }
    if (body.error) throw new ServiceError(body.error);
    if (last) return;
    yield body.json;
  }
}

function encode(request) {
  return new TextEncoder().encode(JSON.stringify({ ...request, format: "FORMAT_JSON" }));
}

async function post(method, type, body, signal) {
  const key = recall("key");
  const headers = { "content-type": type, ...(key && { authorization: `Bearer ${key}` }) };
  const address = `ttrai.v1.${method.replace("/", "Service/")}`;
  const response = await fetch(address, { method: "POST", headers, body, signal }).catch(lostConnection);
  if (response.ok) return response;
  if (response.status !== 401) {
    // A reply that is not JSON comes from a proxy whose server is away.
    throw await response.json().then((error) => new ServiceError(error), unreachable);
  }
  if (key === recall("key")) await askForKey();
  return post(method, type, body, signal);
}

async function* frames(response) {
  const reader = response.body.getReader();
  let bytes = new Uint8Array();
  const take = async (count) => {
    while (bytes.length < count) {
      const { value, done } = await reader.read().catch(lostConnection);
      if (done) throw unreachable();
      const joined = new Uint8Array(bytes.length + value.length);
      joined.set(bytes);
      joined.set(value, bytes.length);
      bytes = joined;
    }
    const taken = bytes.slice(0, count);
    bytes = bytes.subarray(count);
    return taken;
  };
  try {
    for (;;) {
      const header = new DataView((await take(FRAME_HEADER)).buffer);
      const body = JSON.parse(new TextDecoder().decode(await take(header.getUint32(1))));
      yield { last: header.getUint8(0) === LAST_FRAME, body };
    }
  } finally {
    reader.cancel().catch(() => "The connection has gone already.");
  }
}

let keyQuestion = null;

/** Calls that are refused together share one question. */
function askForKey() {
  const input = h("input", { type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  const reason = recall("key") ? "The server refused that key." : "Ask whoever runs it for one.";
  keyQuestion ??= askForm(
    "This server needs a key",
    [h("p", reason), field("API key", input)],
    () => input.value,
  )
    .then((key) => remember("key", key.trim()))
    .finally(() => (keyQuestion = null));
  return keyQuestion;
}
