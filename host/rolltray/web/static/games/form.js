// What every game's set-up form is made of.

import { focusNewBox, TextBox, TextField, Toggle } from "../components/controls.js";
import { html } from "../lib/ui.js";

const HINTS = {
  conflict: "The situation",
  intent: "What they want",
  task: "How they go about it",
  risk: "What failure brings",
  terms: "A limit in the story",
};

/** @type {(table: PartyTable, name: string) => Sheet | undefined} */
export const sheetOf = (table, name) => table.characters.find((each) => each.name === name);

/** @param {PartyTable} table */
export const everyone = (table) => table.characters.map(({ name }) => name);

/**
 * Its box is replaced with each turn, so that text being typed cannot slip into the roll after.
 * `fields` gives whatever the note's text changes in the roll itself.
 * @param {{draft: Draft, name: string, fields?: (text: string) => Json}} props
 */
export function Note({ draft, name, fields }) {
  return html`
    <${TextField} key=${draft.turn} label=${name[0].toUpperCase() + name.slice(1)} value=${draft.notes[name]} placeholder=${HINTS[name]}
      onText=${(text) => draft.set(fields?.(text) ?? {}, { [name]: text })} />`;
}

/** `dropped` are the fields that go when the roller changes. @param {{draft: Draft, dropped?: Json}} props */
export function Npc({ draft: { fields: { npc }, turn, set }, dropped }) {
  const name = (given) => set({ npc: given || null, ...dropped });
  return html`
    <${Toggle} pressed=${npc} title="Roll for someone who is not in the party" onClick=${() => focusNewBox(() => name(!npc && "Stranger"))}>NPC<//>
    ${npc && html`<${TextBox} key=${turn} label="NPC's name" value=${npc} onCommit=${(text) => name(text.trim())} onEnter=${(event) => event.target.blur()} />`}`;
}
