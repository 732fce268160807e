// The choices that rolls have left open, for the characters that this seat plays.

import { Choice } from "../components/choice.js";
import { html } from "../lib/ui.js";
import { isCovered, keyOf, Look } from "./cover.js";
import { numberAt } from "./mending.js";
import { command, state } from "./store.js";

export function Choices() {
  const { campaign, history, table, seat } = state.value;
  return table.characters.filter(({ name, open }) => open && (!seat || seat.characters.includes(name))).map((sheet) => {
    const { id, name, open } = sheet;
    // A choice that came over from another table is open under the handover's number, not its roll's.
    const roll = history.entries.findLast((entry) => entry.game && entry.table === table.table && entry.seq === open.of) ??
      history.entries.findLast((entry) => entry.prompt && !entry.undone && entry.rollers?.includes(name));
    const secret = { covered: open.covered, key: roll ? keyOf(roll) : `${table.table} ${open.of} ${id}` };
    const key = `${campaign} ${id} ${secret.key}`;
    if (isCovered(secret)) {
      return html`
        <section key=${key} class="card ask" aria-label="${name}'s choice">
          <div class="heading"><h2>${name} has a private choice to make</h2><${Look} secret=${secret} what="${name}'s choice" kind="quiet" data-first /></div>
        </section>`;
    }
    const choose = (answer, notes) => command({ type: "choose", character: name, of: open.of, ...answer }, { notes });
    return html`
      <${Choice} key=${key} sheet=${sheet} title="${name} chooses, for ${numberAt(roll ? [roll.table, roll.seq] : [table.table, open.of])}" onChoose=${choose}>
        <${Look} secret=${secret} what="${name}'s choice" />
      <//>`;
  });
}
