// A roll, drawn to be read across a table. Its sizes are in em, so a font size scales it all.

import { asShown } from "../lib/bidi.js";
import { html } from "../lib/ui.js";
import { numberOf } from "../lib/words.js";
import { Dice, Total, Verdict, Working } from "./dice.js";

/**
 * `fresh` makes the dice tumble in. A roll that was there before the page loaded does not.
 * @param {{stage: Entry, fresh?: boolean}} props
 */
export function Roll({ stage, fresh }) {
  const { title, results, details } = asShown(stage);
  return html`
    <div class="roll" key=${stage.cursor} data-fresh=${fresh || null} data-many=${results.length > 1 || null}>
      <h2 class="title">${title} <span class="number">${numberOf(stage)}</span></h2>
      <div class="results">${results.map((result) => html`<${RollResult} result=${result} />`)}</div>
      <p class="details">${details.join(" ")}</p>
    </div>`;
}

/** @param {{result: Result}} props */
function RollResult({ result }) {
  return html`
    <div class="result">
      <${Dice} result=${result} />
      <div class="words">
        ${result.name && html`<div class="who">${result.name}</div>`}
        <div class="headline"><${Total} result=${result} /><${Verdict} result=${result} /></div>
        <${Working} result=${result} />
        ${result.meaning && html`<div class="meaning">${result.meaning}</div>`}
      </div>
    </div>`;
}
