// Each game's set-up form. `Game`, in lib/types.d.ts, says what a module here may have.
// A game with no module gets its odds, and a note for the intent.

import { Toggle } from "../components/controls.js";
import { OddsBar, OddsList } from "../components/odds.js";
import { html } from "../lib/ui.js";
import * as contest from "./contest.js";
import * as cubes from "./cubes.js";
import { Note } from "./form.js";
import * as roll from "./roll.js";
import * as tide from "./tide.js";

/** @type {Record<string, Game>} */
const GAMES = { cubes, contest, tide, roll };

/** @type {Game} */
const PLAIN = {
  Form: ({ draft }) => html`
    ${draft.plan.odds.map(({ outcomes }) => html`<div class="odds"><${OddsBar} outcomes=${outcomes} /><${OddsList} chances=${outcomes} /></div>`)}
    <${Note} draft=${draft} name="intent" />`,
};

/** @param {string} name */
export const game = (name) => GAMES[name] ?? PLAIN;

/** The fields that set up a roll of one pool, in the game that has pools. @param {string} pool */
export function poolRoll(pool) {
  const name = Object.keys(GAMES).find((each) => GAMES[each].poolFields);
  return { game: name, ...GAMES[name].poolFields(pool) };
}

/** The fields that set up a saved roll, in the game that has them. @type {(saved: string, table: PartyTable & {next: Json}) => Json} */
export function savedRoll(saved, table) {
  const name = Object.keys(GAMES).find((each) => GAMES[each].savedFields);
  return { game: name, ...GAMES[name].savedFields(saved, table, table.next) };
}

/** Whether any game that the campaign plays has this, such as `usesAid`. @type {(table: PartyTable, feature: keyof Game) => boolean} */
export const plays = (table, feature) => table.games.some((name) => game(name)[feature]);

/** @type {(table: PartyTable, rules: Json) => {name: string, title: string}[]} */
export const playedGames = (table, rules) => rules.games.filter(({ name }) => table.games.includes(name));

/** A sheet, less whatever the campaign's games have no use for. @type {(sheet: Sheet, table: PartyTable) => Sheet} */
export const asPlayed = (sheet, table) => ({
  ...sheet,
  ...(!table.uses_pools && { pools: [] }),
  ...(!plays(table, "usesAid") && { traits: [], aid: [] }),
  ...(!plays(table, "savedFields") && { rolls: [] }),
});

/** The note that goes with an answer to a choice, if it takes one. @param {string} choice */
export const noteFor = (choice) => Object.values(GAMES).map((each) => each.choiceNotes?.[choice]).find(Boolean);

/** @param {{draft: Draft, onPick: (name: string) => unknown}} props */
export function GameTabs({ draft: { rules, table, fields }, onPick }) {
  return table.games.length > 1 && html`
    <div class="tabs" role="group" aria-label="Game">
      ${playedGames(table, rules).map(({ name, title }) => html`
        <${Toggle} key=${name} pressed=${name === fields.game} onClick=${() => name !== fields.game && onPick(name)}>${title}<//>`)}
    </div>`;
}

/** @param {{draft: Draft}} props */
export function GameForm({ draft }) {
  return html`<div class="game" key=${draft.fields.game}><${game(draft.fields.game).Form} draft=${draft} /></div>`;
}
