// Undo, redo, correction and hiding. An event is named by its place: its table, and its number there.

import { SelectField, TextField } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { Dice } from "../components/dice.js";
import { notify } from "../components/notice.js";
import { everyone } from "../games/form.js";
import { game } from "../games/index.js";
import { asShown } from "../lib/bidi.js";
import { html, useState } from "../lib/ui.js";
import { asChoices, numberOf } from "../lib/words.js";
import { cover } from "./cover.js";
import { command, state } from "./store.js";

/** @type {(entry: Entry, place?: Place) => boolean} */
const isAt = (entry, place) => entry.table === place?.[0] && entry.seq === place[1];

/** @param {Place} place */
export const numberAt = ([table, seq]) => numberOf({ keeper: table === state.value.laptop_table ? "laptop" : "tray", seq });

/** @type {(type: string, place?: Place) => unknown} */
const sendFor = (type, place) => place && command({ type, of_table: place[0], of: place[1] });

// Each names the event on the screen, and so can never take back one that has not been seen.
export const undo = () => sendFor("undo", state.value.table.undo_place);
export const redo = () => sendFor("redo", state.value.table.redo_place);

/** @param {Entry} entry */
export const isStanding = (entry) => !entry.replaced && state.value.table.standing_places.some((place) => isAt(entry, place));

/** @type {(type: string, entry: Entry, fields?: Json) => Promise<boolean>} */
export const mend = (type, { table, seq }, fields) => command({ type, of_table: table, of: seq, ...fields });

/** @param {Entry} entry */
export const undoOnly = (entry) => mend("undo", entry, isAt(entry, state.value.table.undo_place) ? {} : { alone: true });

/** @param {Entry} entry */
export function hideOrReveal(entry) {
  cover(entry);
  return mend(entry.private ? "reveal" : "hide", entry);
}

/** @param {{entry: Entry}} props */
export function Correction({ entry }) {
  const [changed, setChanged] = useState({}); // only this is sent
  const { table, rules } = state.value;
  const { hasManyRollers, Corrections } = game(entry.game);
  const { dice } = entry.results[0];
  const isFate = dice?.length > 0 && dice.every(({ fate }) => fate != null);
  const faces = (isFate ? dice.map(({ fate }) => "-0+"[fate + 1]) : entry.faces).join(" ");
  const roller = everyone(table).includes(entry.rollers[0]) ? entry.rollers[0] : entry.setup.character ?? entry.rollers[0];
  const names = [...new Set([roller, ...everyone(table)])];
  /** @type {Change} */
  const change = {
    get: (key, was) => (key in changed ? changed[key] : was),
    forget: (...keys) => setChanged((now) => Object.fromEntries(Object.entries(now).filter(([key]) => !keys.includes(key)))),
    set: (key, was, value) => (value === was ? change.forget(key) : setChanged((now) => ({ ...now, [key]: value }))),
  };
  const submit = () => (Object.keys(changed).length ? mend("correct", entry, changed) : notify("Nothing is changed yet."));
  return html`
    <${Dialog} title="Correct ${numberOf(entry)}" submit="Correct" onSubmit=${submit}>
      <p>${asShown(entry).title}</p>
      <div class="row">${entry.results.map((result) => html`<${Dice} result=${result} />`)}</div>
      <${TextField} label="The right faces" value=${change.get("faces", faces)} onText=${(text) => change.set("faces", faces, text)}
        onFocus=${(event) => event.target.select()} />
      ${!hasManyRollers && names.length > 1 && html`
        <${SelectField} label="Rolled by" options=${asChoices(names)} value=${change.get("roller", roller)} onPick=${(name) => change.set("roller", roller, name)} />`}
      ${Corrections && html`<${Corrections} entry=${entry} change=${change} roller=${change.get("roller", roller)} table=${table} rules=${rules} />`}
    <//>`;
}
