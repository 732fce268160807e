// Resting, for one character or for everyone.

import { Button, SelectField, TextField } from "../components/controls.js";
import { closeDialog, Dialog, openDialog } from "../components/dialog.js";
import { Pile } from "../components/dice.js";
import { notify } from "../components/notice.js";
import { html, useState } from "../lib/ui.js";
import { newId } from "../lib/words.js";
import { command, state } from "./store.js";

/** @param {Pool} pool */
const wear = ({ size, ready }) => size - ready;

/** @param {{note: string, onText: (text: string) => void}} props */
const UsesUp = ({ note, onText }) => html`<${TextField} label="It uses up" value=${note} onText=${onText} placeholder="Rations, if anything" />`;

/** Sends a rest or a sleep, and asks first if it would change nothing. @param {Json} fields */
function send(fields, note = "") {
  const extras = note ? { notes: { note } } : {};
  const onRefusal = ({ error, code }) => (code === "needless" ? openDialog(Needless, { words: error, fields, extras }) : notify(error));
  return command(fields, { ...extras, ask_first: true }, onRefusal);
}

export const everyoneSleeps = () => send({ type: "sleep", all: true });

/** @param {{words: string, fields: Json, extras: Json}} props */
function Needless({ words, fields, extras }) {
  const verb = fields.type === "sleep" ? "Sleep" : "Rest";
  return html`<${Dialog} title="${verb} anyway?" submit="${verb} anyway" onSubmit=${() => command(fields, extras)}><p>${words}</p><//>`;
}

/** @param {{sheet: Sheet}} props */
export function RestDialog({ sheet: { name, pools } }) {
  const [note, setNote] = useState("");
  const [id] = useState(newId); // however many buttons are pressed, it is one event
  const rest = async (fields) => (await send({ id, character: name, ...fields }, note)) && closeDialog();
  return html`
    <${Dialog} title="${name} rests">
      <p>A short rest refills one pool.</p>
      <div class="row">
        ${pools.map((pool) => html`<${Button} onClick=${() => rest({ type: "rest", pool: pool.name })}>${pool.name}<${Pile} pool=${pool} /><//>`)}
      </div>
      <p>Sleep refills them all, and starts a new day.</p>
      <div class="row"><${Button} onClick=${() => rest({ type: "sleep" })}>Sleep<//></div>
      <${UsesUp} note=${note} onText=${setNote} />
    <//>`;
}

export function EveryoneRests() {
  const { characters, settings: { rests_per_day: allowed } } = state.value.table;
  const [note, setNote] = useState("");
  const [picked, setPicked] = useState(new Map()); // only where the player chose; the table refills the others' most worn pools
  function line({ name, pools, rests, open }) {
    if (open) return html`<p class="warning">${name} must choose before the party can rest.</p>`;
    const worn = pools.filter(wear).toSorted((one, other) => wear(other) - wear(one));
    if (!worn.length) return html`<p class="hint">${name} needs no rest.</p>`;
    if (allowed != null && rests >= allowed) return html`<p class="hint">${name} has no rest left today.</p>`;
    const options = worn.map((pool) => [pool.name, `${pool.name}, with ${pool.ready} of ${pool.size} ready`]);
    return html`<${SelectField} label="${name} refills" options=${options} value=${picked.get(name)} onPick=${(pool) => setPicked(new Map(picked).set(name, pool))} />`;
  }
  const submit = () => send({ type: "rest", all: true, ...(picked.size && { pools: Object.fromEntries(picked) }) }, note);
  return html`
    <${Dialog} title="Everyone rests" submit="Rest" disabled=${characters.some(({ open }) => open)} onSubmit=${submit}>
      <p>A short rest refills one pool each.</p>
      ${characters.map(line)}
      <${UsesUp} note=${note} onText=${setNote} />
    <//>`;
}
