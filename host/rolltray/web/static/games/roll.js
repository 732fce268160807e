// The set-up and the correction of a roll in dice notation.

import { Button, More, Select, Stepper, TextBox, TextField, Toggle } from "../components/controls.js";
import { Die } from "../components/dice.js";
import { OddsList, Totals } from "../components/odds.js";
import { html, useId } from "../lib/ui.js";
import { Note, Npc, sheetOf } from "./form.js";
import { countOf, edgeOf, modifierOf, withCount, withDie, withEdge, withModifier } from "./notation.js";

const SHAPES = [4, 6, 8, 10, 12, 20, 100, "F"];
const NO_SYSTEM = "none";
const RECENT = 3; // rolls that are offered again

/** The system picked for this roll, or null for the campaign's. @param {Json} fields */
const systemOf = ({ system }) => system?.name ?? system ?? null;

/** What a bare number means in the system in force: "modifier", "dice" or "target". @param {Draft} draft */
const numberMeans = ({ rules, plan }) => rules.systems.find(({ name }) => name === plan.system)?.number ?? "modifier";

/** @type {Game["isBareNumberAModifier"]} */
export const isBareNumberAModifier = (draft) => numberMeans(draft) === "modifier";

/** What the buttons edit: the server's full spelling once it has answered, so that "sword" is its dice. @param {Draft} draft */
const notationOf = ({ typed, fields }) => (typed?.isTaken === false ? typed.fields.notation : fields.notation) ?? "";

/** The system goes with the notation, which it may complete. @type {(draft: Draft, notation: string, more?: Json) => void} */
function write(draft, notation, more) {
  draft.type({ notation: notation.trim() ? notation : null, system: systemOf({ ...draft.fields, ...draft.typed?.fields }), ...more });
}

/** @type {Game["nudge"]} */
export function nudge(draft, by) {
  write(draft, (numberMeans(draft) === "dice" ? withCount : withModifier)(notationOf(draft) || draft.plan.notation, by));
}

/** An attack's target is no target for its damage, so it goes when the size of die changes. @type {Game["savedFields"]} */
export function savedFields(name, table, { character, notation }) {
  const saved = sheetOf(table, character)?.rolls ?? [];
  const dieOf = (text) => /d(\d+|%|F)/i.exec(text)?.[1];
  const wasSaved = saved.some((each) => notation?.endsWith(`# ${each.name}`));
  const isOfOtherDice = dieOf(notation) !== dieOf(saved.find((each) => each.name === name)?.notation);
  return { notation: name, ...(wasSaved && isOfOtherDice && { vs: null }) };
}

/** @type {Game["again"]} */
export function again(draft, { setup, private: isPrivate } = recentRolls(draft)[0] ?? /** @type {Entry} */ ({})) {
  if (isPrivate) draft.keepPrivate();
  if (setup) write(draft, setup.notation, { vs: setup.vs ?? null, system: systemOf(setup), ...(!draft.player && { npc: setup.npc ?? null }) });
}

/** The roller's newest rolls that differ. @param {Draft} draft */
function recentRolls({ earlier, fields, table }) {
  // A set-up follows its roller through a rename, but only on the table where it was rolled.
  const rollerOf = (entry) => (entry.table === table.table ? entry.setup.character : entry.rollers[0]);
  const theirs = earlier.filter((entry) => entry.game === fields.game && entry.setup && (rollerOf(entry) === fields.character || entry.setup.npc));
  return [...new Map(theirs.toReversed().map((entry) => [againWords(entry), entry])).values()].slice(0, RECENT);
}

/** @param {Entry} entry */
const againWords = ({ setup: { npc, notation, vs } }) => `${npc ? `${npc}: ` : ""}${notation.replace(" # ", " ")}${vs == null ? "" : ` vs ${vs}`}`;

/** @param {{draft: Draft}} props */
export function Form({ draft }) {
  const { plan, rules, table, typed } = draft;
  const shown = { ...draft.fields, ...typed?.fields };
  const problem = useId();
  const text = shown.notation ?? "";
  const own = rules.systems.find(({ name }) => name === table.system);
  const systems = [
    [null, own ? `${own.title} (the campaign's)` : "No system"], ...(own ? [[NO_SYSTEM, "No system"]] : []),
    ...rules.systems.filter(({ error }) => !error).map(({ name, title }) => [name, title]),
  ];
  function onEnter({ target }) {
    target.select(); // so that the next roll can be typed at once
    if (text || shown.vs) draft.roll();
  }
  return html`
    <div class="row notation">
      <${TextBox} live id="notation" label="Dice notation" value=${text} maxlength=${rules.notation} spellcheck=${false} autocapitalize="off"
        placeholder="${plan.notation}, or 4d6kh3, 2d6+1 stealth…" aria-invalid=${Boolean(typed?.refusal)} aria-describedby=${problem}
        onText=${(notation) => write(draft, notation)} onEnter=${onEnter} />
      <${TextBox} live class="target" label="Target" placeholder="Target" inputmode="numeric" value=${shown.vs}
        onText=${(vs) => write(draft, text, { vs: vs || null })} onEnter=${onEnter} />
      <${Button} label="Clear the roll" disabled=${!text && shown.vs == null} onClick=${() => write(draft, "", { vs: null })}>✕<//>
    </div>
    <div class="shapes" role="group" aria-label="Add a die">
      ${SHAPES.map((sides) => html`
        <${Button} repeats label="Add a d${sides}" title="Add a d${sides}" onClick=${() => write(draft, withDie(notationOf(draft), `d${sides}`))}>
          <${Die} sides=${sides === "F" ? 6 : sides} face="" fate=${sides === "F" ? 1 : null} />d${sides}
        <//>`)}
    </div>
    <div class="row">
      <${Adjustments} draft=${draft} />
      <${Select} label="This roll's system" options=${systems} value=${systemOf(shown)} onPick=${(system) => write(draft, text, { system })} />
      ${!draft.player && html`<${Npc} draft=${draft} />`}
    </div>
    <${ReadyRolls} draft=${draft} />
    <div class="odds forecast" id=${problem}>
      ${typed?.refusal ? html`<p class="problem">${typed.refusal}</p>` : html`<${Forecast} plan=${plan} />`}
    </div>
    <${More} summary="Intent and risk"><div class="pairs"><${Note} draft=${draft} name="intent" /><${Note} draft=${draft} name="risk" /></div><//>`;
}

/** @param {{draft: Draft}} props */
function Adjustments({ draft }) {
  const text = notationOf(draft) || draft.plan.notation;
  const edge = (name, words) => html`
    <${Toggle} pressed=${edgeOf(text) === name} title=${words} onClick=${() => write(draft, withEdge(text, edgeOf(text) === name ? "" : name))}>
      ${words.slice(0, 3)}
    <//>`;
  if (numberMeans(draft) === "dice") return html`<${Stepper} unsigned label="Dice" value=${countOf(text)} onStep=${(by) => nudge(draft, by)} />`;
  return html`
    <${Stepper} label="Modifier" value=${modifierOf(text)} onStep=${(by) => nudge(draft, by)} />
    ${(/^1?d20\b/i.test(text) || edgeOf(text)) && [edge("adv", "Advantage"), edge("dis", "Disadvantage")]}`;
}

/** One tap each: the roller's saved rolls, and what they rolled last. @param {{draft: Draft}} props */
function ReadyRolls({ draft }) {
  const { table, fields, plan } = draft;
  const saved = fields.npc ? [] : sheetOf(table, fields.character)?.rolls ?? [];
  return html`
    <div class="row ready">
      ${saved.map(({ name, notation }) => html`
        <${Toggle} pressed=${plan.label === name} onClick=${() => write(draft, name, savedFields(name, table, fields))}><span class="clip">${name}</span> <small>${notation}</small><//>`)}
    </div>
    <div class="row ready recent">
      ${recentRolls(draft).map((entry) => html`
        <${Button} label="Again: ${againWords(entry)}" title="Set this roll up again" onClick=${() => again(draft, entry)}>
          <span class="clip">↻ ${againWords(entry)}</span>
        <//>`)}
    </div>`;
}

/** @param {{plan: Plan}} props */
function Forecast({ plan: { bars, mean, odds, odds_note: note, needs_target: needsTarget } }) {
  return html`
    ${bars.length > 0 && html`<${Totals} bars=${bars} />`}
    <div class="row">
      ${odds[0] && html`<${OddsList} chances=${odds[0].outcomes} />`}
      <span class="hint">${[mean != null && `Average ${mean}.`, needsTarget && "Give a target for a verdict.", note].filter(Boolean).join(" ")}</span>
    </div>`;
}

/** @param {CorrectionProps} props */
export function Corrections({ entry: { setup }, change }) {
  const [modifier, vs] = [modifierOf(setup.notation), setup.vs ?? null];
  const now = change.get("modifier", modifier);
  const asTarget = (text) => (/^-?\d+$/.test(text) ? Number(text) : text || null); // the server words what is wrong with other text
  return html`
    <div class="pairs">
      <div class="field"><span>Modifier</span><${Stepper} label="Modifier" value=${now} onStep=${(by) => change.set("modifier", modifier, now + by)} /></div>
      <${TextField} label="Target" value=${change.get("vs", vs)} placeholder="None" onText=${(text) => change.set("vs", vs, asTarget(text.trim()))} />
    </div>`;
}

/** @type {Game["CallFields"]} */
export function CallFields({ fields, set }) {
  const setText = (name) => (text) => set({ [name]: text.trim() ? text : null });
  return html`
    <${TextField} label="Dice, or a saved roll" value=${fields.notation} placeholder="d20, stealth…" spellcheck=${false} onText=${setText("notation")} />
    <${TextField} label="Target" value=${fields.vs} placeholder="None" inputmode="numeric" onText=${setText("vs")} />`;
}
