// What the player has typed or clicked in a question about dice, and has not yet sent.
//
// It belongs to the dice, and not to the card. So it outlives a reload, a look at a phone's other
// screens, and the new question that is asked when another die joins them.

import { beforeReload, keepThroughReload } from "../lib/reloading.js";
import { signal } from "../lib/ui.js";
import { numbersIn } from "../lib/words.js";

/**
 * `typed` is null until the player changes the server's guess. `picked` has faces by their place in `wanted`.
 * @typedef {{typed: string | null, picked: Record<number, number>}} Entered
 */

/** @type {import("../vendor/signals.js").Signal<Entered & {id: string, byDie: Record<string, number>} | null>} */
const last = signal(beforeReload("answer"));
last.subscribe((now) => keepThroughReload("answer", now));

/** A die that has been thrown again lies elsewhere. @param {Json} wanted */
const nameOf = ({ sides, face, box }) => JSON.stringify([sides, face, box]);

/** @type {(asked: Json) => Entered} */
export function enteredIn({ id, wanted }) {
  if (last.value?.id === id) return last.value;
  const given = wanted.map((die) => last.value?.byDie[nameOf(die)]);
  return {
    typed: given.some(Boolean) ? wanted.map(({ face }, at) => given[at] ?? face).filter(Boolean).join(" ") : null,
    picked: Object.fromEntries([...given.entries()].filter(([, face]) => face)),
  };
}

/** @type {(asked: Json, typed: string, picked?: Entered["picked"]) => void} */
export function enter(asked, typed, picked = enteredIn(asked).picked) {
  const { id, wanted } = asked;
  const faces = /^[\d\s,]*$/.test(typed) ? numbersIn(typed) : [];
  const spokenOf = faces.length === wanted.length ? wanted : wanted.filter(({ face }) => face != null);
  const byDie = /** @type {Record<string, number>} */ ({});
  for (const [at, die] of wanted.entries()) {
    const face = faces.length === spokenOf.length ? faces[spokenOf.indexOf(die)] : picked[at];
    if (die.box && face <= die.sides && (face !== die.face || at in picked)) byDie[nameOf(die)] = face;
  }
  last.value = { id, typed, picked, byDie };
}

/** For when a question has been answered or dismissed. Its card keeps its faces until it goes. */
export function forgetDice() {
  last.value = last.peek() && { ...last.peek(), byDie: {} };
}
