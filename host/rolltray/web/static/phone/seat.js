// Connects the panels that every seat shares to one player's seat.

import { effect, signal } from "../lib/ui.js";
import { unread } from "../play/photos.js";
import { pressesUnderWay } from "../play/rolling.js";
import { camera, hear, inTurn, server, setOnline, state } from "../play/store.js";
import { forgetSeat, keepRolling, keepSeat, keepUnanswered, seatIn, unanswered, wasRolling } from "./kept.js";
import { missedWords, tellMissed } from "./missed.js";
import { keepTrying, tryOnce } from "./requests.js";
import { keepListening } from "./socket.js";

const NO_ANSWER = { error: "The table is not answering." };
const CUT_SHORT = "Your roll may not have been made, since this page was closed too soon. The history shows whether it counted.";

/** Why this phone cannot play just now, or null. */
export const whyNot = signal(null);

/** @param {string} token */
export async function sit(token) {
  server.url = (path) => `/seat/${path}`;
  server.get = async (path) => (await tryOnce(server.url(path), token)) ?? NO_ANSWER;
  server.post = async (path, body) => {
    if (path === "entering") return tryOnce(server.url(path), token, body); // it is soon out of date
    // A preview changes nothing, so it is not kept.
    const reply = told(path, body, await (path === "preview" ? keepTrying(server.url(path), token, body) : send(token, path, body)));
    if (path === "command" && !reply.error) tellMissed(null);
    return reply.state && !reply.state.table ? { error: reply.state.away } : reply;
  };
  effect(() => void (camera.value = state.value?.dice ?? null));

  // The page may have been closed in mid-request. That goes first, so what is shown includes it.
  const left = unanswered(token);
  if (wasRolling(token) && left?.path !== "command") tellMissed(CUT_SHORT);
  effect(() => keepRolling(token, pressesUnderWay.value + unread.value > 0));
  if (left) told(left.path, left.body, { ...(await send(token, left.path, left.body, left.at)), isLate: true });
  keepListening("/seat/live", token, async (news) => {
    if (news.state.closed && (await pickAgain(token))) return;
    whyNot.value = news.state.closed ?? news.state.away ?? null;
    if (news.state.open) followTo(news.state.open);
    if (whyNot.value) return;
    if (!state.peek()) keepSeat(news.state.seat.campaign, token);
    hear(news);
  }, setOnline);
}

/**
 * The reply. A refusal that comes late, or as the screen changes, is also told in a way that lasts.
 * @type {(path: string, body: string | Blob, reply: Json) => Json}
 */
function told(path, body, reply) {
  if (!reply.error || path === "leave" || !(reply.isLate || reply.code === "campaign")) return reply;
  const error = missedWords(path, body, { error: reply.error, code: reply.code });
  tellMissed(error);
  return { ...reply, error };
}

/** The token of this phone's seat in a campaign, if it can still be played. @param {string} campaign */
export async function earlierSeat(campaign) {
  const token = seatIn(campaign);
  return token && (await keepTrying("/seat/state", token)).state?.table ? token : null;
}

/** The host has opened another campaign, in which this phone may have a seat too. @param {string} campaign */
async function followTo(campaign) {
  await inTurn(() => null); // a roll that waits must have its answer before the page goes
  const token = await earlierSeat(campaign);
  if (token) location.replace(`#seat=${token}`);
}

/** If the seat ended because this phone gave its last character up, its token is good for picking another. @param {string} token */
async function pickAgain(token) {
  const party = await keepTrying("/join", token);
  if (party.error) return false;
  forgetSeat(party.id);
  location.replace(`#invitation=${token}`);
  return true;
}

/** @type {(token: string, path: string, body: string | Blob, at?: number) => Promise<Json>} */
async function send(token, path, body, at = Date.now()) {
  if (typeof body === "string") keepUnanswered(token, { path, body, at });
  const reply = await keepTrying(server.url(path), token, body, at);
  keepUnanswered(token, null);
  return reply;
}
