// The fairness report as charts.

import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { get, online } from "../play/store.js";

const WIDTH = 240; // of a chart, in its own units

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
    <div class="charts">${dice.map((group) => html`<${Faces} ...${group} />`)}</div>
    ${luck.length > 0 && html`
      <h3>Luck</h3>
      <p class="hint">The band is the number of successes that the odds usually give; the dot is what happened.</p>
      <div class="charts">${luck.map((row) => html`<${Luck} ...${row} />`)}</div>`}`;
}

/** @param {Json} props */
function Faces({ title, dice, counts, labels, shares, intervals, p, chi_squared: chiSquared, verdict, words }) {
  const top = Math.max(...intervals.map(([, high]) => high));
  const y = (share) => 95 - (90 * share) / top;
  const step = WIDTH / counts.length;
  const [half, cap] = [Math.min(13, 0.4 * step), Math.min(4, 0.25 * step)];
  const labelEvery = Math.ceil((7 * Math.max(...labels.map((label) => label.length))) / step);
  const isRoomy = step >= 20 && labels.every((label) => label.length < 3);
  const bar = (count, index) => {
    const x = step * (index + 0.5);
    const [low, high] = intervals[index].map(y);
    return html`
      <rect x=${x - half} width=${2 * half} y=${y(count / dice)} height=${95 - y(count / dice)} rx=${cap / 2} />
      <path class="whisker" d="M${x} ${low}V${high}M${x - cap} ${low}h${2 * cap}M${x - cap} ${high}h${2 * cap}" />
      ${index % labelEvery === 0 && html`<text class=${isRoomy ? "face" : null} x=${x} y="109">${labels[index]}</text>`}
      ${counts.length <= 10 && html`<text x=${x} y="121">${Math.round((100 * count) / dice)}%</text>`}`;
  };
  return html`
    <figure data-verdict=${verdict}>
      <h3>${title}: ${dice.toLocaleString()}</h3>
      <svg class="chart" viewBox="0 0 ${WIDTH} 124" role="img" aria-label=${counts.map((count, index) => `${labels[index]}: ${count}`).join(", ")}>
        ${counts.map(bar)}<path class="fair" d=${shares.map((share, at) => `${at ? "V" : "M0 "}${y(share)}h${step}`).join("")} />
      </svg>
      <figcaption>${words}${p !== null && ` (χ² = ${chiSquared.toFixed(1)}, p = ${p.toPrecision(2)})`}</figcaption>
    </figure>`;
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
