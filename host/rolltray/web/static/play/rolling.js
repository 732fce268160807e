// Making the roll, with Rolltray's own dice or with the faces of real ones.

import { notify, retireNotice } from "../components/notice.js";
import { sheetOf } from "../games/form.js";
import { game } from "../games/index.js";
import { beforeReload, keepThroughReload } from "../lib/reloading.js";
import { computed, effect, signal } from "../lib/ui.js";
import { numbersIn } from "../lib/words.js";
import { goToChoice, goToQuestion, showStage } from "./focus.js";
import { camera, inTurn, server, state } from "./store.js";
import { holdTyped, rollOf } from "./typed.js";

const SAME_PRESS_MS = 300;
const FATE_SIGNS = { 1: "-", 3: "0", 5: "+" };

/** @typedef {(fields: Json, onRefusal?: import("./store.js").OnRefusal) => Promise<boolean>} SendCommand */

const given = signal({ roll: "", text: "" });
/** @param {State} now */
const facesFor = (now) => (given.value.roll === rollOf(now) ? given.value.text : "");

/** What real dice show, as typed or tapped so far. */
export const typedFaces = computed(() => (state.value ? facesFor(state.value) : ""));

const areFacesSent = signal(false); // they may then be a roll already, whatever this page has heard

/** Much can happen while a page is closed, so this names the roll more narrowly than `rollOf`. @param {State} now */
const exactRollOf = (now) => JSON.stringify([rollOf(now), now.table.table, now.table.next, now.seat?.id, now.own_roll?.cursor]);

let fromBeforeReload = beforeReload("faces");
state.subscribe((now) => {
  if (!now || !fromBeforeReload) return;
  if (fromBeforeReload.roll === exactRollOf(now)) given.value = { roll: rollOf(now), text: fromBeforeReload.text };
  fromBeforeReload = null;
});

effect(() => {
  const now = state.value;
  if (!now) return;
  // After a reload, the host's page shows nothing of a private roll until the host looks.
  const isKept = typedFaces.value && !areFacesSent.value && (now.seat || !now.private);
  keepThroughReload("faces", isKept ? { roll: exactRollOf(now), text: typedFaces.value } : null);
});

// In dice notation only the server knows what comes next, since a die may explode or be rerolled.
const previewed = signal(null);
const notation = computed(() => state.value?.plan.notation);

/** @type {import("../vendor/signals.js").ReadonlySignal<NextDie | undefined>} */
export const nextDie = computed(() => (typedFaces.value.trim() && previewed.value?.next_die) || state.value.plan.next_die);

/** @param {string} faces */
const preview = (faces) => server.post("preview", JSON.stringify({ fields: {}, faces }));

effect(() => {
  const [faces, dice] = [typedFaces.value.trim(), notation.value];
  if (!faces || !dice) previewed.value = null;
  else if (previewed.peek()?.about !== `${dice} ${faces}`) {
    preview(faces).then((reply) => faces === typedFaces.peek().trim() && (previewed.value = { ...reply, about: `${dice} ${faces}` }));
  }
});

/** How many presses that make a roll, or add a face to one, are waiting for the server. */
export const pressesUnderWay = signal(0);

let isRolling = false;
let pressedAt = -Infinity;
let tapsUnderWay = 0;
let lastFace = 0;

/** Whether some of a roll's faces have been given, but not all. */
export const isGivingFaces = () => tapsUnderWay > 0 || Boolean(typedFaces.value);

/** @type {(text: string, now?: State) => void} */
export function setFaces(text, now = state.value) {
  retireNotice();
  given.value = { roll: rollOf(now), text };
}

/**
 * Works in its turn, unless typed text was refused: the server then still has the set-up from before that text.
 * @param {(now: State, sendCommand: SendCommand) => unknown} work
 */
async function withSetUp(work) {
  const refusal = holdTyped();
  pressesUnderWay.value = pressesUnderWay.peek() + 1;
  try {
    return await inTurn((now, sendCommand) => (refusal() ? notify(refusal()) : work(now, sendCommand)));
  } finally {
    pressesUnderWay.value = pressesUnderWay.peek() - 1;
  }
}

/** Whether the roller has a choice to make before they can roll. @param {State} now */
export const mustChoose = ({ table, plan }) =>
  !plan.notation && !game(table.next.game).hasManyRollers && !table.next.npc && Boolean(sheetOf(table, table.next.character)?.open);

/** A second press before the first is answered, or close behind it, is the same roll. */
export async function roll() {
  if (camera.value?.question) return void goToQuestion();
  if (isRolling || performance.now() - pressedAt < SAME_PRESS_MS) return;
  [isRolling, pressedAt] = [true, performance.now()];
  await withSetUp(send);
  isRolling = false;
}

/** Rolls the faces given so far, and never Rolltray's own dice. */
export const rollGivenFaces = () => withSetUp((now, sendCommand) => facesFor(now).trim() && send(now, sendCommand));

/**
 * The last face that a roll needs makes it. A double click is two dice, but never the start of another roll.
 * @type {(face: number, isSecondClick?: boolean) => Promise<void>}
 */
export async function tap(face, isSecondClick) {
  if (camera.value?.question) return void goToQuestion();
  const isDouble = isSecondClick && face === lastFace;
  lastFace = face;
  tapsUnderWay += 1;
  await withSetUp(async (now, sendCommand) => {
    if (isDouble && !facesFor(now)) return;
    if (await (now.plan.next_die ? addPreviewedFace : addFace)(now, face)) await send(now, sendCommand);
  });
  tapsUnderWay -= 1;
}

/** It says whether the roll now has all its faces. @type {(now: State, face: number) => boolean} */
function addFace(now, face) {
  const { sides, count } = now.plan;
  if (!count || face < 1 || face > sides) {
    notify(count ? `A d${sides} has no ${face}.` : `${game(now.table.next.game).hint ?? "Set the roll up first"}.`);
    return false;
  }
  setFaces(`${facesFor(now)} ${face}`.trim(), now);
  return numbersIn(facesFor(now)).length >= count;
}

/** @type {(now: State, face: number) => Promise<boolean>} */
async function addPreviewedFace(now, face) {
  const isAllFate = !/d\d/.test(now.plan.notation);
  const faces = `${facesFor(now).trim()} ${isAllFate ? FATE_SIGNS[face] : face}`.trim();
  const reply = await preview(faces);
  if (reply.error) {
    notify(reply.error);
    return false;
  }
  previewed.value = { ...reply, about: `${now.plan.notation} ${faces}` };
  setFaces(faces, now);
  return !reply.next_die;
}

/** @type {(now: State, sendCommand: SendCommand) => Promise<void>} */
async function send(now, sendCommand) {
  if (camera.value?.question) return void goToQuestion();
  const faces = facesFor(now).trim();
  if (!faces && mustChoose(now) && goToChoice(now.table.next.character)) return;
  if (now.tray_away) return notify("The tray is unplugged, so that was not rolled.");
  areFacesSent.value = true;
  const isRolled = await sendCommand({ type: now.table.next.game, ...(faces && { faces }) }, ({ error, code }) => {
    if (code === "just_read") setFaces(""); // they may be a private roll's
    notify(error);
  });
  if (isRolled) setFaces("");
  areFacesSent.value = false;
  if (isRolled) showStage();
}
