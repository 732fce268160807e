// Connects the panels that every seat shares to one player's seat.

import { notify } from "../components/notice.js";
import { effect, signal } from "../lib/ui.js";
import { ask, camera, hear, server, setOnline, state } from "../play/store.js";
import { forgetSeat, keepSeat, keepUnanswered, lastInvitation, seatIn, unanswered } from "./kept.js";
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
    if (path === "entering") return tryOnce(server.url(path), token, body); // it is soon out of date
    const reply = await send(token, path, body);
    return reply.state && !reply.state.table ? { error: reply.state.away } : reply;
  };
  effect(() => void (camera.value = state.value?.dice ?? null));

  // The page may have been closed in mid-request. That goes first, so what is shown includes it.
  const left = unanswered(token);
  const refusal = left && (await send(token, left.path, left.body, left.at)).error;
  keepListening("/seat/live", token, (news) => {
    whyNot.value = news.state.closed ?? news.state.away ?? null;
    if (news.state.open) followTo(news.state.open);
    if (whyNot.value) return;
    if (!state.peek()) keepSeat(news.state.seat.campaign, token);
    hear(news);
  }, setOnline);
  if (refusal) notify(refusal);
}

/** The token of this phone's seat in a campaign, if it can still be played. @param {string} campaign */
export async function earlierSeat(campaign) {
  const token = seatIn(campaign);
  return token && (await keepTrying("/seat/state", token)).state?.table ? token : null;
}

/** The host has opened another campaign, in which this phone may have a seat too. @param {string} campaign */
async function followTo(campaign) {
  const token = await earlierSeat(campaign);
  if (token) location.replace(`#seat=${token}`);
}

/** With its last character the seat ends, and the phone goes back to picking one. @param {string} character */
export async function giveUp(character) {
  const { campaign, characters } = state.peek().seat;
  const isDone = await ask("leave", { character });
  if (isDone && characters.length === 1) {
    forgetSeat(campaign);
    location.replace(`#invitation=${lastInvitation() ?? ""}`);
  }
  return isDone;
}

/** @type {(token: string, path: string, body: string | Blob, at?: number) => Promise<Json>} */
async function send(token, path, body, at = Date.now()) {
  if (typeof body === "string") keepUnanswered(token, { path, body, at });
  const reply = await keepTrying(server.url(path), token, body, at);
  keepUnanswered(token, null);
  return reply;
}
