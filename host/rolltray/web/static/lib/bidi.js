// Keeps players' right-to-left text from reordering the sentence around it, as present/bidi.py does.

const [OPEN, CLOSE] = ["\u200e\u2068", "\u2069\u200e"];
const RTL = String.raw`[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const CONTROLS = String.raw`\u202a-\u202e\u2066-\u2069`;
const ISOLATED = `${OPEN}[^${CONTROLS}]*${CLOSE}`;
const BETWEEN = `(?:[-'"’.,!?…]{1,3} ?| (?:[0-9]+ |- |")?)`;
const MARK = String.raw`[\u0300-\u036f]|\u200c|\u200d`;
const REORDERS = new RegExp(`${RTL}|[${CONTROLS}]`, "u");
const STRAY = new RegExp(`(${ISOLATED})|[${CONTROLS}]`, "gu");
const RUN = `${RTL}(?:${MARK}|${BETWEEN}?${RTL})*`;
const RUNS = new RegExp(`(${ISOLATED})|${RUN}`, "gu");
const ONE_RUN = new RegExp(`^${RUN}(?: [0-9]+)?$`, "u");

/** Each run of right-to-left words in a string, or in a list of them. Anything else is left as it is. @type {(shown: any) => any} */
export function isolate(shown) {
  if (Array.isArray(shown)) return shown.map(isolate);
  if (typeof shown !== "string" || !REORDERS.test(shown)) return shown;
  return shown.replace(STRAY, "$1").replace(RUNS, (run, isolated) => isolated ?? OPEN + run + CLOSE);
}

/** A name that has an element to itself is isolated by base.css, and stays plain for copying. @param {any[]} children */
export function isolateChildren(children) {
  const [first, ...others] = children.flat().filter(Boolean);
  return typeof first === "string" && !others.length && ONE_RUN.test(first) ? children : isolate(children);
}

/** For text that a player wrote from end to end. @param {string} text */
export function isolateWhole(text) {
  return REORDERS.test(text) && !ONE_RUN.test(text) ? OPEN + text.replace(new RegExp(`[${CONTROLS}]`, "gu"), "") + CLOSE : text;
}

/** An entry with the server's isolated words, if it needed any. Only the server knows where each note ends. @type {(entry: Entry) => Entry} */
export const asShown = (entry) => ({ ...entry, ...entry.isolated });
