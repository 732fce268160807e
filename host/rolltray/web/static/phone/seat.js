// Connects the panels that every seat shares to one player's seat.

import { notify } from "../components/notice.js";
import { effect, signal } from "../lib/ui.js";
import { camera, hear, server, setOnline, state } from "../play/store.js";
import { keepSeat, keepUnanswered, unanswered } from "./kept.js";
import { keepTrying, tryOnce } from "./requests.js";
import { keepListening } from "./socket.js";

const NO_ANSWER = { error: "The table is not answering." };

/** Why this phone cannot play just now, or null. */
export const whyNot = signal(null);

/** @param {string} token */
export async function sit(token) {
  server.url = (path) => `/seat/${path}`;
  server.get = async (path) => (await tryOnce(server.url(path), token)) ?? NO_ANSWER;
  server.post = async (path, body) => {
    if (path === "preview") return keepTrying(server.url(path), token, body); // it changes nothing
    const reply = await send(token, path, body);
    return reply.state && !reply.state.table ? { error: reply.state.away } : reply;
  };
  effect(() => void (camera.value = state.value?.dice ?? null));

  // The page may have been closed in mid-request. That goes first, so what is shown includes it.
  const left = unanswered(token);
  const refusal = left && (await send(token, left.path, left.body, left.at)).error;
  keepListening("/seat/live", token, (news) => {
    whyNot.value = news.state.closed ?? news.state.away ?? null;
    if (whyNot.value) return;
    if (!state.peek()) keepSeat(news.state.seat.campaign, token);
    hear(news);
  }, setOnline);
  if (refusal) notify(refusal);
}

/** @type {(token: string, path: string, body: string | Blob, at?: number) => Promise<Json>} */
async function send(token, path, body, at = Date.now()) {
  if (typeof body === "string") keepUnanswered(token, { path, body, at });
  const reply = await keepTrying(server.url(path), token, body, at);
  keepUnanswered(token, null);
  return reply;
}
