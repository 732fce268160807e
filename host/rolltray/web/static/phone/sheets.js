// The Sheet tab: this player's own characters, and what the whole party shares.

import { Button } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { CharacterSheet } from "../components/sheet.js";
import { asPlayed, plays, poolRoll, savedRoll } from "../games/index.js";
import { html } from "../lib/ui.js";
import { aidWords, factorWords } from "../lib/words.js";
import { setUpAnew } from "../play/draft.js";
import { EditCharacter } from "../play/editor.js";
import { RestDialog } from "../play/rests.js";
import { ask, state } from "../play/store.js";
import { TaughtDiceButton } from "../taught/list.js";

/** `onSetUp` is called once a tap here has set a roll up. @param {{onSetUp: () => void}} props */
export function Sheets({ onSetUp }) {
  const { seat, table } = state.value;
  const { characters, settings, scene, aid, uses_pools: hasPools } = table;
  const own = characters.filter(({ name }) => seat.characters.includes(name));
  const others = characters.filter((each) => !own.includes(each)).map(({ name }) => name);
  const setUp = async (sheet, fields) => (await setUpAnew({ character: sheet.name, ...fields })) && onSetUp();
  const facts = Object.entries({ With: others, "The scene": scene.map(factorWords), "The party's aid": aid.map(aidWords) }).filter(([, list]) => list.length);
  return html`
    <section id="party" class="card" aria-label="Your sheet">
      <ul class="characters">
        ${own.map((sheet) => html`
          <${CharacterSheet} key=${sheet.id} sheet=${asPlayed(sheet, table)} restsPerDay=${settings.rests_per_day} showsDice
            onPool=${(pool) => setUp(sheet, poolRoll(pool))} onSaved=${(name) => setUp(sheet, savedRoll(name, state.peek().table))}>
            ${hasPools && html`<${Button} label="Rest ${sheet.name}" onClick=${() => openDialog(RestDialog, { sheet })}>Rest<//>`}
            <${Button} label="Edit ${sheet.name}" onClick=${() => openDialog(EditCharacter, { sheet })}>Edit<//>
          <//>`)}
      </ul>
      ${plays(table, "savedFields") && own.every(({ rolls }) => !rolls.length) && html`
        <p class="hint">Save the rolls that you make often under Edit. Each is then one tap away.</p>`}
      <div class="row"><${TaughtDiceButton} /></div>
      ${facts.length > 0 && html`<dl>${facts.map(([what, list]) => html`<dt>${what}</dt><dd>${list.join(", ")}</dd>`)}</dl>`}
      <div class="row">
        ${own.map(({ name }) => html`<${Button} key=${name} kind="link" onClick=${() => openDialog(GiveUp, { name })}><span class="clip">I do not play ${name}</span><//>`)}
      </div>
    </section>`;
}

/** @param {{name: string}} props */
function GiveUp({ name }) {
  return html`
    <${Dialog} title="Give ${name} up?" submit="Give up" onSubmit=${() => ask("leave", { character: name })}>
      <p>${name} stays in the party, and another phone can pick them.</p>
      ${state.value.seat.characters.length === 1 && html`<p>You then pick again. This phone's private rolls stay with the host alone.</p>`}
    <//>`;
}
