// The page's one-key shortcuts. They work wherever the focus is, except where words are being typed.

import { game } from "../games/index.js";
import { draft, setUp } from "../play/draft.js";
import { goToAnswer, goToQuestion } from "../play/focus.js";
import { redo, undo } from "../play/mending.js";
import { isGivingFaces, roll, rollGivenFaces, setFaces, tap, typedFaces } from "../play/rolling.js";
import { camera, inTurn, state } from "../play/store.js";
import { forgetD, goToNotation, spellAfterD } from "./notation-keys.js";

const WORD_MS = 2000; // keys this close together are one word
const LONE_FACE_MS = 400; // a roll of one die waits this long, in case its face is the 2 of "2d6"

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
  a: () => game(draft.value.fields.game).again?.(draft.value),
  "+": nudge(1),
  "=": nudge(1),
  "-": nudge(-1),
  "/": () => !isGivingFaces() && document.getElementById("search").focus(),
  escape: () => inTurn(() => setFaces("")),
};

let typedAt = -Infinity; // when a letter was last typed in a box or a list, or meant for a box that has gone
let usedList = null; // the list that has been clicked or changed since it took the focus
let digits = { text: "", at: -Infinity }; // those typed last, with no other key since
/** @type {{face: number, timer: number} | null} */
let loneFace = null;

export function takeKeys() {
  addEventListener("keydown", onKey);
  for (const type of ["pointerdown", "change"]) addEventListener(type, (event) => !isInDialog() && (usedList = event.target));
  addEventListener("pointerdown", () => {
    typedAt = digits.at = -Infinity;
    forgetD();
    tapLoneFace();
  });
  // A dialog that a list has opened gives the focus back to it, and it is still a list that has been used.
  addEventListener("focusout", (event) => event.target === usedList && !isInDialog() && (usedList = null));
}

const isInDialog = () => Boolean(document.querySelector("dialog[open]"));

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (!state.value || event.ctrlKey || event.metaKey || event.altKey || isInDialog() || event.key === "Shift") return;
  if (spellAfterD(event)) return event.preventDefault();
  const count = countBefore(event);
  if (/^d$/i.test(event.key) && (!isPartOfWord(event, target) || (count && target.id === "faces"))) {
    event.preventDefault();
    takeLoneFace();
    return !event.repeat && goToNotation(count, dropWord);
  }
  tapLoneFace();
  if (isPartOfWord(event, target)) {
    if (event.key.length === 1) typedAt = event.timeStamp;
    else if (["Enter", "Escape", "Tab"].includes(event.key)) typedAt = -Infinity;
    const isDone = event.key === "Escape" || (event.key === "Enter" && !event.defaultPrevented && !event.isComposing);
    if (isDone && target.matches("input")) target.blur();
    return;
  }
  // In these two cases the digit then lands in the box that has been given the focus.
  if (/^\d$/.test(event.key) && camera.value?.question) return goToAnswer();
  if (/^\d$/.test(event.key) && hasLongFaces()) return goToFaces();
  const action = actionFor(event.key, target);
  if (action || (target.matches("select") && /^\S$/.test(event.key))) event.preventDefault();
  if (!event.repeat) action?.();
}

/** The digits just before this key, unless they have made a roll. @param {KeyboardEvent} event */
function countBefore({ key, timeStamp }) {
  const before = timeStamp - digits.at < WORD_MS ? digits.text : "";
  digits = { text: /^\d$/.test(key) ? before + key : "", at: timeStamp };
  const { count } = state.value.plan;
  const areUnspent = hasLongFaces() ? typedFaces.value.trim() === before : loneFace || !count || (before.length < count && isGivingFaces());
  return areUnspent ? before : "";
}

function dropWord() {
  /** @type {HTMLElement} */ (document.activeElement).blur();
  typedAt = performance.now();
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
  const face = Number(digit);
  if (state.value.plan.count === 1) loneFace = { face, timer: setTimeout(tapLoneFace, LONE_FACE_MS) };
  else tap(face);
}

function takeLoneFace() {
  const { face, timer } = loneFace ?? {};
  clearTimeout(timer);
  loneFace = null;
  return face;
}

const tapLoneFace = () => loneFace && tap(takeLoneFace());

function nextCharacter() {
  const { characters, next } = state.value.table;
  const at = characters.findIndex(({ name }) => name === next.character);
  setUp({ character: characters[(at + 1) % characters.length].name });
}
