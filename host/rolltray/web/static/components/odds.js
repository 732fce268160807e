// The exact odds of the roll being set up, as the server counted them.

import { html } from "../lib/ui.js";

/** @param {{outcomes: Chance[]}} props */
export function OddsBar({ outcomes }) {
  return html`
    <span class="bar" aria-hidden="true">
      ${outcomes.filter(({ percent }) => percent).map(({ percent, tone }) => html`<span data-tone=${tone} style=${{ flexGrow: percent }} />`)}
    </span>`;
}

/** @param {{chances: Chance[]}} props */
export function OddsList({ chances }) {
  return html`
    <span class="chances">
      ${chances.map(({ label, percent, exact }) => html`<span class="chance" title=${exact}><span>${label} </span><b>${percent}%</b></span>`)}
    </span>`;
}
