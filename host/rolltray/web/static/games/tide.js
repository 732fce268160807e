// The set-up of a Tidepool roll.

import { row, select, toggle } from "../controls.js";
import { pile } from "../dice.js";
import { h } from "../dom.js";
import { character, more, next, note, wholeRoll } from "../form.js";
import { oddsBar, oddsList } from "../odds.js";
import { setUp, store } from "../store.js";

export const hint = "Pick a pool first";
export const poolFields = (pool) => ({ pool, count: null });

export function form() {
  const { plan } = store.state;
  const { pools } = character(next().character);
  const costs = pools.map(({ name }) => [name, `Cost: one ${name} die`]);
  const count = ({ outcomes, exhausts }, index) =>
    toggle([h("strong", null, index ? `${index + 1} dice` : "1 die"), oddsBar(outcomes), oddsList(outcomes), oddsList(exhausts)],
      plan.count === index + 1, () => setUp({ count: index + 1 }), { disabled: index >= plan.most });
  return [
    row(pools.map((pool) =>
      toggle([pool.name, pile(pool)], pool.name === next().pool, () => setUp({ pool: pool.name, count: null }),
        { disabled: !pool.ready })),
    select("Cost", [[null, "No cost"], ...costs], next().cost, (cost) => setUp({ cost }))),
    h("div.counts", { role: "group", "aria-label": "How many dice" }, plan.odds.map(count)),
    more("Intent and terms", h("div.pairs", null,
      note(wholeRoll, "intent"), note(wholeRoll, "terms", (terms) => ({ terms: terms ? true : null })))),
  ];
}
