// What a seat's page knows, and how it asks the server for things. Components read the signals.

import { notify, retireNotice } from "../components/notice.js";
import { batch, signal } from "../lib/ui.js";
import { newId } from "../lib/words.js";

const NO_ANSWER = "Rolltray did not answer. When it is back, the history shows whether that counted.";

/** @type {import("../vendor/signals.js").Signal<State>} */
export const state = signal(null);
export const camera = signal(null);
export const virtual = signal(null);
export const demo = signal(null);
export const online = signal(true);
/** Why the server has no state to give. */
export const fault = signal("");

/** The one way to the server. A phone puts its own functions here. */
export const server = {
  /** @param {string} path */
  url: (path) => `/api/${path}`,
  /** @type {(path: string) => Promise<Json>} */
  get: (path) => fetch(server.url(path)).then((response) => response.json()).catch(() => ({ error: "Rolltray did not answer. Is it running?" })),
  /** @type {(path: string, body: string | Blob) => Promise<Json>} */
  async post(path, body) {
    try {
      return await (await fetch(server.url(path), { method: "POST", body })).json();
    } catch {
      return { error: NO_ANSWER };
    }
  },
};

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let unanswered = 0;
/** @type {{stamp: number, state?: State}} */
let newest = { stamp: -Infinity };

/** Takes a message from the server: whichever parts have changed. @param {Json} news */
export function hear(news) {
  if (news.state && news.stamp > newest.stamp) {
    if (news.state.table.seq !== newest.state?.table.seq) retireNotice();
    newest = { stamp: news.stamp, state: news.state };
  }
  batch(() => {
    for (const [key, part] of Object.entries({ camera, virtual, demo })) if (key in news) part.value = news[key];
    if (news.fault || news.state) fault.value = news.fault ?? "";
    // While changes are on their way, the page shows them rather than an older state.
    if (!unanswered && newest.state) state.value = newest.state;
  });
}

/** @param {boolean} isUp */
export function setOnline(isUp) {
  if (isUp) {
    newest.stamp = -Infinity; // a restarted server has another clock
    retireNotice();
  }
  online.value = isUp;
}

/** @typedef {(refusal: {error: string, code?: string}) => unknown} OnRefusal */

/**
 * Requests go one at a time, so a roll cannot overtake its set-up. It resolves to whether it worked.
 * @type {(action: string, body: Json | Blob, onRefusal?: OnRefusal) => Promise<boolean>}
 */
export function ask(action, body, onRefusal) {
  const shown = state.peek();
  return inTurn(() => send(shown, action, body, onRefusal));
}

/** @type {(fields: Json, extras?: Json, onRefusal?: OnRefusal) => Promise<boolean>} */
export const command = (fields, extras, onRefusal) => ask("command", { command: { id: newId(), ...fields }, ...extras }, onRefusal);

/**
 * For a press whose meaning depends on the answers to those before it, such as R just after a click on a pool.
 * `work` gets the state that they led to, and functions that send a command or any action at once. It must not wait for `ask`.
 * @template T
 * @param {(now: State, sendCommand: (fields: Json, onRefusal?: OnRefusal) => Promise<boolean>,
 *   sendAction: (action: string, body: Json, onRefusal?: OnRefusal) => Promise<State>) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTurn(work) {
  retireNotice();
  unanswered += 1;
  const done = queue.then(async () => {
    try {
      return await work(newest.state, (fields, onRefusal) => send(newest.state, "command", { command: { id: newId(), ...fields } }, onRefusal),
        (...request) => send(newest.state, ...request).then(() => newest.state));
    } finally {
      unanswered -= 1;
      hear({});
    }
  });
  queue = done.catch(reportError);
  return done;
}

/** @type {(shown: State, action: string, body: Json | Blob, onRefusal?: OnRefusal) => Promise<boolean>} */
async function send({ table: { table, seq: seen } }, action, body, onRefusal = ({ error }) => notify(error)) {
  const reply = await server.post(action, body instanceof Blob ? body : JSON.stringify({ table, seen, ...body }));
  if (reply.error) onRefusal({ error: reply.error, code: reply.code });
  else hear(reply);
  return !reply.error;
}

/** The reply, or null once the player has been told why there is none. @type {(path: string) => Promise<Json | null>} */
export async function get(path) {
  const reply = await server.get(path);
  if (reply.error) notify(reply.error);
  return reply.error ? null : reply;
}
