// Each game's set-up form. `Game`, in lib/types.d.ts, says what a module here may have.
// A game with no module gets its odds, and a note for the intent.

import { Toggle } from "../components/controls.js";
import { OddsBar, OddsList } from "../components/odds.js";
import { html } from "../lib/ui.js";
import * as contest from "./contest.js";
import * as cubes from "./cubes.js";
import { Note } from "./form.js";
import * as tide from "./tide.js";

/** @type {Record<string, Game>} */
const GAMES = { cubes, contest, tide };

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

/** The note that goes with an answer to a choice, if it takes one. @param {string} choice */
export const noteFor = (choice) => Object.values(GAMES).map((each) => each.choiceNotes?.[choice]).find(Boolean);

/** @param {{draft: Draft, onPick: (name: string) => unknown}} props */
export function GameTabs({ draft: { rules, fields }, onPick }) {
  return rules.games.length > 1 && html`
    <div class="tabs" role="group" aria-label="Game">
      ${rules.games.map(({ name, title }) => html`
        <${Toggle} key=${name} pressed=${name === fields.game} onClick=${() => name !== fields.game && onPick(name)}>${title}<//>`)}
    </div>`;
}

/** @param {{draft: Draft}} props */
export function GameForm({ draft }) {
  return html`<div class="game" key=${draft.fields.game}><${game(draft.fields.game).Form} draft=${draft} /></div>`;
}
