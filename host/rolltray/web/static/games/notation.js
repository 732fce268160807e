// Small edits to typed dice notation, for the buttons beside its box. The server alone parses it.

// The arithmetic at the start. It ends at the first space that is not beside an operator.
const SUM = /^(?:[^\s#]|\s+(?=[-+*/])|(?<=[-+*/])\s+)*/;
const MODIFIER = /\s*([+-])\s*(\d+)$/;
const EDGE = /^\s+(adv|dis)(?:adv)?(?:antage)?\b/i;
const SPELT_EDGE = /^2d20k([hl])1?(?!\d)/i; // as the server spells it

/** The sum, less its closing modifier; that modifier; and whatever follows. @type {(text: string) => [string, number, string]} */
function split(text) {
  const [sum] = text.trim().match(SUM);
  const [, sign = "+", size = "0"] = sum.match(MODIFIER) ?? [];
  return [sum.replace(MODIFIER, ""), Number(sign + size), text.trim().slice(sum.length)];
}

/** @type {(dice: string, modifier: number, rest: string) => string} */
const joined = (dice, modifier, rest) => dice + (modifier > 0 ? `+${modifier}` : modifier || "") + rest;

/** @param {string} text */
export const modifierOf = (text) => split(text)[1] || 0;

/** @type {(text: string, by: number) => string} */
export function withModifier(text, by) {
  const [dice, modifier, rest] = split(text);
  return joined(dice, modifier + by, rest);
}

/** One more die of a size, such as "d6". @type {(text: string, die: string) => string} */
export function withDie(text, die) {
  const [dice, modifier, rest] = split(text);
  const same = new RegExp(`(?<=^|\\+\\s*)(\\d*)${die}(?!\\d)`, "i");
  const more = same.test(dice) ? dice.replace(same, (_, count) => `${Number(count || 1) + 1}${die}`) : `${dice && `${dice}+`}1${die}`;
  return joined(more, modifier, rest);
}

/** How many of its first die there are. @param {string} text */
export const countOf = (text) => Number(text.match(/^\d+/)?.[0] ?? 1);

/** @type {(text: string, by: number) => string} */
export const withCount = (text, by) => text.replace(/^\d*/, `${Math.max(0, countOf(text) + by)}`);

/** "adv", "dis" or "". @param {string} text */
export const edgeOf = (text) => split(text)[2].match(EDGE)?.[1].toLowerCase() ?? { h: "adv", l: "dis" }[text.match(SPELT_EDGE)?.[1].toLowerCase()] ?? "";

/** @type {(text: string, edge: string) => string} */
export function withEdge(text, edge) {
  const [dice, modifier, rest] = split(text);
  return joined(dice.replace(SPELT_EDGE, "1d20"), modifier, (edge && ` ${edge}`) + rest.replace(EDGE, ""));
}
