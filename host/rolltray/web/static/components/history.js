// A list of events, newest first and grouped by evening.

import { asShown } from "../lib/bidi.js";
import { html, useMemo } from "../lib/ui.js";
import { numberOf } from "../lib/words.js";
import { Button } from "./controls.js";
import { Dice, Total, Verdict, Working } from "./dice.js";

const MOST_DICE = 14; // drawn on a line; its tooltip has them all

/** Whether it only keeps the record straight, and is no part of the story. @param {Entry} entry */
export const isAside = ({ type }) => ["handover", "hide", "reveal"].includes(type);

/**
 * @typedef {{isCovered?: (entry: Entry) => boolean, actions?: (entry: Entry) => Children, proof?: (entry: Entry) => Children}} Extras
 * @param {Extras & {entries: Entry[], gaps?: Gap[], onEarlier?: () => unknown}} props The entries are oldest first.
 */
export function HistoryList({ entries: oldestFirst, gaps = [], onEarlier, ...extras }) {
  const entries = [...oldestFirst].reverse();
  const gapsIn = (from, to) => gaps.filter(({ after }) => after >= from && after < to).map(({ after, line }) => html`<li class="gap" key="${after} ${line}">${line}</li>`);
  // One flat list with a key on every row, so that the rows keep their order however many change at once.
  const rows = [
    ...entries.flatMap((entry, index) => [
      entry.evening !== entries[index - 1]?.evening && html`<li class="evening" key="evening ${entry.cursor}">${entry.evening}</li>`,
      ...gapsIn(entry.cursor, entries[index - 1]?.cursor ?? Infinity),
      isAside(entry) ? html`<li class="aside" key=${entry.cursor}>${entry.title}</li>` : html`<${Line} key=${entry.cursor} entry=${entry} ...${extras} />`,
    ]),
    ...gapsIn(-Infinity, entries.at(-1)?.cursor),
    onEarlier && html`<li class="earlier" key="earlier"><${Button} onClick=${onEarlier}>Earlier<//></li>`,
  ];
  return html`<ol class="entries" tabindex="0" aria-label="Events">${rows.filter(Boolean)}</ol>`;
}

/** @param {Extras & {entry: Entry}} props */
function Line({ entry, isCovered, actions, proof }) {
  const { seq, undone, replaced } = entry;
  const covered = isCovered?.(entry);
  // Every state brings every entry afresh. Given the same node, Preact leaves its dice alone.
  const what = useMemo(() => html`<${What} entry=${asShown(entry)} />`, [entry.table, seq, entry.line]);
  const marks = [numberOf(entry), entry.time, !covered && entry.source, entry.private && "private",
    undone && "undone", replaced && "replaced by a correction"];
  return html`
    <li class="entry-line" data-undone=${undone || null} data-replaced=${replaced || null} title=${covered ? "" : asShown(entry).line}>
      ${covered
        ? html`<div class="what covered">${entry.faces ? "A private roll" : "Something private"}</div>`
        : html`${what}${proof?.(entry)}`}
      <div class="foot">
        <span class="hint">${marks.filter(Boolean).join(" · ")}</span>
        <span class="actions">${actions?.(entry)}</span>
      </div>
    </li>`;
}

/** @param {{entry: Entry}} props */
function What({ entry: { title, intent, results, details } }) {
  return html`
    <div class="what">
      <div class="title">${title}</div>
      ${results.map((result) => html`
        <div class="brief">
          <${Dice} result=${result} most=${MOST_DICE} />${result.name && html`<span>${result.name}</span>`}<${Total} result=${result} /><${Verdict} result=${result} />
        </div>
        <${Working} result=${result} />
        ${result.intent && html`<div class="meaning">${result.intent}</div>`}`)}
      ${results.length > 1 && intent && html`<div class="meaning">${intent}</div>`}
      ${!results.length && html`<div class="hint">${details.join(" ")}</div>`}
    </div>`;
}
