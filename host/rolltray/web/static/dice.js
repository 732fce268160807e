// Dice, piles and results, for the table page and the overlay.

import { h, range } from "./dom.js";

// Places on a three-by-three grid, counted in reading order.
const PIPS = { 1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const TRIANGLE = "M50 9 94 90H6Z";
const MARKS = { good: "✓", mixed: "≈", bad: "✕" };

export function die(sides, face) {
  const box = { viewBox: "0 0 100 100", role: "img", "aria-label": `d${sides} showing ${face}` };
  if (sides === 4) {
    return h("svg.die", box, h("path", { d: TRIANGLE }), h("text", { x: 50, y: 79 }, `${face}`));
  }
  const body = h("rect", { x: 3, y: 3, width: 94, height: 94, rx: 18 });
  if (sides !== 6) return h("svg.die", box, body, h("text", { x: 50, y: 68 }, `${face}`));
  const pip = (at) => h("circle", { cx: 27 + 23 * (at % 3), cy: 27 + 23 * Math.floor(at / 3), r: 8.5 });
  return h("svg.die", box, body, PIPS[face].map(pip));
}

// A ready die is solid and an exhausted one is an outline, so colour is never the only sign.
export function pile({ size, ready, colour }) {
  const label = `${ready} of ${size} ready${colour ? `, ${colour}` : ""}`;
  return h("span.pile", { role: "img", "aria-label": label, title: label, "data-colour": colour },
    range(1, size).map((n) =>
      h(`svg.chip.${n <= ready ? "ready" : "exhausted"}`, { viewBox: "0 0 100 100" }, h("path", { d: TRIANGLE }))));
}

export function verdict({ verdict, tone }) {
  return h("span.verdict", { "data-tone": tone }, h("span.mark", { "aria-hidden": true }, MARKS[tone]), verdict);
}

// `fresh` makes the dice tumble in. A roll that was there before the page loaded does not.
export function roll(stage, fresh) {
  const result = (each) =>
    h("div.result", null,
      h("div.faces", null, each.faces.map((face) => die(each.sides, face))),
      h("div.words", null,
        each.name && h("div.who", null, each.name),
        verdict(each),
        h("div.working", null, each.working),
        each.meaning && h("div.meaning", null, each.meaning)));
  return h("div.roll", { "data-key": stage.cursor, "data-fresh": fresh, "data-many": stage.results.length > 1 },
    h("h2.title", null, stage.title, h("span.number", null, ` #${stage.seq}`)),
    h("div.results", null, stage.results.map(result)),
    h("p.details", null, stage.details.map((detail) => h("span", null, `${detail} `))));
}
