// The party: each character's sheet, and what belongs to them all.

import { Button, SelectField, TextField, useForm } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { CharacterSheet } from "../components/sheet.js";
import { asPlayed, plays, poolRoll, savedRoll } from "../games/index.js";
import { aidKinds, aidRow, eitherWay } from "../games/modifiers.js";
import { html } from "../lib/ui.js";
import { aidWords, factorWords } from "../lib/words.js";
import { setUp, setUpAnew } from "../play/draft.js";
import { EditCharacter, NewCharacter } from "../play/editor.js";
import { EveryoneRests, everyoneSleeps, RestDialog } from "../play/rests.js";
import { command, state } from "../play/store.js";

export function Party() {
  const { table } = state.value;
  const { characters, next, settings } = table;
  return html`
    <section id="party" class="card" aria-label="The party">
      <div class="heading"><h2>Party</h2><${Button} onClick=${() => openDialog(NewCharacter)}>+ Character<//></div>
      <ul class="characters">
        ${characters.map((sheet) => html`
          <${CharacterSheet} key=${sheet.id} sheet=${asPlayed(sheet, table)} active=${sheet.name === next.character} restsPerDay=${settings.rests_per_day}
            onName=${() => setUp({ character: sheet.name })} onPool=${(pool) => setUpAnew({ character: sheet.name, ...poolRoll(pool) })}
            onSaved=${(name) => setUpAnew({ character: sheet.name, ...savedRoll(name, state.peek().table) })}>
            ${table.uses_pools && html`<${Button} kind="link" label="Rest ${sheet.name}" onClick=${() => openDialog(RestDialog, { sheet })}>Rest<//>`}
            <${Button} kind="link" label="Edit ${sheet.name}" onClick=${() => openDialog(EditCharacter, { sheet })}>Edit<//>
          <//>`)}
      </ul>
      ${table.uses_pools && html`
        <div class="row everyone">
          <${Button} onClick=${() => openDialog(EveryoneRests)}>Everyone rests<//><${Button} onClick=${everyoneSleeps}>Everyone sleeps<//>
        </div>`}
      ${plays(table, "usesAid") && html`<${Shared} />`}
    </section>`;
}

/** The scene's factors, and aid that anyone may use. */
function Shared() {
  const { scene, aid } = state.value.table;
  const tag = (words, label, fields) => html`<span class="tag">${words}<${Button} kind="link" label=${label} onClick=${() => command(fields)}>✕<//></span>`;
  const group = (label, ...content) => html`<div class="row tags" role="group" aria-label=${label}><span class="hint">${label}</span>${content}</div>`;
  return html`
    ${scene.length > 0 && group("Scene",
      scene.map((factor) => tag(factorWords(factor), `Remove ${factor.name}`, { type: "scene", factors: [[factor.name, null]] })),
      html`<${Button} kind="link" label="Clear the scene" onClick=${() => command({ type: "scene", clear: true })}>Clear<//>`)}
    ${aid.length > 0 && group("Party aid",
      aid.map((each, index) => tag(aidWords(each), `Discard ${aidWords(each)}`, { type: "party_aid", discard: index + 1 })))}
    <div class="adders">
      <${Button} kind="link" onClick=${() => openDialog(NewFactor)}>+ Scene factor<//>
      <${Button} kind="link" onClick=${() => openDialog(NewAid)}>+ Party aid<//>
    </div>`;
}

function NewFactor() {
  const [{ name, value }, set] = useForm({ name: "", value: -1 });
  return html`
    <${Dialog} title="A scene factor" submit="Add" onSubmit=${() => command({ type: "scene", factors: [[name.trim(), value]] })}>
      <div class="pairs">
        <${TextField} label="Name" value=${name} onText=${set("name")} placeholder="Rain, darkness, high ground…" required />
        <${SelectField} label="Value" options=${eitherWay(state.value.rules)} value=${value} onPick=${set("value")} />
      </div>
      <p class="hint">It stays until it is cleared, and counts in any 2d6 roll where you tap it.</p>
    <//>`;
}

function NewAid() {
  const kinds = aidKinds(state.value.rules);
  const [{ name, kind }, set] = useForm({ name: "", kind: kinds[0][0] });
  return html`
    <${Dialog} title="Aid for the whole party" submit="Add" onSubmit=${() => command({ type: "party_aid", grant: aidRow(kind, name) })}>
      <div class="pairs">
        <${TextField} label="Name" value=${name} onText=${set("name")} placeholder="A rope, a map…" />
        <${SelectField} label="Strength" options=${kinds} value=${kind} onPick=${set("kind")} />
      </div>
      <p class="hint">Any character may use it. One roll uses it up, unless it is lasting.</p>
    <//>`;
}
