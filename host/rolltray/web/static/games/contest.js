// The set-up and the correction of a contest.

import { button, labelled, row, select, text } from "../controls.js";
import { isCovered } from "../cover.js";
import { h, present, signed } from "../dom.js";
import { character, everyone, more, next, note, wholeRoll } from "../form.js";
import { addParts, correctedModifier, difficulty, namedParts, netModifier, NOTHING_PERSONAL, readyMade } from "../modifiers.js";
import { oddsBar, oddsList } from "../odds.js";
import { own, setUp, store } from "../store.js";

export const hint = "Set up the sides first";
export const hasManyRollers = true;
export const firstFields = () => ({ sides: firstSides() });

const DEADLOCKED = ["standstill", "risk", "worse"]; // outcomes

const deadlocks = () => store.state.rules.deadlocks.map((name) => [name, `Deadlock: ${name}`]);
const deadlockOf = (fields) => fields.deadlock ?? store.state.table.settings.deadlock;
const names = (id) => h("datalist", { id }, everyone().map((value) => h("option", { value })));

function firstSides() {
  const name = next().character;
  const { stage } = store.state;
  const last = stage && !isCovered(stage) ? stage.results : [];
  if (last.length > 1) return last.map((side) => ({ name: side.name })); // a rematch
  return [{ name }, { name: name === "Foe" ? "Rival" : "Foe" }];
}

export function form() {
  const { rules } = store.state;
  const { sides } = next();
  if (!sides) return row(button("Set up the sides", () => setUp({ sides: firstSides() })));
  const addSide = () => {
    const taken = next().sides.map(({ name }) => name);
    let number = taken.length + 1;
    while (taken.includes(`Side ${number}`)) number += 1;
    setUp({ sides: [...next().sides, { name: `Side ${number}` }] });
  };
  return [
    names("characters"),
    sides.map(side),
    row(button("+ Side", addSide, { disabled: sides.length >= rules.sides }),
      select("Deadlock", deadlocks(), deadlockOf(next()), (name) => setUp({ deadlock: name }))),
    more("The conflict", note(wholeRoll, "conflict")),
  ];
}

function side({ name }, index, sides) {
  const part = {
    fields: () => next().sides[index],
    notes: () => own(store.state.notes.sides, part.fields().name) ?? {},
    set(fields, notes = {}) {
      const changed = present({ ...part.fields(), ...fields });
      return setUp(Object.keys(fields).length ? { sides: next().sides.with(index, changed) } : {},
        Object.keys(notes).length ? { sides: { [changed.name]: notes } } : {});
    },
  };
  const odds = store.state.plan.odds[index];
  const rename = (event) => part.set({ name: event.target.value.trim(), ...NOTHING_PERSONAL }, part.notes());
  return h("div.contender", { role: "group", "aria-label": `Side ${index + 1}` },
    row(text("Name", name, () => {}, { list: "characters", onchange: rename }),
      netModifier("Modifier", part),
      sides.length > 2 && button("✕", () => setUp({ sides: next().sides.toSpliced(index, 1) }),
        { "aria-label": `Remove ${name}` })),
    readyMade(character(name), part),
    odds && [oddsBar(odds.outcomes), oddsList(odds.outcomes)],
    more(`Aid and stakes${odds?.modifier ? ` (${signed(odds.modifier)} in all)` : ""}`,
      row(difficulty(part), addParts(part)), namedParts(part),
      h("div.pairs", null, note(part, "intent"), note(part, "risk"))));
}

// One correction can give one side another name or modifier.
export function corrections({ setup, rollers }, change) {
  const side = change.get("side", null);
  const pickSide = (name) => {
    change.forget("roller", "modifier");
    change.set("side", null, name);
  };
  return [
    row(select("Deadlock", deadlocks(), change.get("deadlock", deadlockOf(setup)), (rule) => change.set("deadlock", deadlockOf(setup), rule)),
      select("Side to change", [[null, "Change a side…"], ...rollers.map((name) => [name, name])], side, pickSide)),
    side && [
      names("rollers"),
      labelled("Rolled by", text("Rolled by", change.get("roller", side), (name) => change.set("roller", side, name.trim()), { list: "rollers" })),
      correctedModifier(setup.sides[rollers.indexOf(side)], change),
    ],
  ];
}

// The referee may choose between standstill and risk after seeing the dice.
export function quickCorrections({ setup, results }) {
  if (!results.some(({ outcome }) => DEADLOCKED.includes(outcome))) return [];
  return store.state.rules.deadlocks.filter((rule) => rule !== deadlockOf(setup))
    .map((deadlock) => [`Make the deadlock a ${deadlock}`, { deadlock }]);
}
