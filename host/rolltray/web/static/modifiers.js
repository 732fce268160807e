// The parts of a 2d6 modifier, for a roll or for one side of a contest.
// `part` gives the current `fields()` and `notes()`, and takes changes with `set(fields, notes)`.

import { button, focusNewBox, row, select, stepper, text, toggle } from "./controls.js";
import { h, range, signed } from "./dom.js";
import { store } from "./store.js";

export const isAdvanced = () => store.state.table.settings.resolution === "advanced";
export const strengths = () => range(1, store.state.rules.strength).map((n) => [n, signed(n)]);
export const eitherWay = () => [...strengths().map(([n]) => [-n, signed(-n)]).reverse(), ...strengths()];
export const aidWords = ({ strength, lasting, name = "" }) => [name, signed(strength), lasting && "lasting"].filter(Boolean).join(" ");
export const factorWords = ({ name, value }) => `${name} ${signed(value)}`;

// Every kind of aid, as options for a select; and one of them with its name, as the engine takes it.
export const aidKinds = (prefix = "") => [false, true].flatMap((lasting) => strengths().map(([strength]) =>
  [JSON.stringify([strength, lasting]), prefix + aidWords({ strength, lasting })]));
export const aidRow = (kind, name = "") => [...JSON.parse(kind), ...(name.trim() ? [name.trim()] : [])];

// What only a character of the party can bring to a roll. It leaves when the roller changes.
export const NOTHING_PERSONAL = { traits: null, use_aid: null, use_shared: null };

export function stepModifier(part, step) {
  const { modifier, factors } = part.fields();
  if (!isAdvanced() || factors) return;
  const net = (modifier ?? 0) + step;
  if (Math.abs(net) <= store.state.rules.netModifier) part.set({ modifier: net || null });
}

export function netModifier(label, part) {
  const { modifier, factors } = part.fields();
  return isAdvanced() && !factors && stepper(label, modifier, (step) => stepModifier(part, step));
}

export function difficulty(part) {
  const options = store.state.rules.difficulties.map(([name, n]) => [name, `${name} (${signed(n)})`]);
  return isAdvanced() && select("Difficulty", [[null, "No difficulty"], ...options],
    part.fields().difficulty, (name) => part.set({ difficulty: name }));
}

// One tap each: the roller's traits, the scene's factors, and banked aid. An NPC has no `character`.
export function readyMade(character, part) {
  const { scene, aid: shared } = store.state.table;
  const factors = (key, rows) => (isAdvanced() ? rows : []).map((factor) => {
    const used = () => part.fields()[key] ?? [];
    const flip = () => {
      const names = used().includes(factor.name) ? used().filter((name) => name !== factor.name) : [...used(), factor.name];
      part.set({ [key]: names.length ? names : null });
    };
    return toggle(factorWords(factor), used().includes(factor.name), flip, { title: key === "scene" ? "From the scene" : "A trait" });
  });
  const aids = (key, words, rows) => rows.map((aid, index) => {
    const isUsed = part.fields()[key] === index + 1;
    return toggle(`${words} ${aidWords(aid)}`, isUsed, () => part.set({ [key]: isUsed ? null : index + 1 }));
  });
  return row(factors("traits", character?.traits ?? []), factors("scene", scene),
    character && [aids("use_aid", "Use aid", character.aid), aids("use_shared", "Use party aid", shared)]);
}

export function namedParts(part) {
  return [list(part, "factors", "Factor", eitherWay()), list(part, "aid", "Helper", strengths())];
}

// For a correction: the net modifier of a roll that was set up with these fields.
export function correctedModifier(fields, change) {
  const was = fields.factors?.reduce((sum, each) => sum + each, 0) ?? fields.modifier ?? 0;
  const now = () => change.get("modifier", was);
  const step = (by) => Math.abs(now() + by) <= store.state.rules.netModifier && change.set("modifier", was, now() + by);
  return isAdvanced() && row(stepper("Modifier", now(), step),
    h("span.hint", null, "The modifier. Difficulty, traits, scene factors and aid stay as they were."));
}

export function addParts(part) {
  const add = (key, value) => () => {
    const { modifier, [key]: numbers } = part.fields();
    // A roll has factors or one net modifier, so a modifier that is set becomes the first factor.
    const first = key === "factors" && modifier;
    const fields = first ? { factors: [modifier], modifier: null } : { [key]: [...(numbers ?? []), value] };
    focusNewBox(() => {
      part.set(fields, { [key]: namesOf(part, key, fields[key]) });
      store.draw();
    });
  };
  return [isAdvanced() && button("+ Factor", add("factors", -1)), button("+ Helper", add("aid", 1))];
}

function namesOf(part, key, numbers) {
  return numbers.map((_, index) => part.notes()[key]?.[index] ?? "");
}

function list(part, key, label, options) {
  const change = (edit) => {
    const numbers = [...part.fields()[key]];
    const names = namesOf(part, key, numbers);
    edit(numbers, names);
    part.set({ [key]: numbers.length ? numbers : null }, { [key]: names });
  };
  return h("div.parts", { "data-key": key }, (part.fields()[key] ?? []).map((number, i) => row(
    select(`${label} ${i + 1}`, options, number, (n) => change((numbers) => (numbers[i] = n))),
    text(`${label} ${i + 1} name`, part.notes()[key]?.[i],
      (name) => part.set({}, { [key]: namesOf(part, key, part.fields()[key]).with(i, name) }),
      { placeholder: key === "aid" ? "Who helps?" : "What is it? Rain, training…" }),
    button("✕", () => change((numbers, names) => [numbers, names].forEach((each) => each.splice(i, 1))),
      { "aria-label": `Remove ${label.toLowerCase()} ${i + 1}` }))));
}
