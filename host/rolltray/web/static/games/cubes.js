// The set-up and the correction of a roll of 2 Clacky Cubes.

import { checkbox, row, select, text, toggle } from "../controls.js";
import { h, present, signed } from "../dom.js";
import { character, everyone, more, next, note, wholeRoll } from "../form.js";
import {
  addParts, correctedModifier, difficulty, namedParts, netModifier, NOTHING_PERSONAL, readyMade, stepModifier, strengths,
} from "../modifiers.js";
import { oddsBar } from "../odds.js";
import { setUp, store, turn } from "../store.js";

const PARTY = true; // among the names of those whom aid can be banked for

export const nudge = (by) => stepModifier(wholeRoll, by);
export const outsider = () => next().npc;
export const corrections = ({ setup }, change) => correctedModifier(setup, change);

export function form() {
  const { plan } = store.state;
  const { bank, npc } = next();
  const [success] = plan.odds[0].outcomes;
  return [
    row(netModifier("Modifier", wholeRoll), difficulty(wholeRoll), addParts(wholeRoll), npcControls()),
    readyMade(npc ? null : character(next().character), wholeRoll),
    namedParts(wholeRoll),
    h("div.odds", null,
      h("p", null, h("b", null, `${success.percent}%`), ` to succeed at ${signed(plan.modifier)} (${success.exact})`),
      oddsBar(plan.odds[0].outcomes)),
    more(bank ? `Stakes; banking aid for ${bank.for ?? "the party"}` : "Stakes, and banking aid",
      h("div.pairs", null, ["conflict", "intent", "task", "risk"].map((key) => note(wholeRoll, key))),
      banking()),
  ];
}

function npcControls() {
  const { npc } = next();
  const name = (given) => setUp({ npc: given || null, ...NOTHING_PERSONAL });
  const flip = async () => {
    await name(!npc && "Stranger");
    /** @type {HTMLInputElement} */ (document.getElementById("npc"))?.select();
  };
  return [
    toggle("NPC", Boolean(npc), flip, { title: "Roll for someone who is not in the party" }),
    npc && text("NPC's name", npc, () => {}, {
      id: "npc", "data-key": turn(),
      onchange: (event) => name(event.target.value.trim()),
      onkeydown: (event) => event.key === "Enter" && event.target.blur(),
    }),
  ];
}

function banking() {
  const { bank } = next();
  const change = (fields) => setUp({ bank: present({ ...next().bank, ...fields }) });
  const pick = (who) => (who ? change(who === PARTY ? { party: true, for: null } : { party: null, for: who }) : setUp({ bank: null }));
  const options = [...everyone(), PARTY].map((who) => [who, `On a success, bank aid for ${who === PARTY ? "the whole party" : who}`]);
  return row(
    select("Bank aid for", [[null, "Bank no aid"], ...options], bank?.party ? PARTY : bank?.for, pick),
    bank && [
      select("Strength to bank", strengths(), bank.strength ?? 1, (strength) => change({ strength })),
      checkbox("Lasting", bank.lasting ?? false, (lasting) => change({ lasting })),
      text("Aid's name", bank.name, (name) => change({ name: name.trim() || null }), { placeholder: "Its name: a rope…", "data-key": turn() }),
    ]);
}
