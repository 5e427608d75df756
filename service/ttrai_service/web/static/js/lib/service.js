// The public calls, as JSON over the Connect protocol. The page has no other way to the server.
//
// Every call that the page makes is safe to repeat. So each has a time limit, and is repeated for as long
// as the server is silent, away or busy, under a notice that says so.

import { credential, replaceCredential } from "./access.js";
import { noteOutage } from "./problems.js";
import { ServiceError } from "./refusals.js";
import { currentVisit, pause } from "./visit.js";

const FRAME_HEADER = 5;
const LAST_FRAME = 2;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 4000;
const BRIEF_LIMIT_MS = 8000;
const SEARCH_LIMIT_MS = 30_000;
const SEARCHES = /^Analysis\/|^Bot\/|^Coach\/|GetHint$/;

const LOST = "The connection is lost. Nothing else is: trying again…";
const BUSY = "The server is busy. Waiting for it…";

class Unreachable extends Error {}

/** The browser reports a lost connection as a TypeError. */
function lostConnection(error) {
  throw error instanceof TypeError ? new Unreachable() : error;
}

/** What to say while waiting for a failure to pass, or nothing if it will not. */
function passingWords(error) {
  if (["BUSY", "TOO_MANY_WATCHERS"].includes(error.reason)) return BUSY;
  return error instanceof Unreachable || ["unavailable", "canceled"].includes(error.code) ? LOST : null;
}

/**
 * `call("Host/GetGame", {game_id})`. With `failedWords`, even a fault in the server is waited out, under
 * those words.
 */
export function call(method, request = {}, signal = currentVisit(), failedWords = null) {
  const attempt = async (line) => {
    const response = await post(method, "application/json", encode(request), line);
    return JSON.parse(await response.text().catch(lostConnection)).json;
  };
  return persist(method, attempt, signal, failedWords);
}

/**
 * Passes each reply of a streaming call to `onReply`, until the stream ends or that returns true. After a
 * break, or `silenceMs` without a reply, it begins again with a new `makeRequest()`.
 */
export function follow(method, makeRequest, onReply, signal, silenceMs) {
  const attempt = async (line) => {
    const message = encode(makeRequest());
    const header = new DataView(new ArrayBuffer(FRAME_HEADER));
    header.setUint32(1, message.length);
    const response = await post(method, "application/connect+json", new Blob([header, message]), line);
    for await (const { last, body } of frames(response)) {
      if (body.error) throw new ServiceError(body.error);
      line.heard(silenceMs);
      if (last || onReply(body.json) === true) return;
    }
  };
  return persist(method, attempt, signal);
}

/** Runs `attempt({signal, credential, heard})` until it succeeds, or fails in a way that will not pass. */
async function persist(method, attempt, signal, failedWords) {
  const limit = SEARCHES.test(method) ? SEARCH_LIMIT_MS : BRIEF_LIMIT_MS;
  let failures = 0;
  try {
    for (;;) {
      const silence = new AbortController();
      const giveUpAfter = (milliseconds) => setTimeout(() => silence.abort(new Unreachable()), milliseconds);
      // The limit grows, so that a server that is merely slow is heard in the end.
      let timer = giveUpAfter(limit * (1 + failures / 2));
      const heard = (nextWithinMs) => {
        clearTimeout(timer);
        timer = giveUpAfter(nextWithinMs);
        failures = 0;
        noteOutage(attempt, null);
      };
      const line = { signal: AbortSignal.any([signal, silence.signal]), credential: credential(), heard };
      try {
        return await attempt(line).finally(() => clearTimeout(timer));
      } catch (error) {
        signal.throwIfAborted();
        if (error.code === "unauthenticated") {
          await replaceCredential(line.credential);
          continue;
        }
        const words = silence.signal.aborted ? LOST : passingWords(error);
        if (!words && !(failedWords && error.reason === "INTERNAL")) throw error;
        noteOutage(attempt, words ?? failedWords);
      }
      await pause(Math.min(FIRST_WAIT_MS * 2 ** failures++, LONGEST_WAIT_MS), signal);
    }
  } finally {
    noteOutage(attempt, null);
  }
}

function encode(request) {
  return new TextEncoder().encode(JSON.stringify({ ...request, format: "FORMAT_JSON" }));
}

async function post(method, type, body, { signal, credential }) {
  const headers = { "content-type": type, ...(credential && { authorization: `Bearer ${credential}` }) };
  const address = `ttrai.v1.${method.replace("/", "Service/")}`;
  const response = await fetch(address, { method: "POST", headers, body, signal }).catch(lostConnection);
  if (response.ok) return response;
  // A reply that is not JSON comes from a proxy whose server is away.
  throw await response.json().then(
    (error) => new ServiceError(error),
    () => new Unreachable(),
  );
}

async function* frames(response) {
  const reader = response.body.getReader();
  let bytes = new Uint8Array();
  const take = async (count) => {
    while (bytes.length < count) {
      const { value, done } = await reader.read().catch(lostConnection);
      if (done) throw new Unreachable();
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
