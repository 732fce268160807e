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

const MOST_LABELS = 12;

/** @param {number} share */
const percent = (share) => `${Number((100 * share).toPrecision(share < 0.1 ? 2 : 3))}%`;

/** A bar for each total, or run of totals, in the colour of its outcome. @param {{bars: Bar[]}} props */
export function Totals({ bars }) {
  const height = ({ share, low, high }) => share / (high - low + 1); // the last run of totals may be shorter
  const top = Math.max(...bars.map(height));
  const every = Math.ceil((bars.length * Math.max(2, `${bars.at(-1).low}`.length)) / (2 * MOST_LABELS));
  const words = ({ label, share, low, at_least: atLeast }) => `${label}: ${percent(share)}. At least ${low}: ${percent(atLeast)}.`;
  const likeliest = bars.filter((bar) => height(bar) === top);
  const summary = `The odds of each total from ${bars[0].low} to ${bars.at(-1).high}.${likeliest.length === 1 ? ` The likeliest is ${words(likeliest[0])}` : ""}`;
  return html`
    <div class="totals" role="img" aria-label=${summary}>
      ${bars.map((bar, index) => html`
        <div class="total-bar" data-tone=${bar.tone} title=${words(bar)}>
          <i style=${{ height: `${(100 * height(bar)) / top}%` }} />${index % every === 0 && html`<span>${bar.low}</span>`}
        </div>`)}
    </div>`;
}
