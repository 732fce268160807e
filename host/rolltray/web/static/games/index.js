// Each game's set-up form. A game with no module here gets its odds, and a note for the intent.
//
// A module has `form`, and may have: `hint`, shown until the roll can be made; `firstFields`, for a
// new set-up; `nudge`, for the + and - keys; `poolFields`, if it rolls a pool; `hasManyRollers`.

import { h } from "../dom.js";
import { note, wholeRoll } from "../form.js";
import { oddsBar, oddsList } from "../odds.js";
import { store } from "../store.js";
import * as contest from "./contest.js";
import * as cubes from "./cubes.js";
import * as tide from "./tide.js";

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
