// Each game's set-up form. A game with no module here gets its odds, and a note for the intent.
//
// A module has `form`, and may have:
//   hint               shown until the roll can be made
//   firstFields        for a new set-up
//   nudge              for the + and - keys
//   hasManyRollers
//   outsider           the name of someone outside the party, if the next roll is theirs
//   poolFields         if it rolls a pool
//   takes              whether so many faces can answer a question, if the count is not fixed
//   corrections        its part of the form that corrects a roll
//   quickCorrections   rows of [label, fields], offered under the last roll
//   choiceNotes        for each choice that takes a note: its key, label and placeholder

import { h } from "../dom.js";
import { note, wholeRoll } from "../form.js";
import { oddsBar, oddsList } from "../odds.js";
import { store } from "../store.js";
import * as contest from "./contest.js";
import * as cubes from "./cubes.js";
import * as tide from "./tide.js";

/** @type {Record<string, any>} */
const GAMES = { cubes, contest, tide };
const PLAIN = {
  form: () => [
    store.state.plan.odds.map(({ outcomes }) => h("div.odds", null, oddsBar(outcomes), oddsList(outcomes))),
    note(wholeRoll, "intent"),
  ],
};

export const game = (name) => GAMES[name] ?? PLAIN;

// The fields that set up a roll of one pool, in the game that has pools.
export function poolRoll(pool) {
  const name = Object.keys(GAMES).find((each) => GAMES[each].poolFields);
  return { game: name, ...GAMES[name].poolFields(pool) };
}

export const noteFor = (choice) => Object.values(GAMES).map((each) => each.choiceNotes?.[choice]).find(Boolean);
