// The parts of a 2d6 modifier. A `draft` here is a whole roll's, or one side's of a contest.

import { Button, focusNewBox, Select, Stepper, TextBox, Toggle } from "../components/controls.js";
import { html } from "../lib/ui.js";
import { aidWords, factorWords, range, signed } from "../lib/words.js";

/** What only a character of the party can bring to a roll. It leaves when the roller changes. */
export const NOTHING_PERSONAL = { traits: null, use_aid: null, use_shared: null };

/** @param {PartyTable} table */
const isAdvanced = (table) => table.settings.resolution === "advanced";

/** @type {(rules: Json) => Choices<number>} */
export const strengths = (rules) => range(1, rules.strength).map((n) => [n, signed(n)]);

/** @type {(rules: Json) => Choices<number>} */
export const eitherWay = (rules) => range(-rules.strength, rules.strength).filter(Boolean).map((n) => [n, signed(n)]);

/** Every kind of aid, for a list. @param {Json} rules */
export const aidKinds = (rules, prefix = "") => [false, true].flatMap((lasting) => range(1, rules.strength).map((strength) =>
  [JSON.stringify([strength, lasting]), prefix + aidWords({ strength, lasting })]));

/** One of those kinds with its name, as the engine takes it. @param {string} kind */
export const aidRow = (kind, name = "") => [...JSON.parse(kind), ...(name.trim() ? [name.trim()] : [])];

/** @param {Json} fields */
const netOf = ({ factors, modifier }) => factors?.reduce((sum, each) => sum + each, 0) ?? modifier ?? 0;

/** @type {(draft: Draft, by: number) => void} */
export function stepModifier(draft, by) {
  const { fields, table, rules, set } = draft;
  const net = netOf(fields) + by;
  if (!isAdvanced(table) || Math.abs(net) > rules.netModifier) return;
  if (fields.factors) stepUnnamedFactor(draft, by);
  else set({ modifier: net || null });
}

/** A roll with factors has no net modifier, so a factor with no name stands in for it. @type {(draft: Draft, by: number) => void} */
function stepUnnamedFactor(draft, by) {
  const names = namesOf(draft, "factors", draft.fields.factors);
  const rows = draft.fields.factors.map((value, at) => ({ value, name: names[at] }));
  const unnamed = rows.findLast(({ value, name }) => !name && Math.abs(value + by) <= draft.rules.strength);
  if (unnamed) unnamed.value += by;
  else rows.push({ value: by, name: "" });
  const left = rows.filter(({ value }) => value);
  draft.set({ factors: left.length ? left.map(({ value }) => value) : null }, { factors: left.map(({ name }) => name) });
}

/** @param {{draft: Draft}} props */
export function NetModifier({ draft }) {
  return isAdvanced(draft.table) && html`<${Stepper} label="Modifier" value=${netOf(draft.fields)} onStep=${(by) => stepModifier(draft, by)} />`;
}

/** @param {{draft: Draft}} props */
export function Difficulty({ draft: { fields, table, rules, set } }) {
  const options = [[null, "No difficulty"], ...rules.difficulties.map(([name, n]) => [name, `${name} (${signed(n)})`])];
  return isAdvanced(table) && html`<${Select} label="Difficulty" options=${options} value=${fields.difficulty} onPick=${(difficulty) => set({ difficulty })} />`;
}

/**
 * One tap each: the roller's traits, the scene's factors, and banked aid. An NPC has no `sheet`.
 * @param {{draft: Draft, sheet?: Sheet}} props
 */
export function ReadyMade({ draft: { fields, table, set }, sheet }) {
  const factors = (key, rows, title) => isAdvanced(table) && rows.map((factor) => {
    const used = fields[key] ?? [];
    const isUsed = used.includes(factor.name);
    const names = isUsed ? used.filter((name) => name !== factor.name) : [...used, factor.name];
    return html`<${Toggle} pressed=${isUsed} title=${title} onClick=${() => set({ [key]: names.length ? names : null })}>${factorWords(factor)}<//>`;
  });
  const aids = (key, words, rows) => rows.map((aid, index) => {
    const isUsed = fields[key] === index + 1;
    return html`<${Toggle} pressed=${isUsed} onClick=${() => set({ [key]: isUsed ? null : index + 1 })}>${words} ${aidWords(aid)}<//>`;
  });
  return html`
    <div class="row">
      ${factors("traits", sheet?.traits ?? [], "A trait")}${factors("scene", table.scene, "From the scene")}
      ${sheet && aids("use_aid", "Use aid", sheet.aid)}${sheet && aids("use_shared", "Use party aid", table.aid)}
    </div>`;
}

/** @param {{draft: Draft}} props */
export function AddParts({ draft }) {
  const { fields, table, rules } = draft;
  const add = (key, numbers, also = {}) => () => focusNewBox(() => draft.set({ [key]: numbers, ...also }, { [key]: namesOf(draft, key, numbers) }));
  // A roll has factors or one net modifier, so a modifier that is set becomes the first factors.
  const factors = fields.modifier ? asFactors(fields.modifier, rules.strength) : [...(fields.factors ?? []), -1];
  return html`
    ${isAdvanced(table) && html`<${Button} onClick=${add("factors", factors, { modifier: null })}>+ Factor<//>`}
    <${Button} onClick=${add("aid", [...(fields.aid ?? []), 1])}>+ Helper<//>`;
}

/** @param {{draft: Draft}} props */
export function NamedParts({ draft }) {
  return html`
    <${Parts} draft=${draft} name="factors" label="Factor" options=${eitherWay(draft.rules)} placeholder="What is it? Rain, training…" />
    <${Parts} draft=${draft} name="aid" label="Helper" options=${strengths(draft.rules)} placeholder="Who helps?" />`;
}

/** The net modifier of a roll that was set up with `fields`. @param {CorrectionProps & {fields: Json}} props */
export function CorrectedModifier({ fields, change, table, rules }) {
  const was = netOf(fields);
  const now = change.get("modifier", was);
  const step = (by) => Math.abs(now + by) <= rules.netModifier && change.set("modifier", was, now + by);
  return isAdvanced(table) && html`
    <div class="row">
      <${Stepper} label="Modifier" value=${now} onStep=${step} />
      <span class="hint">The modifier. Difficulty, traits, scene factors and aid stay as they were.</span>
    </div>`;
}

/** Such as [3, 1] for +4, since no factor may be stronger than `most`. @type {(net: number, most: number) => number[]} */
function asFactors(net, most) {
  const size = Math.abs(net);
  return range(0, Math.ceil(size / most) - 1).map((index) => Math.sign(net) * Math.min(most, size - index * most));
}

/** @type {(draft: Draft, key: string, numbers: number[]) => string[]} */
const namesOf = (draft, key, numbers) => numbers.map((_, index) => draft.notes[key]?.[index] ?? "");

/** @param {{draft: Draft, name: string, label: string, options: Choices<number>, placeholder: string}} props */
function Parts({ draft, name: key, label, options, placeholder }) {
  const numbers = draft.fields[key] ?? [];
  const names = namesOf(draft, key, numbers);
  const remove = (at) => draft.set({ [key]: numbers.length > 1 ? numbers.toSpliced(at, 1) : null }, { [key]: names.toSpliced(at, 1) });
  return numbers.map((number, at) => html`
    <div class="row" key="${draft.turn} ${at}">
      <${Select} label="${label} ${at + 1}" options=${options} value=${number} onPick=${(n) => draft.set({ [key]: numbers.with(at, n) }, { [key]: names })} />
      <${TextBox} label="${label} ${at + 1} name" value=${names[at]} placeholder=${placeholder}
        onText=${(name) => draft.set({}, { [key]: names.with(at, name) })} />
      <${Button} label="Remove ${label.toLowerCase()} ${at + 1}" onClick=${() => remove(at)}>✕<//>
    </div>`);
}
