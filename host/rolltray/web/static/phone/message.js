// A whole screen that says one thing.

import { html } from "../lib/ui.js";

/** @param {{words: string}} props */
export const Message = ({ words }) => html`
  <main class="message">
    <h1><img src="/static/icon.svg" alt="" />Rolltray</h1>
    <p role="status">${words}</p>
  </main>`;
