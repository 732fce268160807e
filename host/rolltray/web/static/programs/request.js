// The dice that another program is waiting for, on the host's stage.

import { Button } from "../components/controls.js";
import { html } from "../lib/ui.js";
import { ask, state } from "../play/store.js";

export function DiceRequest() {
  const { request } = state.value.programs;
  if (!request) return null;
  const { key, asker, dice, purpose, obstacle, warning, behind } = request;
  const act = (step) => () => ask("programs", { step, key });
  return html`
    <section class="call" key=${key} role="status" aria-label="${asker} asks for dice">
      <p class="asked"><b>${asker}</b> asks for <b>${dice}</b>${behind > 0 && `, with ${behind} more to come`}</p>
      ${purpose && html`<p class="meaning">${purpose}</p>`}
      ${(obstacle || warning) && html`<p>${obstacle || warning}</p>`}
      <div class="row">
        ${!request.is_set_up && !obstacle && html`<${Button} kind="primary" onClick=${act("take")}>Set it up<//>`}
        <${Button} kind="link" onClick=${act("decline")}>Decline<//>
      </div>
    </section>`;
}
