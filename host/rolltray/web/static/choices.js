// The choices that rolls have left open.

import { labelled, once, text } from "./controls.js";
import { isCovered, keyOf, look } from "./cover.js";
import { h } from "./dom.js";
import { noteFor } from "./games/index.js";
import { command, store } from "./store.js";

const written = new Map(); // by character: the note for their choice, and which roll that is for

export function choices() {
  return store.state.table.characters.filter((each) => each.open).map(card);
}

function card({ id, name, open }) {
  const { campaign, history, table } = store.state;
  // A choice that came over from another table is open under the handover's number, not its roll's.
  const roll = history.entries.findLast((entry) => entry.game && entry.table === table.table && entry.seq === open.of) ??
    history.entries.findLast((entry) => entry.prompt && !entry.undone && entry.rollers?.includes(name));
  const secret = { covered: open.covered, key: roll ? keyOf(roll) : `${table.table} ${open.of} ${id}` };
  const frame = (...content) => h("section.card.ask", { "data-key": `${id} ${secret.key}`, "aria-label": `${name}'s choice` }, content);
  if (isCovered(secret)) {
    return frame(h("div.heading", null, h("h2", null, `${name} has a private choice to make`),
      look(secret, `${name}'s choice`, "quiet", { "data-first": true })));
  }
  const about = `${campaign} ${secret.key}`;
  if (written.get(id)?.about !== about) written.set(id, { about, note: "" });
  const draft = written.get(id);
  const choose = ({ choice, pool }) => once(() => {
    const notes = noteFor(choice) && draft.note.trim() && { notes: { [noteFor(choice).key]: draft.note.trim() } };
    command({ type: "choose", character: name, of: open.of, choice, ...(pool && { pool }) }, notes);
  });
  const note = open.options.map(({ choice }) => noteFor(choice)).find(Boolean);
  return frame(
    h("div.heading", null, h("h2", null, `${name} chooses, for #${roll?.seq ?? open.of}`), look(secret, `${name}'s choice`)),
    h("div.options", null, open.options.map((option, index) =>
      h("button.option", { type: "button", "data-first": index === 0, onclick: choose(option) },
        h("strong", null, option.label), h("span", null, option.effect.replaceAll(" -> ", "\u00a0→\u00a0"))))),
    note && labelled(note.label, text(note.label, draft.note, (value) => (draft.note = value), { placeholder: note.placeholder })));
}
