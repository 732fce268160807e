// The history, newest first and grouped by evening.

import { button, link, once } from "./controls.js";
import { isCovered, look } from "./cover.js";
import { die, verdict } from "./dice.js";
import { h } from "./dom.js";
import { fetchEarlier, known } from "./earlier.js";
import { correct, hideOrReveal, isAside, isStanding, redo, undo, undoOnly } from "./mending.js";
import { store, toast } from "./store.js";

export function history() {
  const { undo_place: toUndo, redo_place: toRedo } = store.state.table;
  const { entries: oldestFirst, gaps, more } = known();
  const entries = oldestFirst.toReversed();
  const items = entries.flatMap((entry, index) => [
    entry.evening !== entries[index - 1]?.evening && h("li.evening", { "data-key": entry.evening }, entry.evening),
    gaps.filter(({ after }) => after >= entry.cursor && after < (entries[index - 1]?.cursor ?? Infinity)).map(gap),
    isAside(entry) ? aside(entry) : item(entry),
  ]);
  return [
    h("div.heading", null, h("h2", null, "History"),
      toRedo && button(`Redo #${toRedo[1]}`, redo, { "aria-keyshortcuts": "y", "data-key": "redo" }),
      button(toUndo ? `Undo #${toUndo[1]}` : "Undo", undo, { disabled: !toUndo, "aria-keyshortcuts": "u" })),
    !entries.length && h("p.hint", null, "Every roll is kept here."),
    h("ol.entries", { tabindex: 0, "aria-label": "Events" }, items,
      gaps.filter(({ after }) => after < entries.at(-1)?.cursor).map(gap),
      more && h("li.earlier", null, button("Earlier", fetchEarlier))),
  ];
}

const gap = ({ line }) => h("li.gap", { "data-key": line }, line);

// Its title tells nothing of any roll, so it needs no cover.
const aside = ({ cursor, title }) => h("li.aside", { "data-key": cursor }, title);

function item(entry) {
  const { seq, undone, replaced } = entry;
  const isRoll = Boolean(entry.faces);
  const covered = isCovered(entry);
  const marks = [`${entry.keeper} #${seq}`, entry.time, !covered && entry.source, entry.private && "private",
    undone && "undone", replaced && "replaced by a correction"];
  const copy = () => navigator.clipboard.writeText(entry.line).then(() => toast("Copied.", "good"));
  return h("li.entry-line", { "data-key": entry.cursor, "data-undone": undone, "data-replaced": replaced, title: !covered && entry.line },
    covered ? h("div.what", null, h("div.covered", null, isRoll ? "A private roll" : "Something private")) : [what(entry), proof(entry)],
    h("div.foot", null,
      h("span.hint", null, marks.filter(Boolean).join(" · ")),
      h("span.actions", null,
        look(entry, `#${seq}`),
        isStanding(entry) && [
          link("Undo", once(() => undoOnly(entry)), `Undo only #${seq}`),
          isRoll && !covered && link("Correct", () => correct(entry), `Correct #${seq}`),
        ],
        isRoll && !replaced && link(entry.private ? "Reveal" : "Hide", once(() => hideOrReveal(entry)), `${entry.private ? "Reveal" : "Hide"} #${seq}`),
        !covered && link("Copy", copy, `Copy #${seq}`))));
}

function what({ title, results, details }) {
  return h("div.what", null,
    h("div.title", null, title),
    results.map((result) => h("div.brief", null,
      result.faces.map((face) => die(result.sides, face)), result.name && h("span", null, result.name), verdict(result))),
    !results.length && h("div.hint", null, details.join(" ")));
}

function proof({ picture, root_table: table, root, seq }) {
  const src = `/api/picture/${table}/${root}`;
  return picture && h("a.proof", { href: src, target: "_blank" },
    h("img", { src, alt: `The dice of #${seq}`, loading: "lazy", onerror: (event) => event.target.classList.add("unseen") }));
}
