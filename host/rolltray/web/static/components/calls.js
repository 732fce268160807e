// The rolls that the host has asked for, and what is at stake, shown before the dice fall.

import { isolateWhole } from "../lib/bidi.js";
import { html } from "../lib/ui.js";

const names = new Intl.ListFormat("en-GB");

/** Its sizes are in em, like a roll's. @param {{calls: Call[], actions?: (call: Call) => Children}} props */
export function Calls({ calls, actions }) {
  return calls.map((call) => html`
    <section class="call" key=${call.id} aria-label="${names.format(call.waiting)} to roll">
      <p class="asked"><b>${names.format(call.waiting.map(isolateWhole))}</b> to roll <span>${call.words}</span></p>
      ${call.stakes && html`<p class="meaning">${isolateWhole(call.stakes)}</p>`}
      ${call.hint && html`<p class="hint">${call.hint}</p>`}
      ${actions && html`<div class="row">${actions(call)}</div>`}
    </section>`);
}
