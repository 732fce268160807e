// The demo clip's own stage. It plays in a sandbox, with a party of its own.

import { Button } from "../components/controls.js";
import { Roll } from "../components/roll.js";
import { html, useState } from "../lib/ui.js";
import { demo, state } from "../play/store.js";
import { tellCamera } from "./preview.js";

/** It takes the stage's place, until a real roll is made. */
export function Demo() {
  const real = state.value.stage?.latest;
  const [realAtFirst] = useState(real);
  if (!demo.value) return null;
  const { step, steps, caption, ended, stage } = demo.value;
  return html`
    <section id="demo" class="stage" aria-label="The demo" data-alone=${real === realAtFirst || null} data-tone=${stage?.results[0]?.tone}>
      ${stage ? html`<${Roll} stage=${stage} fresh />` : html`<div class="welcome"><h2>Watch the dice</h2></div>`}
      <p class="caption" role="status">${caption}</p>
      <div class="row">
        <span class="badge">Demo: nothing is kept</span><span class="hint">Throw ${step} of ${steps}</span>
        ${ended && html`<${Button} onClick=${() => tellCamera("start", { choice: "demo" })}>Play again<//>`}
        <${Button} onClick=${() => tellCamera("stop")}>Close the demo<//>
      </div>
    </section>`;
}
