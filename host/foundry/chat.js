// Posts the rolls that nobody asked for, if the user wants them, and keeps those posts true.

import { escaped, warn } from "./api.js";

/** A right-to-left name would reverse the sum in the plain words. @param {Rolltray.Event} event */
const wordsOf = (event) => event.isolated_words ?? event.words;

/** @param {Rolltray.Event} event */
export async function tell(event) {
  const { table, seq } = event.of ?? event;
  const roll = `${table}#${seq}`;
  const isWanted = game.settings.get("rolltray", "postUnasked") && !event.asked_by && !event.late && !event.demo;
  if (!event.of) {
    if (isWanted) await post(event, roll);
  } else if (event.request) {
    if (["correct", "undo"].includes(event.type)) warn(`Foundry keeps the dice that it was given. Rolltray: ${wordsOf(event)}`);
  } else if (["choose", "correct", "undo", "redo", "hide", "reveal"].includes(event.type)) {
    const earlier = game.messages?.find((message) => message.isAuthor && message.getFlag("rolltray", "roll") === roll);
    await earlier?.delete();
    if (earlier || (isWanted && ["redo", "reveal"].includes(event.type))) await post(event, roll);
  }
}

/** Its total is the sum of the kept dice. The words have the result by Rolltray's own rules. @param {Rolltray.Event} event @param {string} roll */
async function post(event, roll) {
  const { dice } = event;
  if (!dice?.length) return;
  const terms = dice.map(({ sides, face, kept, fate }) => ({
    class: fate === undefined ? "Die" : "FateDie",
    evaluated: true, number: 1, faces: sides,
    results: [{ result: fate ?? face, active: kept, discarded: !kept }],
  }));
  const data = {
    class: "Roll",
    evaluated: true,
    formula: dice.map(({ sides, fate }) => `1d${fate === undefined ? sides : "f"}`).join(" + "),
    total: terms.reduce((sum, { results: [die] }) => sum + (die.active ? die.result : 0), 0),
    terms: terms.flatMap((term) => [{ class: "OperatorTerm", evaluated: true, operator: "+" }, term]).slice(1),
  };
  // The published types give Roll.Data other fields than Roll#toJSON writes.
  const made = Roll.fromData(/** @type {any} */ (data));
  await made.toMessage({ flavor: escaped(wordsOf(event)), flags: { rolltray: { roll } } });
}
