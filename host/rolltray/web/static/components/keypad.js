// A key for each face that the next real die can show.

import { game } from "../games/index.js";
import { html, useState } from "../lib/ui.js";
import { range } from "../lib/words.js";
import { Button } from "./controls.js";
import { Die } from "./dice.js";

const MOST_KEYS = 20; // a larger die's face is given digit by digit
const FATE = [[-1, "minus", 1], [0, "blank", 3], [1, "plus", 5]]; // and the face of a d6 that stands for each

/**
 * `given` counts the faces so far, and `next` is the die that they lead to, in a game that says.
 * @param {{draft: Draft, given: number, next?: NextDie, onFace: (face: number, isSecondClick?: boolean) => unknown}} props
 */
export function Keypad({ draft, given, next, onFace }) {
  const { sides, count } = draft.plan;
  const words = next ? given > 0 && next.words : count > given && game(draft.fields.game).whoseDie?.(draft, given);
  return html`
    <div class="keypad" role="group" aria-label="Tap what real dice show" tabindex="-1">
      <p class="next-die" aria-live="polite">${words}</p>
      <${FaceKeys} die=${next ?? { sides }} disabled=${!count || Boolean(draft.typed?.refusal)} repeats onFace=${onFace} />
    </div>`;
}

/**
 * With `repeats`, two quick taps on a key are two dice. `picked` marks a face, and `prefix` begins each key's name.
 * @param {{die: {sides: number, fate?: boolean}, onFace: (face: number, isSecondClick?: boolean) => unknown,
 *   disabled?: boolean, repeats?: boolean, picked?: number, prefix?: string}} props
 */
export function FaceKeys({ die: { sides, fate }, onFace, disabled, repeats, picked, prefix = "Face" }) {
  if (sides > MOST_KEYS) return html`<${DigitKeys} key=${sides} sides=${sides} disabled=${disabled} onFace=${onFace} />`;
  const key = (face, name, content, isPicked = picked === face) => html`
    <${Button} key=${face} kind=${picked === undefined ? "face" : "face toggle"} label="${prefix} ${name}" disabled=${disabled} repeats=${repeats}
      aria-pressed=${picked === undefined ? null : isPicked} onClick=${(event) => void onFace(face, event.detail > 1)}>${content}<//>`;
  return html`
    <div class="pad" style=${{ "--keys": fate ? FATE.length : sides > 10 ? Math.ceil(sides / 2) : sides }}>
      ${fate
        ? FATE.map(([worth, name, face]) => key(face, name, html`<${Die} sides=${6} face=${face} fate=${worth} />`, picked === face || picked === Number(face) + 1))
        : range(1, sides).map((face) => key(face, face, sides > 8 ? face : html`<${Die} sides=${sides} face=${face} />`))}
    </div>`;
}

/** @param {{sides: number, disabled?: boolean, onFace: (face: number) => unknown}} props */
function DigitKeys({ sides, disabled, onFace }) {
  const [digits, setDigits] = useState("");
  const face = Number(digits) || (digits && sides === 100 ? 100 : 0); // two dice that show 00 and 0
  function enter() {
    setDigits("");
    onFace(face);
  }
  return html`
    <div class="pad" style=${{ "--keys": 10 }}>
      ${[...range(1, 9), 0].map((digit) => html`
        <${Button} repeats kind="face" label="Digit ${digit}" disabled=${disabled || Number(digits + digit) > sides} onClick=${() => setDigits(digits + digit)}>${digit}<//>`)}
      <${Button} repeats kind="face erase" label="Erase a digit" disabled=${!digits} onClick=${() => setDigits(digits.slice(0, -1))}>⌫<//>
      <${Button} kind="face enter" disabled=${!face} onClick=${enter}>The d${sides} shows ${face || "…"}<//>
    </div>`;
}
