// Tells the server while a roll is being entered here, so that no program's request takes its place.

import { computed, signal } from "../lib/ui.js";
import { typedFaces } from "./rolling.js";
import { server, state } from "./store.js";
import { turnOf } from "./typed.js";

const PAUSE_MS = 3000; // after a key or a click, the player is taken to have stopped
const REPEAT_MS = 1500; // the server forgets after twice as long, in case this page has gone

/** The turn in which the set-up was touched a moment ago. */
const touchedIn = signal(null);
let [pause, repeat, sent] = [0, 0, Promise.resolve(null)];

/** For any key or click in the next roll's panel. */
export function touch() {
  touchedIn.value = turnOf(state.peek());
  clearTimeout(pause);
  pause = setTimeout(() => (touchedIn.value = null), PAUSE_MS);
}

/** One at a time, so that the end cannot overtake the start. @param {boolean} isEntering */
function say(isEntering) {
  sent = sent.then(() => server.post("entering", JSON.stringify({ is_entering: isEntering })));
}

const isEntering = computed(() => Boolean(state.value?.has_programs && (typedFaces.value.trim() || touchedIn.value === turnOf(state.value))));

isEntering.subscribe((isNow) => {
  if (isNow || repeat) say(isNow);
  clearInterval(repeat);
  repeat = isNow ? setInterval(() => document.hidden || say(true), REPEAT_MS) : 0;
});
