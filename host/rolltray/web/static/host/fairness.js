// The fairness report as charts.

import { FacesChart, WIDTH } from "../components/chart.js";
import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { get, online } from "../play/store.js";

export function Fairness() {
  const [report, setReport] = useState(undefined); // null if it could not be had
  async function count() {
    setReport(undefined);
    setReport(await get("fairness"));
  }
  useEffect(() => void (report || count()), [online.value]);
  return html`
    <${Dialog} wide title="Are the dice fair?">
      ${report === undefined && html`<p role="status">Counting…</p>`}
      ${report === null && html`<div class="row"><${Button} onClick=${count}>Try again<//></div>`}
      ${report && html`<${Charts} ...${report} />`}
    <//>`;
}

/** @param {{dice: Json[], luck: Json[], note: string}} props */
function Charts({ dice, luck, note }) {
  if (!dice.length) return html`<p>Too few rolls to tell: there are none yet.</p>`;
  return html`
    <p class="hint">
      A bar is how often a face came up, its whisker the range that the true share is likely in, and the dashed line a fair die.
      ${" "}${note || "Even fair dice are called uneven in about 1 test in 20."}
    </p>
    <div class="charts">${dice.map((group) => html`<${FacesChart} ...${group} />`)}</div>
    ${luck.length > 0 && html`
      <h3>Luck</h3>
      <p class="hint">The band is the number of successes that the odds usually give; the dot is what happened.</p>
      <div class="charts">${luck.map((row) => html`<${Luck} ...${row} />`)}</div>`}`;
}

/** @param {Json} props */
function Luck({ character, rolls, successes, expected, usual, verdict, words }) {
  const [least, most] = [Math.min(usual[0], successes), Math.max(usual[1], successes)];
  const x = (count) => 30 + (180 * (count - least)) / (most - least || 1);
  const summary = `${successes} of ${rolls} rolls succeeded; the odds give ${expected.toFixed(1)}.`;
  return html`
    <figure data-verdict=${verdict}>
      <h3>${character}</h3>
      <svg class="chart" viewBox="0 0 ${WIDTH} 36" role="img" aria-label=${summary}>
        <rect x=${x(usual[0])} width=${x(usual[1]) - x(usual[0])} y="6" height="12" rx="2" />
        <path class="fair" d="M${x(expected)} 2v20" />
        <circle cx=${x(successes)} cy="12" r="5" />
        ${usual.map((end) => html`<text x=${x(end)} y="32">${end.toFixed(0)}</text>`)}
      </svg>
      <figcaption>${summary} ${words}</figcaption>
    </figure>`;
}
