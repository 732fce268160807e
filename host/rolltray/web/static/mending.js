// Undo, redo, correction and hiding. An event is named by its place: its table, and its number there.

import { labelled, once, row, select, text } from "./controls.js";
import { cover } from "./cover.js";
import { dialog } from "./dialog.js";
import { die } from "./dice.js";
import { h } from "./dom.js";
import { everyone } from "./form.js";
import { game as gameNamed } from "./games/index.js";
import { command, store } from "./store.js";

const isAt = (entry, place) => entry.table === place?.[0] && entry.seq === place[1];
const at = (type, place) => place && command({ type, of_table: place[0], of: place[1] });

export const isStanding = (entry) => !entry.replaced && store.state.table.standing_places.some((place) => isAt(entry, place));
// Whether it only keeps the record straight, and is no part of the story.
export const isAside = ({ type }) => ["handover", "hide", "reveal"].includes(type);

export const undo = once(() => at("undo", store.state.table.undo_place));
export const redo = once(() => at("redo", store.state.table.redo_place));

export const mend = (type, { table, seq }, fields, onError) => command({ type, of_table: table, of: seq, ...fields }, null, onError);
export const undoOnly = (entry) => mend("undo", entry, !isAt(entry, store.state.table.undo_place) && { alone: true });

export function hideOrReveal(entry) {
  cover(entry);
  mend(entry.private ? "reveal" : "hide", entry);
}

export function correct(entry) {
  const { seq, faces, results, title, rollers, setup } = entry;
  const game = gameNamed(entry.game);
  const changed = {}; // only this is sent
  const roller = everyone().includes(rollers[0]) ? rollers[0] : setup.character ?? rollers[0];
  dialog({
    title: `Correct #${seq}`,
    submit: "Correct",
    content({ redraw }) {
      const change = {
        get: (key, was) => (key in changed ? changed[key] : was),
        forget: (...keys) => keys.forEach((key) => delete changed[key]),
        set(key, was, value) {
          changed[key] = value;
          if (value === was) change.forget(key);
          redraw();
        },
      };
      const names = [...new Set([roller, ...everyone()])].map((name) => [name, name]);
      return [
        h("p", null, title),
        row(faces.map((face) => die(results[0].sides, face))),
        labelled("The right faces", text("The right faces", change.get("faces", faces.join(" ")),
          (typed) => change.set("faces", faces.join(" "), typed), { onfocus: (event) => event.target.select() })),
        !game.hasManyRollers && names.length > 1 && labelled("Rolled by",
          select("Rolled by", names, change.get("roller", roller), (name) => change.set("roller", roller, name))),
        game.corrections?.(entry, change, change.get("roller", roller)),
      ];
    },
    onSubmit: (fail) => (Object.keys(changed).length ? mend("correct", entry, changed, fail) : fail("Nothing is changed yet.")),
  });
}
