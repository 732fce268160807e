// The set-up and the correction of a contest.

import { Button, More, Select, TextBox, TextField } from "../components/controls.js";
import { OddsBar, OddsList } from "../components/odds.js";
import { html } from "../lib/ui.js";
import { asChoices, own, present, signed } from "../lib/words.js";
import { everyone, Note, sheetOf } from "./form.js";
import { AddParts, CorrectedModifier, Difficulty, NamedParts, NetModifier, NOTHING_PERSONAL, ReadyMade } from "./modifiers.js";

export const hint = "Set up the sides first";
export const hasManyRollers = true;
export const usesAid = true;

const DEADLOCKED = ["standstill", "risk", "worse"]; // outcomes

/** @param {Json} rules */
const deadlocks = (rules) => rules.deadlocks.map((name) => [name, `Deadlock: ${name}`]);

/** @type {(fields: Json, table: PartyTable) => string} */
const deadlockOf = (fields, table) => fields.deadlock ?? table.settings.deadlock;

/** @param {{id: string, table: PartyTable}} props */
const Names = ({ id, table }) => html`<datalist id=${id}>${everyone(table).map((name) => html`<option value=${name} />`)}</datalist>`;

/** After a contest, it offers a rematch. @type {Game["firstFields"]} */
export function firstFields({ fields: { character }, last }) {
  const names = last?.results.length > 1 ? last.results.map(({ name }) => name) : [character, character === "Foe" ? "Rival" : "Foe"];
  return { sides: names.map((name) => ({ name })) };
}

/** @type {Game["whoseDie"]} */
export function whoseDie({ fields: { sides } }, given) {
  const side = sides?.[Math.floor(given / 2)];
  return side && `Next: ${side.name}'s ${given % 2 ? "second" : "first"} die`;
}

/** @param {{draft: Draft}} props */
export function Form({ draft }) {
  const { fields, table, rules } = draft;
  const { sides } = fields;
  if (!sides) return html`<div class="row"><${Button} onClick=${() => draft.set(firstFields(draft))}>Set up the sides<//></div>`;
  function addSide() {
    let number = sides.length + 1;
    while (sides.some(({ name }) => name === `Side ${number}`)) number += 1;
    draft.set({ sides: [...sides, { name: `Side ${number}` }] });
  }
  return html`
    <${Names} id="characters" table=${table} />
    ${sides.map((_, index) => html`<${Side} whole=${draft} index=${index} />`)}
    <div class="row">
      <${Button} disabled=${sides.length >= rules.sides} onClick=${addSide}>+ Side<//>
      <${Select} label="Deadlock" options=${deadlocks(rules)} value=${deadlockOf(fields, table)} onPick=${(deadlock) => draft.set({ deadlock })} />
    </div>
    <${More} summary="The conflict"><${Note} draft=${draft} name="conflict" /><//>`;
}

/** @type {(whole: Draft, index: number) => Draft} */
function sideDraft(whole, index) {
  const { sides } = whole.fields;
  return {
    ...whole,
    fields: sides[index],
    notes: own(whole.notes.sides, sides[index].name) ?? {},
    set(fields, notes = {}) {
      const changed = present({ ...sides[index], ...fields });
      whole.set(Object.keys(fields).length ? { sides: sides.with(index, changed) } : {},
        Object.keys(notes).length ? { sides: { [changed.name]: notes } } : {});
    },
  };
}

/** @param {{whole: Draft, index: number}} props */
function Side({ whole, index }) {
  const draft = sideDraft(whole, index);
  const [{ sides }, { name }] = [whole.fields, draft.fields];
  const odds = whole.plan.odds[index];
  return html`
    <div class="contender" role="group" aria-label="Side ${index + 1}">
      <div class="row">
        <${TextBox} label="Name" value=${name} list="characters" onEnter=${(event) => event.target.blur()}
          onCommit=${(text) => draft.set({ name: text.trim(), ...NOTHING_PERSONAL }, draft.notes)} />
        <${ReadyMade} draft=${draft} sheet=${sheetOf(whole.table, name)} />
        <${NetModifier} draft=${draft} />
        ${sides.length > 2 && html`<${Button} label="Remove ${name}" onClick=${() => whole.set({ sides: sides.toSpliced(index, 1) })}>✕<//>`}
      </div>
      ${odds && html`<${OddsBar} outcomes=${odds.outcomes} /><${OddsList} chances=${odds.outcomes} />`}
      <${More} summary="Aid and stakes${odds?.modifier ? ` (${signed(odds.modifier)} in all)` : ""}">
        <div class="row"><${Difficulty} draft=${draft} /><${AddParts} draft=${draft} /></div>
        <${NamedParts} draft=${draft} />
        <div class="pairs"><${Note} draft=${draft} name="intent" /><${Note} draft=${draft} name="risk" /></div>
      <//>
    </div>`;
}

/** One correction can give one side another name or modifier. @param {CorrectionProps} props */
export function Corrections(props) {
  const { entry: { setup, rollers }, change, table, rules } = props;
  const [side, deadlock] = [change.get("side", null), deadlockOf(setup, table)];
  function pickSide(name) {
    change.forget("roller", "modifier");
    change.set("side", null, name);
  }
  return html`
    <div class="row">
      <${Select} label="Deadlock" options=${deadlocks(rules)} value=${change.get("deadlock", deadlock)} onPick=${(rule) => change.set("deadlock", deadlock, rule)} />
      <${Select} label="Side to change" options=${[[null, "Change a side…"], ...asChoices(rollers)]} value=${side} onPick=${pickSide} />
    </div>
    ${side && html`
      <${Names} id="rollers" table=${table} />
      <${TextField} label="Rolled by" list="rollers" value=${change.get("roller", side)} onText=${(name) => change.set("roller", side, name.trim())} />
      <${CorrectedModifier} ...${props} fields=${setup.sides[rollers.indexOf(side)]} />`}`;
}

/** The referee may choose between standstill and risk after seeing the dice. @type {Game["quickCorrections"]} */
export function quickCorrections({ setup, results }, table, rules) {
  if (!results.some(({ outcome }) => DEADLOCKED.includes(outcome))) return [];
  return rules.deadlocks.filter((rule) => rule !== deadlockOf(setup, table)).map((deadlock) => [`Make the deadlock a ${deadlock}`, { deadlock }]);
}
