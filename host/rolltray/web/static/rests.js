// Resting, for one character or for everyone.

import { button, labelled, row, select, text } from "./controls.js";
import { dialog } from "./dialog.js";
import { pile } from "./dice.js";
import { h } from "./dom.js";
import { command, store } from "./store.js";

const usesUp = (draft) =>
  labelled("It uses up", text("It uses up", draft.note, (value) => (draft.note = value), { placeholder: "Rations, if anything" }));
const notesOf = ({ note }) => note && { notes: { note } };
const wear = ({ size, ready }) => size - ready;

export function rest({ name, pools }) {
  const draft = { note: "" };
  dialog({
    title: `${name} rests`,
    content({ close, fail }) {
      const send = (fields) => async () => (await command({ character: name, ...fields }, notesOf(draft), fail)) && close();
      return [
        h("p", null, "A short rest refills one pool."),
        row(pools.map((pool) => button([pool.name, pile(pool)], send({ type: "rest", pool: pool.name })))),
        h("p", null, "Sleep refills them all, and starts a new day."),
        row(button("Sleep", send({ type: "sleep" }))),
        usesUp(draft),
      ];
    },
  });
}

export function restEveryone() {
  const draft = { note: "" };
  const picked = new Map(); // only where the player chose; the table refills the most worn pool of the rest
  const line = ({ name, pools, rests, open }) => {
    if (open) return h("p.refusal", null, `${name} must choose before the party can rest.`);
    const allowed = store.state.table.settings.rests_per_day;
    const worn = pools.filter(wear).toSorted((one, other) => wear(other) - wear(one));
    if (!worn.length) return h("p.hint", null, `${name} needs no rest.`);
    if (allowed != null && rests >= allowed) return h("p.hint", null, `${name} has no rest left today.`);
    const options = worn.map((pool) => [pool.name, `${pool.name}, with ${pool.ready} of ${pool.size} ready`]);
    return labelled(`${name} refills`, select(`${name} refills`, options, picked.get(name), (pool) => picked.set(name, pool)));
  };
  dialog({
    title: "Everyone rests",
    submit: "Rest",
    content: () => [h("p", null, "A short rest refills one pool each."), store.state.table.characters.map(line), usesUp(draft)],
    onSubmit: (fail) => command({ type: "rest", all: true, ...(picked.size && { pools: Object.fromEntries(picked) }) }, notesOf(draft), fail),
  });
}
