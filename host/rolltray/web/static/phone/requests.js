// Sends a phone's requests, again and again until one is answered.
//
// Each has an id, so the server counts it once however often it arrives.

import { computed, signal } from "../lib/ui.js";

const ANSWER_MS = 8000;
const PHOTO_ANSWER_MS = 60_000;
const RETRY_MS = 1000;
const GIVES_UP_MS = 15 * 60_000; // by then the story has moved on
const GIVEN_UP = "That could not be sent in time. The history shows whether it counted.";

const stuck = signal(0);
/** Whether a request has gone unanswered, and is being tried again. */
export const isStuck = computed(() => stuck.value > 0);

/**
 * The reply, or null if there was none or the server asked for another try.
 * @type {(url: string, secret: string, body?: string | Blob) => Promise<Json | null>}
 */
export async function tryOnce(url, secret, body) {
  try {
    const response = await fetch(url, {
      method: body === undefined ? "GET" : "POST",
      headers: { Authorization: `Bearer ${secret}` },
      body,
      signal: AbortSignal.timeout(body instanceof Blob ? PHOTO_ANSWER_MS : ANSWER_MS),
    });
    return [429, 503].includes(response.status) ? null : await response.json();
  } catch {
    return null;
  }
}

/**
 * The reply has `isLate` unless it came at the first try.
 * @type {(url: string, secret: string, body?: string | Blob, since?: number) => Promise<Json>}
 */
export async function keepTrying(url, secret, body, since = Date.now()) {
  const isWanted = () => Date.now() < since + GIVES_UP_MS;
  let reply = isWanted() && (await tryOnce(url, secret, body));
  if (reply) return reply;
  stuck.value = stuck.peek() + 1;
  while (!reply && isWanted()) {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    reply = await tryOnce(url, secret, body);
  }
  stuck.value = stuck.peek() - 1;
  return { ...(reply || { error: GIVEN_UP }), isLate: true };
}
