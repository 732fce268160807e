// The set-up of a contest.

import { button, row, select, text } from "../controls.js";
import { h, signed } from "../dom.js";
import { character, more, next, note, wholeRoll } from "../form.js";
import { addParts, bankedAid, difficulty, namedParts, netModifier } from "../modifiers.js";
import { oddsBar, oddsList } from "../odds.js";
import { setUp, store } from "../store.js";

export const hint = "Set up the sides first";
export const hasManyRollers = true;
export const firstFields = () => ({ sides: firstSides() });

const present = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));

function firstSides() {
  const name = next().character;
  const last = store.state.stage?.results ?? [];
  if (last.length > 1) return last.map((side) => ({ name: side.name })); // a rematch
  return [{ name }, { name: name === "Foe" ? "Rival" : "Foe" }];
}

export function form() {
  const { rules, table } = store.state;
  const { sides, deadlock } = next();
  if (!sides) return row(button("Set up the sides", () => setUp({ sides: firstSides() })));
  const addSide = () => {
    const taken = next().sides.map(({ name }) => name);
    let number = taken.length + 1;
    while (taken.includes(`Side ${number}`)) number += 1;
    setUp({ sides: [...next().sides, { name: `Side ${number}` }] });
  };
  const deadlocks = rules.deadlocks.map((name) => [name, `Deadlock: ${name}`]);
  return [
    h("datalist", { id: "characters" }, table.characters.map(({ name }) => h("option", { value: name }))),
    sides.map(side),
    row(button("+ Side", addSide, { disabled: sides.length >= rules.sides }),
      select("Deadlock", deadlocks, deadlock ?? table.settings.deadlock, (name) => setUp({ deadlock: name }))),
    more("The conflict", note(wholeRoll, "conflict")),
  ];
}

function side({ name }, index, sides) {
  const part = {
    fields: () => next().sides[index],
    notes: () => store.state.notes.sides?.[part.fields().name] ?? {},
    set(fields, notes = {}) {
      const changed = present({ ...part.fields(), ...fields });
      const kept = { ...store.state.notes.sides, [changed.name]: { ...part.notes(), ...notes } };
      return setUp({ sides: next().sides.with(index, changed) }, { sides: kept });
    },
  };
  const odds = store.state.plan.odds[index];
  const rename = (event) => part.set({ name: event.target.value.trim(), use_aid: null });
  return h("div.contender", { role: "group", "aria-label": `Side ${index + 1}` },
    row(text("Name", name, () => {}, { list: "characters", onchange: rename }),
      netModifier("Modifier", part), bankedAid(character(name), part),
      sides.length > 2 && button("✕", () => setUp({ sides: next().sides.toSpliced(index, 1) }),
        { "aria-label": `Remove ${name}` })),
    odds && [oddsBar(odds.outcomes), oddsList(odds.outcomes)],
    more(`Aid and stakes${odds?.modifier ? ` (${signed(odds.modifier)} in all)` : ""}`,
      row(difficulty(part), addParts(part)), namedParts(part),
      h("div.pairs", null, note(part, "intent"), note(part, "risk"))));
}
