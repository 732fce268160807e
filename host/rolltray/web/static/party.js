// The party: each character's piles of dice, and resting.

import { button, labelled, row, text } from "./controls.js";
import { dialog } from "./dialog.js";
import { pile } from "./dice.js";
import { h } from "./dom.js";
import { addCharacter, editCharacter } from "./editor.js";
import { poolRoll } from "./games/index.js";
import { aidWords } from "./modifiers.js";
import { ask, command, setUp, store } from "./store.js";

export function party() {
  return [
    h("div.heading", null, h("h2", null, "Party"), button("+ Character", addCharacter)),
    h("ul.characters", null, store.state.table.characters.map(character)),
    row(button("Everyone sleeps", () => command({ type: "sleep", all: true }))),
  ];
}

function character(sheet) {
  const { next, settings } = store.state.table;
  const { name, pools, aid, rests, open } = sheet;
  const active = name === next.character;
  const rollPool = (pool) => () =>
    ask("next", { fields: { character: name, ...poolRoll(pool) }, private: store.state.private,
      notes: active || !next.pool ? store.state.notes : {} });
  const facts = [
    aid.length && `Banked aid: ${aid.map(aidWords).join(", ")}`,
    (rests || settings.rests_per_day) && `Rests today: ${rests}${settings.rests_per_day == null ? "" : ` of ${settings.rests_per_day}`}`,
    open && "Must choose",
  ].filter(Boolean);
  return h("li.character", { "data-key": name, "data-active": active, "aria-label": name },
    h("div.heading", null,
      button([name, active && h("small", null, "active")], () => setUp({ character: name }), { "aria-pressed": active }, "name"),
      button("Rest", () => rest(sheet), { "aria-label": `Rest ${name}` }, "link"),
      button("Edit", () => editCharacter(sheet), { "aria-label": `Edit ${name}` }, "link")),
    pools.map((pool) =>
      button([h("span", null, pool.name), pile(pool)], rollPool(pool.name), { title: `Set up a roll of ${pool.name}` }, "pool")),
    facts.map((fact) => h("p.fact", null, fact)));
}

function rest({ name, pools }) {
  let note = "";
  dialog({
    title: `${name} rests`,
    content({ close, fail }) {
      const send = (fields) => async () =>
        (await command({ character: name, ...fields }, note && { notes: { note } }, fail)) && close();
      return [
        h("p", null, "A short rest refills one pool."),
        row(pools.map((pool) => button([pool.name, pile(pool)], send({ type: "rest", pool: pool.name })))),
        h("p", null, "Sleep refills them all, and starts a new day."),
        row(button("Sleep", send({ type: "sleep" }))),
        labelled("It uses up", text("It uses up", note, (value) => (note = value), { placeholder: "Rations, if anything" })),
      ];
    },
  });
}
