// The seat's next roll, as the games' forms take it. A change shows at once, and is then sent.

import { game } from "../games/index.js";
import { mergedNotes } from "../lib/notes.js";
import { computed } from "../lib/ui.js";
import { isCovered } from "./cover.js";
import { roll } from "./rolling.js";
import { ask, state } from "./store.js";
import { turnOf, type, typedFor } from "./typed.js";

/** @type {import("../vendor/signals.js").ReadonlySignal<Draft>} */
export const draft = computed(() => {
  if (!state.value) return null;
  const { table, notes, plan, rules, stage, history, seat } = state.value;
  return {
    fields: table.next, notes, plan, table, rules, player: Boolean(seat), turn: turnOf(state.value), typed: typedFor(state.value),
    last: stage && !isCovered(stage) ? stage : undefined,
    earlier: history.entries.filter((entry) => !isCovered(entry)),
    set: setUp, type, roll, keepPrivate: () => setPrivate(state.peek().pinned ? "pinned" : true),
  };
});

/** It sends only what changes, so that two tabs never overwrite each other. @type {Draft["set"]} */
export function setUp(fields, notes = {}) {
  const now = state.peek();
  state.value = { ...now, table: { ...now.table, next: { ...now.table.next, ...fields } }, notes: mergedNotes(now.notes, notes) };
  ask("next", { fields, notes });
}

/** For a change of game, which is not shown until the server has sent its odds. @param {Json} fields */
export const setUpAnew = (fields) => ask("next", { fields });

/** @param {string} name */
export function switchGame(name) {
  const isKept = state.peek().other_games?.includes(name);
  return setUpAnew({ game: name, ...(!isKept && game(name).firstFields?.(draft.peek())) });
}

/** @param {boolean | "pinned"} privacy True is for the next roll, and "pinned" for every roll. */
export function setPrivate(privacy) {
  state.value = { ...state.peek(), private: Boolean(privacy), pinned: privacy === "pinned" };
  ask("next", { private: privacy });
}
