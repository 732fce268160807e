// What every game's set-up form is made of.

import { labelled, text } from "./controls.js";
import { h } from "./dom.js";
import { setUp, store, turn } from "./store.js";

export const next = () => store.state.table.next;
export const character = (name) => store.state.table.characters.find((each) => each.name === name);

export const wholeRoll = { fields: next, notes: () => store.state.notes, set: setUp };

const HINTS = {
  conflict: "The situation",
  intent: "What they want",
  task: "How they go about it",
  risk: "What failure brings",
  terms: "A limit in the story",
};

export function note(part, key, fields = () => ({})) {
  const label = key[0].toUpperCase() + key.slice(1);
  return labelled(label,
    text(label, part.notes()[key], (value) => part.set(fields(value), { [key]: value }), { placeholder: HINTS[key], "data-key": turn() }));
}

export function more(summary, ...content) {
  return h("details", null, h("summary", null, summary), h("div.inside", null, content));
}
