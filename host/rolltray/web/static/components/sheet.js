// One character: their piles of dice, traits and banked aid.

import { isolateWhole } from "../lib/bidi.js";
import { html } from "../lib/ui.js";
import { aidWords, factorWords } from "../lib/words.js";
import { Button } from "./controls.js";
import { Pile } from "./dice.js";

/**
 * A list item. The name, the pools and the saved rolls are buttons if they have handlers, and `children` go beside the name.
 * @param {{sheet: Sheet, active?: boolean, restsPerDay?: number, showsDice?: boolean, onName?: () => unknown, onPool?: (name: string) => unknown,
 *   onSaved?: (name: string) => unknown, children?: Children}} props
 */
export function CharacterSheet({ sheet, active, restsPerDay, showsDice, onName, onPool, onSaved, children }) {
  const { name, pools, traits = [], aid = [], rolls = [], rests, open } = sheet;
  const facts = [
    traits.length && `Traits: ${traits.map(factorWords).join(", ")}`,
    aid.length && `Banked aid: ${aid.map(aidWords).join(", ")}`,
    pools.length && (rests || restsPerDay) && `Rests today: ${rests}${restsPerDay == null ? "" : ` of ${restsPerDay}`}`,
    open && "Must choose",
  ];
  const pile = (pool) => html`<span class="clip" title=${pool.name}>${pool.name}</span><${Pile} pool=${pool} />`;
  return html`
    <li class="character" data-active=${Boolean(active)} aria-label=${name}>
      <div class="heading">
        ${onName
          ? html`<${Button} kind="name" aria-pressed=${Boolean(active)} title=${name} onClick=${onName}><span class="names">${isolateWhole(name)}</span><//>`
          : html`<b class="name"><span class="names">${isolateWhole(name)}</span></b>`}
        ${children}
      </div>
      ${pools.map((pool) => (onPool
        ? html`<${Button} kind="pool" title="Set up a roll of ${pool.name}" onClick=${() => onPool(pool.name)}>${pile(pool)}<//>`
        : html`<div class="pool">${pile(pool)}</div>`))}
      ${onSaved && html`
        <div class="row saved">
          ${rolls.map((roll) => html`
            <${Button} title="Set up ${roll.notation}" onClick=${() => onSaved(roll.name)}>
              <span class="clip">${roll.name}</span>${showsDice && html`<span class="clip hint">${roll.notation}</span>`}
            <//>`)}
        </div>`}
      ${facts.filter(Boolean).map((fact) => html`<p class="fact">${fact}</p>`)}
    </li>`;
}
