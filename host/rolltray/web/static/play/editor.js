// Making and changing a character. However much is changed, it is saved as one event.

import { Button, focusNewBox, Select, TextBox, TextField, useForm } from "../components/controls.js";
import { closeDialog, Dialog } from "../components/dialog.js";
import { notify } from "../components/notice.js";
import { plays } from "../games/index.js";
import { aidKinds, aidRow, eitherWay } from "../games/modifiers.js";
import { html } from "../lib/ui.js";
import { aidWords, asChoices, range } from "../lib/words.js";
import { command, state } from "./store.js";

const sizes = () => range(1, state.value.rules.poolSize).map((n) => [n, `Size ${n}`]);
const NEW_POOL = { name: "", size: 2, colour: null };

export function NewCharacter() {
  const [{ name, pools }, set] = useForm({ name: "", pools: state.value.rules.pools.map(([called, size]) => ({ name: called, size, colour: null })) });
  const { uses_pools: usesPools } = state.value.table;
  const rows = pools.map((pool) => (pool.colour ? [pool.name, pool.size, null, pool.colour] : [pool.name, pool.size]));
  return html`
    <${Dialog} title="New character" submit="Add" onSubmit=${() => command({ type: "add", name, ...(usesPools && { pools: rows }) }, { first: true })}>
      <${TextField} label="Name" value=${name} onText=${set("name")} required />
      ${usesPools && html`
        <${Pools} pools=${pools} onChange=${set("pools")} sizeOptions=${[...sizes(), [null, "Rolled"]]} />
        <div class="row">
          <${AddRow} rows=${pools} row=${NEW_POOL} onChange=${set("pools")}>+ Pool<//>
          <${Button} onClick=${() => set("pools")(pools.map((pool) => ({ ...pool, size: null })))}>Roll every size<//>
        </div>
        <p class="hint">Share out 2, 3 and 4 in any order, or roll each size as half of 2d4.</p>`}
    <//>`;
}

/** @param {{sheet: Sheet}} props The character as they were when this was opened. */
export function EditCharacter({ sheet }) {
  const [form, set] = useForm({
    name: sheet.name, pools: sheet.pools.map((pool) => ({ ...pool, was: pool })), traits: sheet.traits, rolls: sheet.rolls,
    grant: null, grantName: "", discard: null,
  });
  const { table, rules } = state.value;
  const [usesAid, savesRolls] = [plays(table, "usesAid"), plays(table, "savedFields")];
  const newRoll = { name: "", notation: table.next.character === sheet.name ? table.next.notation ?? "" : "" };
  // They may be renamed elsewhere while this is open, and their name may pass to someone else.
  const now = table.characters.find(({ id }) => id === sheet.id);
  const send = (fields) => (now ? command({ character: now.name, ...fields }) : notify(`${sheet.name} has left the party.`));
  function save() {
    const changes = changesTo(sheet, form);
    if (!Object.keys(changes).length) return true;
    if (form.discard && JSON.stringify(now?.aid) !== JSON.stringify(sheet.aid)) {
      return notify("Their banked aid has changed since this was opened. Cancel, and edit again.");
    }
    return send({ type: "edit", ...changes });
  }
  return html`
    <${Dialog} title="Edit ${sheet.name}" submit="Save" onSubmit=${save}>
      <${TextField} label="Name" value=${form.name} onText=${set("name")} required />
      ${table.uses_pools && html`<${Pools} pools=${form.pools} onChange=${set("pools")} sizeOptions=${sizes()} />`}
      ${usesAid && html`<${Traits} traits=${form.traits} onChange=${set("traits")} />`}
      ${savesRolls && html`<${SavedRolls} rolls=${form.rolls} onChange=${set("rolls")} />`}
      <div class="row">
        ${table.uses_pools && html`<${AddRow} rows=${form.pools} row=${NEW_POOL} onChange=${set("pools")}>+ Pool<//>`}
        ${usesAid && html`<${AddRow} rows=${form.traits} row=${{ name: "", value: 1 }} onChange=${set("traits")}>+ Trait<//>`}
        ${savesRolls && form.rolls.length < rules.saved && html`<${AddRow} rows=${form.rolls} row=${newRoll} onChange=${set("rolls")}>+ Saved roll<//>`}
      </div>
      ${usesAid && html`<${BankedAid} aid=${sheet.aid} form=${form} set=${set} />`}
      ${!state.value.seat && html`
        <div class="row"><${Button} kind="danger" onClick=${async () => (await send({ type: "remove" })) && closeDialog()}>Remove from the party<//></div>`}
    <//>`;
}

/** @param {{rows: Json[], row: Json, onChange: (rows: Json[]) => void, children: Children}} props */
const AddRow = ({ rows, row, onChange, children }) => html`<${Button} onClick=${() => focusNewBox(() => onChange([...rows, row]))}>${children}<//>`;

/**
 * A line for each row, with its name, whatever `controls` gives, and a button that removes it.
 * @param {{noun: string, rows: Json[], onChange: (rows: Json[]) => void, placeholder?: string,
 *   controls: (row: Json, label: string, change: (fields: Json) => void) => Children}} props
 */
function Rows({ noun, rows, onChange, placeholder, controls }) {
  const lines = rows.map((row, index) => {
    const label = `${noun} ${index + 1}`;
    const change = (fields) => onChange(rows.with(index, { ...row, ...fields }));
    return html`
      <div class="row">
        <${TextBox} live label="${label} name" value=${row.name} onText=${(name) => change({ name })} placeholder=${placeholder} required />
        ${controls(row, label, change)}
        <${Button} label="Remove ${label.toLowerCase()}" onClick=${() => onChange(rows.toSpliced(index, 1))}>✕<//>
      </div>`;
  });
  return rows.length > 0 && html`<h3 class="hint">${noun}s</h3>${lines}`;
}

/** @param {{pools: Json[], onChange: (pools: Json[]) => void, sizeOptions: Choices}} props */
function Pools({ pools, onChange, sizeOptions }) {
  const colours = [[null, "No colour"], ...asChoices(state.value.rules.colours)];
  // With no `ready`, the table works out what a new size leaves ready.
  const readies = ({ size, ready }) => [...(ready == null ? [[null, "As it fits"]] : []), ...range(0, size ?? 0).map((n) => [n, `${n} ready`])];
  const controls = (pool, label, change) => html`
    <${Select} label="${label} size" options=${sizeOptions} value=${pool.size} onPick=${(size) => change({ size, ready: null })} />
    ${pool.was && html`<${Select} label="${label} ready" options=${readies(pool)} value=${pool.ready} onPick=${(ready) => change({ ready })} />`}
    <${Select} label="${label} colour" options=${colours} value=${pool.colour} onPick=${(colour) => change({ colour })} />`;
  return html`<${Rows} noun="Pool" rows=${pools} onChange=${onChange} controls=${controls} />`;
}

/** @param {{traits: Factor[], onChange: (traits: Json[]) => void}} props */
function Traits({ traits, onChange }) {
  const controls = (trait, label, change) =>
    html`<${Select} label=${label} options=${eitherWay(state.value.rules)} value=${trait.value} onPick=${(value) => change({ value })} />`;
  return html`<${Rows} noun="Trait" rows=${traits} onChange=${onChange} controls=${controls} placeholder="Acrobat, clumsy…" />`;
}

/** @param {{rolls: Json[], onChange: (rolls: Json[]) => void}} props */
function SavedRolls({ rolls, onChange }) {
  const controls = (roll, label, change) => html`
    <${TextBox} live label="${label} dice" value=${roll.notation} onText=${(notation) => change({ notation })} placeholder="1d8+3" autocapitalize="off" required />`;
  return html`<${Rows} noun="Saved roll" rows=${rolls} onChange=${onChange} controls=${controls} placeholder="Sword, stealth…" />`;
}

/** @param {{aid: Aid[], form: Json, set: (key: any) => (value: any) => void}} props */
function BankedAid({ aid, form, set }) {
  const discards = [[null, "Keep all aid"], ...aid.map((each, index) => [index + 1, `Discard aid ${aidWords(each)}`])];
  return html`
    <div class="row">
      <${Select} label="Bank aid" options=${[[null, "Bank no aid"], ...aidKinds(state.value.rules, "Bank aid ")]} value=${form.grant} onPick=${set("grant")} />
      ${form.grant && html`<${TextBox} label="Aid's name" value=${form.grantName} onText=${set("grantName")} placeholder="Its name, if any" />`}
      ${aid.length > 0 && html`<${Select} label="Discard aid" options=${discards} value=${form.discard} onPick=${set("discard")} />`}
    </div>`;
}

/**
 * Only what the player changed is sent, so a roll made while the form was open is not overwritten.
 * @type {(sheet: Sheet, form: Json) => Json}
 */
function changesTo(sheet, { name, discard, grant, grantName, ...form }) {
  const pools = poolChanges(sheet.pools, form.pools);
  const traits = namedChanges(sheet.traits, form.traits, "value");
  const rolls = namedChanges(sheet.rolls, form.rolls, "notation");
  return {
    ...(name !== sheet.name && { name }),
    ...(pools.length && { pools }),
    ...(traits.length && { traits }),
    ...(rolls.length && { rolls }),
    ...(discard && { discard }),
    ...(grant && { grant: aidRow(grant, grantName) }),
  };
}

/** @type {(before: Pool[], after: Json[]) => Json[]} */
function poolChanges(before, after) {
  const removed = before.filter((pool) => !after.some(({ was }) => was === pool));
  const changes = after.flatMap(({ was, ...pool }) => {
    const changed = Object.entries(pool).filter(([key, value]) => value !== was?.[key] && !(key === "ready" && value === null));
    return changed.length ? [{ ...(was && { pool: was.name }), ...Object.fromEntries(changed) }] : [];
  });
  return [...removed.map(({ name }) => ({ pool: name, remove: true })), ...changes];
}

/** Rows of a name and its new `key`, or null to remove it. @type {(before: Json[], after: Json[], key: string) => any[][]} */
function namedChanges(before, after, key) {
  const removed = before.filter((row) => !after.some(({ name }) => name.trim() === row.name));
  const changed = after.filter((row) => !before.some((old) => old.name === row.name.trim() && old[key] === row[key]));
  return [...removed.map(({ name }) => [name, null]), ...changed.map((row) => [row.name.trim(), row[key]])];
}
