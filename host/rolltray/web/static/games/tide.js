// The set-up and the correction of a Tidepool roll.

import { labelled, row, select, toggle } from "../controls.js";
import { pile } from "../dice.js";
import { h } from "../dom.js";
import { character, more, next, note, wholeRoll } from "../form.js";
import { oddsBar, oddsList } from "../odds.js";
import { setUp, store } from "../store.js";

export const hint = "Pick a pool first";
export const poolFields = (pool) => ({ pool, count: null });

export const choiceNotes = { bonus: { key: "effect", label: "Bonus effect", placeholder: "What the bonus brings, if you take it" } };

const MOST_DICE = 3;

const costOptions = (names) => [[null, "No cost"], ...names.map((name) => [name, `Cost: one ${name} die`])];

export function takes(count, { character: roller, pool }) {
  const ready = character(roller)?.pools.find(({ name }) => name === pool)?.ready ?? 0;
  return count >= 1 && count <= Math.min(ready, MOST_DICE);
}

export function form() {
  const { plan } = store.state;
  const { pools } = character(next().character);
  const count = ({ outcomes, exhausts }, index) =>
    toggle([h("strong", null, index ? `${index + 1} dice` : "1 die"), oddsBar(outcomes), oddsList(outcomes), oddsList(exhausts)],
      plan.count === index + 1, () => setUp({ count: index + 1 }), { disabled: index >= plan.most });
  return [
    row(pools.map((pool) =>
      toggle([pool.name, pile(pool)], pool.name === next().pool, () => setUp({ pool: pool.name, count: null }),
        { disabled: !pool.ready })),
    select("Cost", costOptions(pools.map(({ name }) => name)), next().cost, (cost) => setUp({ cost }))),
    h("div.counts", { role: "group", "aria-label": "How many dice" }, plan.odds.map(count)),
    more("Intent and terms", h("div.pairs", null,
      note(wholeRoll, "intent"), note(wholeRoll, "terms", (terms) => ({ terms: terms ? true : null })))),
  ];
}

export function corrections({ setup }, change, roller) {
  const theirs = character(roller)?.pools.map(({ name }) => name) ?? [];
  const pick = (label, key, options) => {
    const [was, now] = [setup[key] ?? null, change.get(key, setup[key] ?? null)];
    const names = [...new Set([...theirs, now].filter(Boolean))]; // a new roller may lack the pool
    return labelled(label, select(label, options(names), now, (name) => change.set(key, was, name)));
  };
  return h("div.pairs", null, pick("Pool", "pool", (names) => names.map((name) => [name, name])), pick("Cost", "cost", costOptions));
}
