// Making the roll, with Rolltray's own dice or with the faces of real ones.

import { retireNotice } from "../components/notice.js";
import { computed, signal } from "../lib/ui.js";
import { numbersIn } from "../lib/words.js";
import { turnOf } from "./draft.js";
import { goToQuestion } from "./question.js";
import { camera, inTurn, state } from "./store.js";

const SAME_PRESS_MS = 300;

/** @typedef {(fields: Json) => Promise<boolean>} SendCommand */

/** @param {State} now */
const rollOf = (now) => `${turnOf(now)} ${now.table.next.game}`;

// Faces belong to one roll, and are forgotten with it.
const given = signal({ roll: "", text: "" });
/** @param {State} now */
const facesFor = (now) => (given.value.roll === rollOf(now) ? given.value.text : "");

/** What real dice show, as typed or tapped so far. */
export const typedFaces = computed(() => facesFor(state.value));

let isRolling = false;
let pressedAt = -Infinity;
let tapsUnderWay = 0;

/** Whether some of a roll's faces have been given, but not all. */
export const isGivingFaces = () => tapsUnderWay > 0 || Boolean(typedFaces.value);

/** @type {(text: string, now?: State) => void} */
export function setFaces(text, now = state.value) {
  retireNotice();
  given.value = { roll: rollOf(now), text };
}

/** A second press before the first is answered, or close behind it, is the same roll. */
export async function roll() {
  if (camera.value?.question) return goToQuestion();
  if (isRolling || performance.now() - pressedAt < SAME_PRESS_MS) return;
  [isRolling, pressedAt] = [true, performance.now()];
  await inTurn(send);
  isRolling = false;
}

/** Rolls the faces given so far, and never Rolltray's own dice. */
export const rollGivenFaces = () => inTurn((now, sendCommand) => facesFor(now).trim() && send(now, sendCommand));

/** The last face that a roll needs makes it. @param {number} face */
export async function tap(face) {
  if (camera.value?.question) return goToQuestion();
  tapsUnderWay += 1;
  await inTurn(async (now, sendCommand) => {
    const { sides, count } = now.plan;
    if (face < 1 || face > sides || !count) return;
    setFaces(`${facesFor(now)} ${face}`.trim(), now);
    if (numbersIn(facesFor(now)).length >= count) await send(now, sendCommand);
  });
  tapsUnderWay -= 1;
}

/** @type {(now: State, sendCommand: SendCommand) => Promise<void>} */
async function send(now, sendCommand) {
  if (camera.value?.question) return goToQuestion();
  const faces = facesFor(now).trim();
  if (!(await sendCommand({ type: now.table.next.game, ...(faces && { faces }) }))) return;
  setFaces("");
  document.getElementById("stage")?.scrollIntoView({ block: "nearest" });
}
