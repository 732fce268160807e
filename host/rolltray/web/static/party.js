// The party: each character's piles of dice, traits and banked aid.

import { button, link, row } from "./controls.js";
import { pile } from "./dice.js";
import { h } from "./dom.js";
import { addCharacter, editCharacter } from "./editor.js";
import { poolRoll } from "./games/index.js";
import { aidWords, factorWords } from "./modifiers.js";
import { rest, restEveryone } from "./rests.js";
import { shared } from "./shared.js";
import { ask, command, setUp, store } from "./store.js";

export function party() {
  return [
    h("div.heading", null, h("h2", null, "Party"), button("+ Character", addCharacter)),
    h("ul.characters", null, store.state.table.characters.map(character)),
    row(button("Everyone rests", restEveryone), button("Everyone sleeps", () => command({ type: "sleep", all: true }))),
    shared(),
  ];
}

function character(sheet) {
  const { next, settings } = store.state.table;
  const { name, pools, traits, aid, rests, open } = sheet;
  const active = name === next.character;
  const rollPool = (pool) => () => ask("next", { fields: { character: name, ...poolRoll(pool) } });
  const facts = [
    traits.length && `Traits: ${traits.map(factorWords).join(", ")}`,
    aid.length && `Banked aid: ${aid.map(aidWords).join(", ")}`,
    (rests || settings.rests_per_day) && `Rests today: ${rests}${settings.rests_per_day == null ? "" : ` of ${settings.rests_per_day}`}`,
    open && "Must choose",
  ].filter(Boolean);
  return h("li.character", { "data-key": name, "data-active": active, "aria-label": name },
    h("div.heading", null,
      button([name, active && h("small", null, "active")], () => setUp({ character: name }), { "aria-pressed": active }, "name"),
      link("Rest", () => rest(sheet), `Rest ${name}`),
      link("Edit", () => editCharacter(sheet), `Edit ${name}`)),
    pools.map((pool) =>
      button([h("span", null, pool.name), pile(pool)], rollPool(pool.name), { title: `Set up a roll of ${pool.name}` }, "pool")),
    facts.map((fact) => h("p.fact", null, fact)));
}
