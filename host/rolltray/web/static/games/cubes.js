// The set-up and the correction of a roll of 2 Clacky Cubes.

import { Checkbox, More, Select, TextBox } from "../components/controls.js";
import { OddsBar } from "../components/odds.js";
import { html } from "../lib/ui.js";
import { present, signed } from "../lib/words.js";
import { everyone, Note, Npc, sheetOf } from "./form.js";
import { AddParts, CorrectedModifier, Difficulty, NamedParts, NetModifier, NOTHING_PERSONAL, ReadyMade, strengths } from "./modifiers.js";

export { stepModifier as nudge } from "./modifiers.js";

export const usesAid = true;

const PARTY = true; // among the names of those whom aid can be banked for

/** @param {CorrectionProps} props */
export const Corrections = (props) => html`<${CorrectedModifier} ...${props} fields=${props.entry.setup} />`;

/** @type {Game["CallFields"]} */
export const CallFields = (draft) => html`<${Difficulty} draft=${draft} />`;

/** @param {{draft: Draft}} props */
export function Form({ draft }) {
  const { plan, table, fields: { bank, npc, character } } = draft;
  const outcomes = plan.odds[0]?.outcomes;
  return html`
    <div class="row">
      <${NetModifier} draft=${draft} /><${Difficulty} draft=${draft} /><${AddParts} draft=${draft} />
      ${!draft.player && html`<${Npc} draft=${draft} dropped=${NOTHING_PERSONAL} />`}
    </div>
    <${ReadyMade} draft=${draft} sheet=${npc ? null : sheetOf(table, character)} />
    <${NamedParts} draft=${draft} />
    ${outcomes && html`
      <div class="odds">
        <p><b>${outcomes[0].percent}%</b> to succeed at ${signed(plan.modifier)} (${outcomes[0].exact})</p>
        <${OddsBar} outcomes=${outcomes} />
      </div>`}
    <${More} summary=${bank ? `Stakes; banking aid for ${bank.for ?? "the party"}` : "Stakes, and banking aid"}>
      <div class="pairs">${["conflict", "intent", "task", "risk"].map((name) => html`<${Note} draft=${draft} name=${name} />`)}</div>
      <${Banking} draft=${draft} />
    <//>`;
}

/** @param {{draft: Draft}} props */
function Banking({ draft: { fields: { bank }, table, rules, turn, set } }) {
  const change = (fields) => set({ bank: present({ ...bank, ...fields }) });
  const pick = (who) => (who ? change(who === PARTY ? { party: true, for: null } : { party: null, for: who }) : set({ bank: null }));
  const options = [...everyone(table), PARTY].map((who) => [who, `On a success, bank aid for ${who === PARTY ? "the whole party" : who}`]);
  return html`
    <div class="row">
      <${Select} label="Bank aid for" options=${[[null, "Bank no aid"], ...options]} value=${bank?.party ? PARTY : bank?.for} onPick=${pick} />
      ${bank && html`
        <${Select} label="Strength to bank" options=${strengths(rules)} value=${bank.strength ?? 1} onPick=${(strength) => change({ strength })} />
        <${Checkbox} label="Lasting" checked=${bank.lasting} onChange=${(lasting) => change({ lasting })} />
        <${TextBox} key=${turn} label="Aid's name" value=${bank.name} placeholder="Its name: a rope…" onText=${(name) => change({ name: name.trim() || null })} />`}
    </div>`;
}
