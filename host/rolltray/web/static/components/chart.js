// How often each face of a die came up, beside a fair die.

import { html } from "../lib/ui.js";

export const WIDTH = 240; // of a chart, in its own units

/** @param {Json} props */
export function FacesChart({ title, dice, counts, labels, shares, intervals, p, chi_squared: chiSquared, verdict, words }) {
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
