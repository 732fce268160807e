// A roll's notes are nested by side, and a change gives only the notes that differ.

import { own } from "./words.js";

/** @type {(notes: Json, changes: Json) => Json} */
export function mergedNotes(notes, changes) {
  const isNested = (note) => note && typeof note === "object" && !Array.isArray(note);
  const changed = Object.entries(changes).map(([key, note]) => [key, isNested(note) ? mergedNotes(own(notes, key) ?? {}, note) : note]);
  return { ...notes, ...Object.fromEntries(changed) };
}
