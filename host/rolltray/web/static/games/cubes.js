// The set-up of a roll of 2 Clacky Cubes.

import { checkbox, row, select } from "../controls.js";
import { h, signed } from "../dom.js";
import { character, more, next, note, wholeRoll } from "../form.js";
import { addParts, bankedAid, difficulty, namedParts, netModifier, stepModifier, strengths } from "../modifiers.js";
import { oddsBar } from "../odds.js";
import { setUp, store } from "../store.js";

export const nudge = (by) => stepModifier(wholeRoll, by);

export function form() {
  const { plan, table } = store.state;
  const { bank } = next();
  const [success] = plan.odds[0].outcomes;
  const setBank = (fields) => setUp({ bank: { ...next().bank, ...fields } });
  const others = table.characters.map(({ name }) => [name, `On a success, bank aid for ${name}`]);
  return [
    row(netModifier("Modifier", wholeRoll), difficulty(wholeRoll), addParts(wholeRoll),
      bankedAid(character(next().character), wholeRoll)),
    namedParts(wholeRoll),
    h("div.odds", null,
      h("p", null, h("b", null, `${success.percent}%`), ` to succeed at ${signed(plan.modifier)} (${success.exact})`),
      oddsBar(plan.odds[0].outcomes)),
    more(bank ? `Stakes; banking aid for ${bank.for}` : "Stakes, and banking aid",
      h("div.pairs", null, ["conflict", "intent", "task", "risk"].map((key) => note(wholeRoll, key))),
      row(select("Bank aid for", [[null, "Bank no aid"], ...others], bank?.for,
        (name) => (name ? setBank({ for: name }) : setUp({ bank: null }))),
      bank && select("Strength to bank", strengths(), bank.strength ?? 1, (strength) => setBank({ strength })),
      bank && checkbox("Lasting", bank.lasting ?? false, (lasting) => setBank({ lasting })))),
  ];
}
