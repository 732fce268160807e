// Fields of the next roll that are typed as text, such as dice notation. The server spells them out,
// or refuses them while they are half written, so the text is kept here as it was typed.

import { computed, signal } from "../lib/ui.js";
import { inTurn, online, state } from "./store.js";

/** @type {import("../vendor/signals.js").Signal<Draft["typed"] & {roll?: string, became?: string, before?: State}>} */
const latest = signal(null);
const isAwaited = new WeakSet();

/** Another seat's roll leaves this one's turn as it is. @param {State} now */
export function turnOf({ campaign, history, table, seat, last_made: lastMade }) {
  const lastOwn = seat ? lastMade : history.entries.findLast((entry) => entry.game && !entry.seat)?.cursor;
  return JSON.stringify([campaign, lastOwn, table.next.character]);
}

/** Names the roll being set up. What was given for one roll is forgotten with it. @param {State} now */
export const rollOf = (now) => `${turnOf(now)} ${now.table.next.game}`;

/** @type {(now: State, fields: Json) => string} */
const serversOwn = (now, fields) => JSON.stringify(Object.keys(fields).map((key) => now.table.next[key]));

/**
 * What was typed for this roll, unless another screen has changed those fields since.
 * Text that has yet to be sent stands whatever happens, so that the box never loses a key.
 * @type {(now: State) => Draft["typed"]}
 */
export function typedFor(now) {
  const typed = latest.value;
  // The page draws the state from before the server's answer until every request has had its own.
  return typed && (!typed.roll || now === typed.before || (typed.roll === rollOf(now) && typed.became === serversOwn(now, typed.fields))) ? typed : null;
}

/**
 * For a press that will use what has been typed so far, even if more is typed before its turn comes.
 * It gives a function that says, by then, why the server refused that text.
 */
export function holdTyped() {
  const typed = typedFor(state.peek());
  if (typed) isAwaited.add(typed);
  return () => typed?.refusal;
}

/** @type {Draft["type"]} */
export function type(changes) {
  const shown = state.peek();
  const before = typedFor(shown);
  const typed = { fields: { ...before?.fields, ...changes }, isTaken: false, refusal: before?.refusal ?? "" };
  latest.value = typed;
  inTurn(async (now, _, send) => {
    if (latest.peek() !== typed && !isAwaited.has(typed)) return; // a later key has the whole text
    let refusal = "";
    const isSameGame = now.campaign === shown.campaign && now.table.next.game === shown.table.next.game;
    const after = isSameGame && await send("next", { fields: typed.fields }, ({ error }) => (refusal = error));
    typed.refusal = refusal;
    if (latest.peek() !== typed) return;
    latest.value = after ? { ...typed, refusal, isTaken: !refusal, roll: rollOf(after), became: serversOwn(after, typed.fields), before: state.peek() } : null;
  });
}

// A refusal's cause may go without another key: the tray comes back, or a roll is saved under that name.
const circumstances = computed(() => JSON.stringify([online.value, state.value?.table.table, state.value?.table.seq, state.value?.link?.state]));
circumstances.subscribe(() => state.peek() && typedFor(state.peek())?.refusal && type({}));
