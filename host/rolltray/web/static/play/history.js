// The history: its list, its search, and what can be done to each line.

import { Button, Select, TextBox, Toggle, useForm } from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { HistoryList } from "../components/history.js";
import { notify } from "../components/notice.js";
import { everyone } from "../games/form.js";
import { playedGames } from "../games/index.js";
import { asShown } from "../lib/bidi.js";
import { html, useState } from "../lib/ui.js";
import { asChoices, numberOf } from "../lib/words.js";
import { isCovered, Look } from "./cover.js";
import { useEntries } from "./earlier.js";
import { Correction, hideOrReveal, isStanding, numberAt, redo, undo, undoOnly } from "./mending.js";
import { server, state } from "./store.js";

const NO_FILTER = { q: "", who: null, kind: null };

/** Where there is little room, the number goes under the word. @type {(word: string, place: Place) => Children} */
const naming = (word, place) => html`<span>${word} <small class="unbroken">${numberAt(place)}</small></span>`;

export function History() {
  const { table: { undo_place: toUndo, redo_place: toRedo, why_no_undo: hostsReason }, seat } = state.value;
  const whyNoUndo = !toUndo && (seat ? "You can undo only your own recent events. The host can undo the others." : hostsReason);
  const [filter, set] = useForm(NO_FILTER);
  const [isFiltering, setFiltering] = useState(false);
  const { q, who, kind } = filter;
  const query = [q.trim() && new URLSearchParams({ q }), who && new URLSearchParams({ who }), kind].filter(Boolean).join("&");
  const [{ entries, gaps, more }, fetchEarlier] = useEntries(query);
  function flipFilter() {
    for (const key of /** @type {const} */ (["who", "kind"])) set(key)(null);
    setFiltering(!isFiltering);
  }
  return html`
    <section id="history" class="card" aria-label="The history">
      <div class="heading">
        <h2>History</h2>
        ${toRedo && html`<${Button} key="redo" aria-keyshortcuts="y" onClick=${redo}>${naming("Redo", toRedo)}<//>`}
        <${Button} key="undo" aria-keyshortcuts="u" disabled=${!toUndo} onClick=${undo}>${toUndo ? naming("Undo", toUndo) : "Undo"}<//>
      </div>
      ${whyNoUndo && html`<p class="hint">${whyNoUndo}</p>`}
      ${!seat && html`
        <div class="row search" role="search">
          <${TextBox} live id="search" label="Search the history" placeholder="Search" value=${q} onText=${set("q")} />
          ${q && html`<${Button} label="Clear the search" onClick=${() => set("q")("")}>✕<//>`}
          <${Toggle} pressed=${isFiltering} onClick=${flipFilter}>Filter<//>
          ${isFiltering && html`<${Filters} filter=${filter} set=${set} />`}
        </div>`}
      ${!entries.length && html`<p class="hint">${query ? "Nothing matches. Private rolls are searched only under Filter." : "Every roll is kept here."}</p>`}
      <${HistoryList} entries=${entries} gaps=${gaps} onEarlier=${more && fetchEarlier} isCovered=${isCovered} actions=${actions} proof=${proof} />
    </section>`;
}

/** @param {{filter: Json, set: (key: any) => (value: any) => void}} props */
function Filters({ filter, set }) {
  const { table, rules } = state.value;
  const kinds = [
    [null, "Everything"], ["rolls=1", "Rolls"], ...playedGames(table, rules).map(({ name, title }) => [`game=${name}`, title]),
    ["tone=good", "Went well"], ["tone=mixed", "Mixed"], ["tone=bad", "Went badly"], ["private=1", "Private"],
  ];
  return html`
    <div class="filters">
      <${Select} label="Whose events" options=${[[null, "Everyone"], ...asChoices(everyone(table))]} value=${filter.who} onPick=${set("who")} />
      <${Select} label="Which events" options=${kinds} value=${filter.kind} onPick=${set("kind")} />
    </div>`;
}

/** @param {Entry} entry */
function actions(entry) {
  const number = numberOf(entry);
  const [isHost, covered, isRoll] = [!state.value.seat, isCovered(entry), Boolean(entry.faces)];
  const link = (words, onClick, label = `${words} ${number}`) => html`<${Button} key=${words} kind="link" label=${label} onClick=${onClick}>${words}<//>`;
  const copy = () => navigator.clipboard.writeText(asShown(entry).line).then(() => notify("Copied.", "good"), () => notify("The browser would not copy that."));
  return [
    html`<${Look} key="look" secret=${entry} what=${number} />`,
    isStanding(entry) && link("Undo", () => undoOnly(entry), `Undo only ${number}`),
    isHost && isRoll && !covered && isStanding(entry) && link("Correct", () => openDialog(Correction, { entry })),
    isHost && isRoll && !entry.replaced && link(entry.private ? "Reveal" : "Hide", () => hideOrReveal(entry)),
    isHost && !covered && link("Copy", copy),
  ];
}

/** @param {Entry} entry */
function proof(entry) {
  const { picture, root_table: table, root } = entry;
  const src = server.url(`picture/${table}/${root}`);
  return picture && !state.value.seat && html`
    <a class="proof" href=${src} target="_blank">
      <img src=${src} alt="The dice of ${numberOf(entry)}" loading="lazy" onError=${(event) => (event.target.parentElement.hidden = true)} />
    </a>`;
}
