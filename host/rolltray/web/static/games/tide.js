// The set-up and the correction of a Tidepool roll.

import { More, Select, SelectField, Toggle } from "../components/controls.js";
import { Pile } from "../components/dice.js";
import { OddsBar, OddsList } from "../components/odds.js";
import { html } from "../lib/ui.js";
import { asChoices } from "../lib/words.js";
import { Note, sheetOf } from "./form.js";

export const hint = "Pick a pool first";
export const choiceNotes = { bonus: { key: "effect", label: "Bonus effect", placeholder: "What the bonus brings, if you take it" } };

const MOST_DICE = 3;

/** @type {Game["poolFields"]} */
export const poolFields = (pool) => ({ pool, count: null });

/** @type {Game["takes"]} */
export const takes = (count, pool) => count >= 1 && count <= Math.min(pool?.ready ?? 0, MOST_DICE);

/** @param {string[]} names */
const costOptions = (names) => [[null, "No cost"], ...names.map((name) => [name, `Cost: one ${name} die`])];

/** @param {{draft: Draft}} props */
export function Form({ draft }) {
  const { fields, plan, set } = draft;
  const pools = sheetOf(draft.table, fields.character)?.pools ?? [];
  return html`
    <div class="row">
      ${pools.map((pool) => html`
        <${Toggle} pressed=${pool.name === fields.pool} disabled=${!pool.ready} onClick=${() => set(poolFields(pool.name))}>
          <span class="clip">${pool.name}</span><${Pile} pool=${pool} />
        <//>`)}
      <${Select} label="Cost" options=${costOptions(pools.map(({ name }) => name))} value=${fields.cost} onPick=${(cost) => set({ cost })} />
    </div>
    <div class="counts" role="group" aria-label="How many dice">
      ${plan.odds.map(({ outcomes, exhausts }, index) => html`
        <${Toggle} pressed=${plan.count === index + 1} disabled=${index >= plan.most} onClick=${() => set({ count: index + 1 })}>
          <strong>${index ? `${index + 1} dice` : "1 die"}</strong>
          <${OddsBar} outcomes=${outcomes} /><${OddsList} chances=${outcomes} /><${OddsList} chances=${exhausts} />
        <//>`)}
    </div>
    <${More} summary="Intent and terms">
      <div class="pairs">
        <${Note} draft=${draft} name="intent" /><${Note} draft=${draft} name="terms" fields=${(terms) => ({ terms: terms ? true : null })} />
      </div>
    <//>`;
}

/** @param {CorrectionProps} props */
export function Corrections({ entry: { setup }, change, roller, table }) {
  const theirs = sheetOf(table, roller)?.pools.map(({ name }) => name) ?? [];
  function pick(label, key, options) {
    const was = setup[key] ?? null;
    const now = change.get(key, was);
    const names = [...new Set([...theirs, now].filter(Boolean))]; // a new roller may lack the pool
    return html`<${SelectField} label=${label} options=${options(names)} value=${now} onPick=${(name) => change.set(key, was, name)} />`;
  }
  return html`<div class="pairs">${pick("Pool", "pool", asChoices)}${pick("Cost", "cost", costOptions)}</div>`;
}
