// A key for each face that a real die can show.

import { game } from "../games/index.js";
import { html } from "../lib/ui.js";
import { range } from "../lib/words.js";
import { Button } from "./controls.js";
import { Die } from "./dice.js";

/**
 * `faces` are those given so far. Two quick taps on a key are two dice, until the roll has all of its own.
 * @param {{draft: Draft, faces: number[], onFace: (face: number) => unknown}} props
 */
export function Keypad({ draft, faces, onFace }) {
  const { sides, count } = draft.plan;
  const whose = count > faces.length && game(draft.fields.game).whoseDie?.(draft, faces.length);
  return html`
    <div class="keypad" role="group" aria-label="Tap what real dice show" tabindex="-1">
      <p class="next-die" aria-live="polite">${whose}</p>
      <div class="pad">
        ${range(1, sides).map((face) => html`
          <${Button} kind="face" label="Face ${face}" disabled=${!count} repeats=${count > 1} onClick=${() => void onFace(face)}>
            <${Die} sides=${sides} face=${face} />
          <//>`)}
      </div>
    </div>`;
}
