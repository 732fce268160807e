// The D key, which goes to the notation box. It is also the d of a "2d6" or a "d20" that is typed with no box at all.

import { notify } from "../components/notice.js";
import { game } from "../games/index.js";
import { draft, switchGame } from "../play/draft.js";
import { setFaces } from "../play/rolling.js";
import { inTurn, state } from "../play/store.js";
import { holdKeysUntil, retype } from "./holding.js";

const DIE_SIZE = /^(4|6|8|10|12|20|100|%)$/;

const notationBox = () => /** @type {HTMLInputElement} */ (document.getElementById("notation"));

/** @type {string | null} */
let sinceD = null; // the digits that have followed D, until any other key does

/**
 * `count` is any digits that came just before the D, and were taken for faces.
 * If there is no box to be had, `dropWord` must keep the rest of the notation from being taken for faces too.
 * @type {(count: string, dropWord: () => void) => unknown}
 */
export function goToNotation(count, dropWord) {
  function takeFocus() {
    const box = notationBox();
    if (!box) return dropWord();
    box.focus();
    box.select();
    if (count) retype(box, `${count}d`);
    else sinceD = "";
  }
  if (count) inTurn(() => setFaces(""));
  const name = state.value.table.games.find((each) => game(each).savedFields);
  if (!name) notify("This campaign does not play Dice. Tick it under Rules.");
  return !name || notationBox() ? takeFocus() : holdKeysUntil(switchGame(name), takeFocus);
}

/** After D, "20" is a d20, while "20d" goes on to count dice. It says whether it has typed the key. @param {KeyboardEvent} event */
export function spellAfterD({ key, target }) {
  if (sinceD === null) return false;
  const box = notationBox();
  const typed = sinceD + key;
  sinceD = target === box && /^\d+$/.test(typed) ? typed : null;
  if (target !== box || !/^(\d+d?|%)$/i.test(typed)) return false;
  const isADie = DIE_SIZE.test(typed) && game(draft.value.fields.game).isBareNumberAModifier(draft.value);
  retype(box, isADie ? `d${typed}` : typed);
  return true;
}

export function forgetD() {
  sinceD = null;
}
