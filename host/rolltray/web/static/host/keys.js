// The page's one-key shortcuts. They work wherever the focus is, except where words are being typed.

import { game } from "../games/index.js";
import { draft, setUp } from "../play/draft.js";
import { goToAnswer, goToQuestion } from "../play/focus.js";
import { redo, undo } from "../play/mending.js";
import { isGivingFaces, roll, rollGivenFaces, setFaces, tap, typedFaces } from "../play/rolling.js";
import { camera, inTurn, state } from "../play/store.js";

const WORD_MS = 2000; // keys this close together are one word

export const KEY_HELP = [
  ["R", "roll"], ["Digits", "what real dice show"], ["Enter", "roll the faces given so far"], ["Esc", "forget those faces"],
  ["+ and −", "the modifier"], ["D", "type dice notation"], ["A", "set the last notation up again"],
  ["N", "the next character"], ["C", "go to an open choice or question"],
  ["U", "undo"], ["Y", "redo"], ["/", "search the history"],
];

// Between two faces, as in 3+4, the sign is no modifier.
const nudge = (by) => () => !isGivingFaces() && game(draft.value.fields.game).nudge?.(draft.value, by);

const KEYS = {
  r: roll,
  u: undo,
  y: redo,
  n: nextCharacter,
  c: goToQuestion,
  d: () => document.getElementById("notation")?.focus(),
  a: () => game(draft.value.fields.game).again?.(draft.value),
  "+": nudge(1),
  "=": nudge(1),
  "-": nudge(-1),
  "/": () => !isGivingFaces() && document.getElementById("search").focus(),
  escape: () => inTurn(() => setFaces("")),
};

let typedAt = -Infinity; // when a letter was last typed in a box or a list, or meant for a box that has gone
let usedList = null; // the list that has been clicked or changed since it took the focus

export function takeKeys() {
  addEventListener("keydown", onKey);
  for (const type of ["pointerdown", "change"]) addEventListener(type, (event) => (usedList = event.target));
  addEventListener("pointerdown", () => (typedAt = -Infinity));
  addEventListener("focusout", (event) => event.target === usedList && (usedList = null));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (!state.value || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (isPartOfWord(event, target)) {
    if (event.key.length === 1) typedAt = event.timeStamp;
    else if (["Enter", "Escape", "Tab"].includes(event.key)) typedAt = -Infinity;
    if (event.key === "Escape" && target.matches("input")) target.blur();
    return;
  }
  // In these two cases the digit then lands in the box that has been given the focus.
  if (/^\d$/.test(event.key) && camera.value?.question) return goToAnswer();
  if (/^\d$/.test(event.key) && hasLongFaces()) return goToFaces();
  const action = actionFor(event.key, target);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
}

/** @type {(event: KeyboardEvent, target: HTMLElement) => boolean} */
function isPartOfWord({ key, timeStamp }, target) {
  const continues = timeStamp - typedAt < WORD_MS;
  // No face begins with a letter, so the box for faces leaves letters to the shortcuts while it is empty.
  if (target.id === "faces") return key !== "Escape" && (Boolean(typedFaces.value) || !/^[a-z]$/i.test(key));
  if (target.matches("input:not([type=checkbox], [type=file])")) return true;
  // Letters find an entry in a list that was reached with Tab, until one has been picked.
  if (target.matches("select")) return continues || target !== usedList;
  // A roll from elsewhere can take a box away in mid-word. The rest of the word is not R or U.
  return continues && target === document.body;
}

/** @type {(key: string, target: HTMLElement) => (() => unknown) | undefined} */
function actionFor(key, target) {
  if (/^\d$/.test(key)) return () => typeFace(key);
  if (target.matches(".keypad")) {
    if (key === "Enter") return rollGivenFaces;
    if (key === " ") return () => {};
  }
  return KEYS[key.toLowerCase()];
}

/** Whether one key is too little for a face: the 1 of a d20 may be a 1 or the start of a 17. */
const hasLongFaces = () => /d(F|\d\d)/.test(state.value.plan.notation ?? "");

function goToFaces() {
  if (typedFaces.value) setFaces(`${typedFaces.value.trim()} `);
  document.getElementById("faces").focus();
}

/** The focus leaves whatever had it, or the space or Enter between faces would press that. @param {string} digit */
function typeFace(digit) {
  /** @type {HTMLElement} */ (document.querySelector(".keypad")).focus({ preventScroll: true });
  tap(Number(digit));
}

function nextCharacter() {
  const { characters, next } = state.value.table;
  const at = characters.findIndex(({ name }) => name === next.character);
  setUp({ character: characters[(at + 1) % characters.length].name });
}
