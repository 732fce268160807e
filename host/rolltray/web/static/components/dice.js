// Dice of every shape, a pool's pile of them, and a verdict.

import { html } from "../lib/ui.js";
import { range } from "../lib/words.js";

// Places on a three-by-three grid, counted in reading order.
const PIPS = { 1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const FATE = { "-1": ["minus", "M28 50h44"], 0: ["blank", ""], 1: ["plus", "M28 50h44M50 28v44"] };
const MARKS = { good: "✓", mixed: "≈", bad: "✕" };

const TRIANGLE = "M50 9 94 90H6Z";
const SQUARE = "M21 7h58q14 0 14 14v58q0 14-14 14H21Q7 93 7 79V21Q7 7 21 7Z";
const KITE = { outline: "M50 5 95 48V62L50 95 5 62V48Z", facets: "M50 5 80 68 50 84 20 68ZM80 68 95 62M20 68 5 62M50 84V95", middle: 54 };
// In a box of 100: a shape's outline, the lines between its faces, and the height of its number's middle.
const SHAPES = {
  4: { outline: TRIANGLE, middle: 62 },
  6: { outline: SQUARE, middle: 50 },
  8: { outline: "M50 4 95 50 50 96 5 50Z", facets: "M5 50 50 78 95 50M50 78V96", middle: 47 },
  10: KITE,
  100: KITE,
  12: { outline: "M50 5 96 39 78 93H22L4 39Z", facets: "M50 19 82 43 70 81H30L18 43ZM50 5V19M96 39 82 43M78 93 70 81M22 93 30 81M4 39 18 43", middle: 54 },
  20: { outline: "M50 4 91 27V73L50 96 9 73V27Z", facets: "M50 14 86 73H14ZM50 4V14M9 27 50 14 91 27 86 73 50 96 14 73Z", middle: 53 },
};
const ROUND = { outline: "M50 5a45 45 0 1 0 0 90a45 45 0 1 0 0-90Z", middle: 50 };
const BURST = "M84-2 88 9 99 5 94 16 103 23 91 25 91 37 83 28 73 35 75 23 64 19 75 13 72 2 81 8Z";
const STAGE_SIZES = [[2, 6.5], [3, 5.6], [4, 4.5], [10, 3.6], [24, 2.7], [Infinity, 2]]; // up to so many dice, in em
const NUMBER_SIZES = [50, 42, 32, 27]; // by its digits

/**
 * A die that does not count is hollow and struck out, one that exploded has a spark, and a counted success has a tick.
 * @param {ThrownDie} props
 */
export function Die({ sides, face, fate, kept = true, exploded = false, rerolled, success }) {
  const { outline, facets, middle } = SHAPES[sides] ?? ROUND;
  const label = [fate == null ? `d${sides} showing ${face}` : `Fate die showing ${FATE[fate][0]}`,
    !kept && (rerolled ? "rerolled" : "dropped"), exploded && "exploded", success && "a success"];
  return html`
    <svg class="die" viewBox="0 0 100 100" role="img" aria-label=${label.filter(Boolean).join(", ")}
      data-kept=${kept} data-exploded=${exploded} data-success=${success}>
      <path class="body" d=${outline} />
      ${facets && html`<path class="facets" d=${facets} />`}
      ${fate == null ? marking(sides, face, middle) : html`<path class="sign" d=${FATE[fate][1]} />`}
      ${!kept && html`<path class="strike" d="M14 88 86 14" />`}
      ${exploded && html`<path class="burst" d=${BURST} />`}
      ${success && html`<path class="tick" d="M70 88l9 9 18-22" />`}
    </svg>`;
}

/** A face of "" leaves the die blank. @type {(sides: number, face: number | string, middle: number) => Children} */
function marking(sides, face, middle) {
  if (sides === 6 && typeof face === "number") return PIPS[face].map((at) => html`<circle cx=${27 + 23 * (at % 3)} cy=${27 + 23 * Math.floor(at / 3)} r="8.5" />`);
  const size = NUMBER_SIZES[`${face}`.length - 1] ?? 0;
  return html`<text x="50" y=${middle + 0.35 * size} font-size=${size}>${face}</text>`;
}

/** @type {(result: Result) => ThrownDie[]} */
export const diceOf = ({ dice, sides, faces }) => (dice?.length ? dice : faces.map((face) => ({ sides, face })));

/** Past `most` dice, it says how many more there are. @param {{result: Result, most?: number}} props */
export function Dice({ result, most = Infinity }) {
  const dice = diceOf(result);
  const [, size] = STAGE_SIZES.find(([upTo]) => dice.length <= upTo);
  return dice.length > 0 && html`
    <span class="faces" style=${{ "--size": `${size}em` }}>
      ${dice.slice(0, most).map((die) => html`<${Die} ...${die} />`)}${dice.length > most && `and ${dice.length - most} more`}
    </span>`;
}

/** A ready die is solid and an exhausted one is an outline, so colour is never the only sign. @param {{pool: Pool}} props */
export function Pile({ pool: { size, ready, colour } }) {
  const label = `${ready} of ${size} ready${colour ? `, ${colour}` : ""}`;
  return html`
    <span class="pile" role="img" aria-label=${label} title=${label} data-colour=${colour}>
      ${range(1, size).map((n) => html`<svg class="chip ${n <= ready ? "ready" : "exhausted"}" viewBox="0 0 100 100"><path d=${TRIANGLE} /></svg>`)}
    </span>`;
}

/** The sum spelled out, with what was left out of it struck through. @param {{result: Result}} props */
export function Working({ result: { working, pieces, dice, total } }) {
  const spelt = pieces?.length ? pieces.map(({ text, left_out: why }) => (why ? html`<s title=${why}>${text}</s>` : text)) : working;
  const isJustTheTotal = dice?.length === 1 && working === `${total}`;
  return working && !isJustTheTotal && html`<div class="working">${spelt}</div>`;
}

/** In dice notation the total is the news, with or without a verdict. @param {{result: Result}} props */
export const Total = ({ result: { dice, total } }) => dice?.length > 0 && html`<b class="total">${`${total}`.replace("-", "−")}</b>`;

/** @param {{result: Result}} props */
export function Verdict({ result: { verdict, tone } }) {
  return verdict && html`
    <span class="verdict" data-tone=${tone}>${MARKS[tone] && html`<span class="mark" aria-hidden="true">${MARKS[tone]}</span>`}${verdict}</span>`;
}
