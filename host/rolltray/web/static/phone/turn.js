// What is this player's own on the Play tab: their last roll, a roll that they are asked for, and their throw.

import { Calls } from "../components/calls.js";
import { Button } from "../components/controls.js";
import { Dice, diceOf, Verdict } from "../components/dice.js";
import { html, useEffect } from "../lib/ui.js";
import { newId, numberOf } from "../lib/words.js";
import { isStanding, numberAt, undoOnly } from "../play/mending.js";
import { setFaces, typedFaces } from "../play/rolling.js";
import { ask, inTurn, state } from "../play/store.js";

const BUZZ_MS = 150;
const MOST_DICE = 4; // that fit on one line with their total and verdict

/** When several roll at once, the stage soon shows someone else's. This line stays, and keeps its height. */
export function OwnLastRoll() {
  const { own_roll: roll, own_undone: undone, history, seat } = state.value;
  const hint = (words) => html`<section class="own" aria-label="Your last roll"><span class="hint">${words}</span></section>`;
  // An older roll must not take its place, or a second tap on Undo would take that back too.
  if (undone) return hint(`Your last roll, ${numberAt(undone)}, is undone.`);
  if (!roll) return hint("Your own last roll stays here.");
  const result = roll.results.find(({ name }) => seat.characters.includes(name)) ?? roll.results[0];
  // Undo takes its choice back first, if one was made.
  const last = history.entries.find(({ cursor }) => cursor === roll.latest) ?? roll;
  return html`
    <section class="own" aria-label="Your last roll">
      <span class="hint">${roll.private ? "Yours, private" : "Yours"}</span>
      <span class="brief">
        ${diceOf(result).length <= MOST_DICE && html`<${Dice} result=${result} />`}${result.total != null && html`<b>${result.total}</b>`}<${Verdict} result=${result} />
      </span>
      ${isStanding(last) && html`<${Button} key=${last.cursor} kind="link" label="Undo ${numberOf(last)}" onClick=${() => undoOnly(last)}>Undo<//>`}
    </section>`;
}

/** It names only this phone's characters, so that it keeps its height while the others roll. */
export function Asked() {
  const { calls: all, seat } = state.value;
  const calls = all.map((call) => ({ ...call, waiting: call.waiting.filter((name) => seat.characters.includes(name)) })).filter(({ waiting }) => waiting.length);
  const newest = calls.at(-1)?.id;
  useEffect(() => void (newest && navigator.userActivation?.hasBeenActive && navigator.vibrate?.(BUZZ_MS)), [newest]);
  const actions = (call) => call.waiting.filter((name) => name !== call.taken).map((name) => html`
    <${Button} key=${name} kind="primary" onClick=${() => ask("call", { call: call.id, character: name })}>
      Set it up${seat.characters.length > 1 && ` for ${name}`}
    <//>`);
  return html`<${Calls} calls=${calls} actions=${actions} />`;
}

/** The place beside Roll: for the table's camera, or once a face has been tapped, for taking it back. */
export function BesideRoll() {
  const erase = () => inTurn((now) => setFaces(typedFaces.peek().replace(/[^\s,]*[\s,]*$/, "").trim(), now));
  if (!typedFaces.value.trim()) return html`<${MyThrow} />`;
  return html`<${Button} repeats kind="beside" label="Erase the last face" onClick=${erase}><b>⌫</b><small>last face</small><//>`;
}

function MyThrow() {
  const { camera, mine, whose } = state.value.throw;
  const [words, more] = mine ? ["Throw now", "or tap to cancel"] : whose ? ["Taken", `by ${whose}`] : ["My throw", "table's camera"];
  return camera && html`
    <${Button} kind="toggle beside" aria-pressed=${mine} disabled=${Boolean(whose) && !mine} onClick=${() => ask("throw", { id: newId(), mine: !mine })}>
      <b>${words}</b> <small class="clip">${more}</small>
    <//>`;
}
