// The choice that a roll has left open.

import { noteFor } from "../games/index.js";
import { html, useState } from "../lib/ui.js";
import { Button, TextField } from "./controls.js";

/**
 * `children` go beside the title. Give it a key for the roll, so that a note is not kept for the next.
 * @param {{sheet: Sheet, title: string, onChoose: (answer: Json, notes?: Json) => unknown, children?: Children}} props
 */
export function Choice({ sheet: { name, open }, title, onChoose, children }) {
  const [written, setWritten] = useState("");
  const note = open.options.map(({ choice }) => noteFor(choice)).find(Boolean);
  /** @param {Answer} answer */
  const choose = ({ choice, pool }) =>
    onChoose({ choice, ...(pool && { pool }) }, noteFor(choice) && written.trim() ? { [noteFor(choice).key]: written.trim() } : undefined);
  return html`
    <section class="card ask" aria-label="${name}'s choice">
      <div class="heading"><h2>${title}</h2>${children}</div>
      <div class="options">
        ${open.options.map((option, index) => html`
          <${Button} kind="option" data-first=${index === 0 || null} onClick=${() => choose(option)}>
            <strong>${option.label}</strong><span>${option.effect.replaceAll(" -> ", "\u00a0→\u00a0")}</span>
          <//>`)}
      </div>
      ${note && html`<${TextField} label=${note.label} value=${written} onText=${setWritten} placeholder=${note.placeholder} />`}
    </section>`;
}
