// Asks Rolltray for the dice that a roll is waiting for, and gives them to that roll.
//
// Each asking has an id of its own, and only the answer to that id is used. So two equal throws
// both count, and a question that is sent again after a lost connection is still one question.

import { pause, send, token, unreachable, warn } from "./api.js";

/** @typedef {Pick<foundry.applications.dice.RollResolver, "roll" | "fulfillable" | "registerResult" | "resolveResult">} Resolver */

export const METHOD = "rolltray";
const OPEN = "rolltray.open"; // in the tab's storage: the ids that Rolltray may still be showing
const WAIT_S = 25;
const EXPIRES_S = 300;
const LONGEST_PURPOSE = 100;
const BY_HAND = "Submit the roll, and Foundry rolls what is missing.";

/** @type {WeakMap<Resolver, AbortController>} */
const askings = new WeakMap();
/** The resolvers and terms that have been met. @type {WeakSet<object>} */
const met = new WeakSet();

/** A resolver is drawn when its roll begins to wait, and again for each term that is added. @param {Resolver} resolver */
export function onRender(resolver) {
  if (!met.has(resolver)) watchForFurtherDice(resolver);
  met.add(resolver);
  const sizes = [];
  for (const { term, method } of resolver.fulfillable.values()) {
    if (method !== METHOD || met.has(term) || !sidesOf(term)) continue;
    met.add(term);
    for (let die = term.results.length; die < (term.number ?? 1); die++) sizes.push(sidesOf(term));
  }
  if (sizes.length) void fill(resolver, sizes, "");
}

/** @param {Resolver} resolver */
export function onClose(resolver) {
  askings.get(resolver)?.abort();
}

/** A reload loses Foundry's rolls, so their requests must go too. */
export function cancelLeftOvers() {
  openIds().forEach(cancel);
}

/** 0 for a coin, a d1 or a system's die with symbols, which Foundry is left to roll. @param {foundry.dice.terms.DiceTerm} term */
const sidesOf = ({ faces = 0, denomination }) => (faces > 1 && denomination === `d${faces}` ? faces : 0);

/** No hook tells of a reroll or an explosion. @param {Resolver} resolver */
function watchForFurtherDice(resolver) {
  const resolveResult = resolver.resolveResult.bind(resolver);
  resolver.resolveResult = (term, method, options) => {
    const result = resolveResult(term, method, options);
    if (method === METHOD && sidesOf(term)) void fill(resolver, [sidesOf(term)], options?.explode ? "exploding die, " : "reroll, ");
    return result;
  };
}

/** @param {Resolver} resolver @param {number[]} sizes @param {string} why */
async function fill(resolver, sizes, why) {
  if (!token()) return warn(`Rolltray is not paired yet. Give its token in Configure Settings. ${BY_HAND}`);
  if (game.settings.get("core", "rollMode") !== "publicroll" && !game.settings.get("rolltray", "askInSecret")) {
    return warn(`Your roll mode is private, and Rolltray would show the dice. ${BY_HAND}`);
  }
  const [id, asking] = [foundry.utils.randomID(), new AbortController()];
  askings.get(resolver)?.abort(); // Foundry has gone on without those dice
  askings.set(resolver, asking);
  keepOpenIds([...openIds(), id]);
  const body = JSON.stringify({ dice: sizes, purpose: purposeOf(resolver.roll, why), expires_in: EXPIRES_S });
  const reply = await outcome(id, body, asking.signal);
  if (!reply) return cancel(id);
  forget(id);
  if ("error" in reply) return warn(`Rolltray: ${reply.error} ${BY_HAND}`);
  if (!reply.dice) return warn(`Rolltray sent no dice, since ${reply.reason ?? "their roll was hidden"}. ${BY_HAND}`);
  // Roll.registerResult would give them to whichever roll has waited longest.
  for (const { sides, face } of reply.dice) resolver.registerResult(METHOD, `d${sides}`, face);
}

/** How a request ends; or null if its roll goes first. @param {string} id @param {string} body @param {AbortSignal} signal */
async function outcome(id, body, signal) {
  let [waitS, hasWarned] = [0, false];
  while (!signal.aborted) {
    try {
      // The first is never aborted, or its cancellation might overtake it.
      const reply = await send("PUT", `requests/${id}?wait=${waitS}`, { body, signal: waitS ? signal : null });
      if (!signal.aborted && ("error" in reply || reply.state !== "waiting")) return reply;
      waitS = WAIT_S;
    } catch {
      if (signal.aborted) break;
      if (!hasWarned) warn(unreachable());
      hasWarned = true;
      await pause();
    }
  }
  return null;
}

/** @param {Roll} roll @param {string} why */
function purposeOf(roll, why) {
  const flavor = /** @type {{flavor?: string}} */ (roll.options).flavor ?? "";
  const plain = new DOMParser().parseFromString(flavor, "text/html").body.textContent?.trim();
  return [...`${why}${plain || roll.formula}`].slice(0, LONGEST_PURPOSE).join("");
}

/** If Rolltray is away, it will show the request again when it is back, so this keeps trying. @param {string} id */
async function cancel(id) {
  for (const until = Date.now() + 1000 * EXPIRES_S; Date.now() < until; await pause()) {
    if (await send("DELETE", `requests/${id}`, { keepalive: true }).catch(() => null)) break;
  }
  forget(id);
}

/** @returns {string[]} */
const openIds = () => JSON.parse(sessionStorage.getItem(OPEN) ?? "[]");
/** @param {string[]} ids */
const keepOpenIds = (ids) => sessionStorage.setItem(OPEN, JSON.stringify(ids));
/** @param {string} id */
const forget = (id) => keepOpenIds(openIds().filter((each) => each !== id));
