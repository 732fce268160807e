// The open campaign's games and rules.

import { Checkbox, SelectField } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { notify } from "../components/notice.js";
import { plays } from "../games/index.js";
import { html } from "../lib/ui.js";
import { command, inTurn, state } from "../play/store.js";

export function Rules() {
  const { rules, table } = state.value;
  return html`
    <${Dialog} title="This campaign's rules">
      <${Games} />
      ${plays(table, "savedFields") && html`<${System} />`}
      ${plays(table, "usesAid") && html`
        <${Setting} label="Resolution" name="resolution" values=${rules.resolutions} hint="Basic adds nothing to 2d6: help changes the stakes instead." />`}
      ${plays(table, "hasManyRollers") && html`
        <${Setting} label="Deadlock" name="deadlock" values=${rules.deadlocks} hint="What a contest with no winner brings." />`}
      ${table.uses_pools && html`
        <${Setting} label="Short rests a day" name="rests_per_day" values=${[null, 0, 1, 2, 3, 4, 5]} hint="Counted for each character. Sleep starts a new day." />`}
    <//>`;
}

function Games() {
  const { rules, table } = state.value;
  // Quick clicks each start from what the one before has left.
  const play = (name, isPlayed) => inTurn((now, sendCommand) => {
    const games = rules.games.map((each) => each.name).filter((each) => (each === name ? isPlayed : now.table.games.includes(each)));
    return games.length ? sendCommand({ type: "play", games }) : notify("A campaign needs at least one game.");
  });
  return html`
    <fieldset>
      <legend>Games</legend>
      ${rules.games.map(({ name, title }) => html`<${Checkbox} label=${title} checked=${table.games.includes(name)} onChange=${(isOn) => play(name, isOn)} />`)}
    </fieldset>
    <p class="hint">The page, the phones and the tray offer only these. A character keeps what a hidden game uses.</p>`;
}

/** @type {(rules: Json) => Choices} */
export const systemChoices = ({ systems }) => systems.filter(({ error }) => !error).map(({ name, title, roll }) => [name, `${title} (${roll})`]);

function System() {
  const { rules, table } = state.value;
  const options = [[null, "None: just the total"], ...systemChoices(rules)];
  return html`
    <${SelectField} label="System" options=${options} value=${table.system} onPick=${(system) => command({ type: "play", system })} />
    <p class="hint">It gives the Dice tab its usual roll, and judges rolls of those dice.</p>
    ${rules.systems.filter(({ error }) => error).map(({ error }) => html`<p class="warning">${error}</p>`)}`;
}

/** @param {{label: string, name: string, values: any[], hint: string}} props */
function Setting({ label, name, values, hint }) {
  const now = state.value.table.settings[name];
  const options = [...new Set([...values, now])].map((value) => [value, `${value ?? "no limit"}`]);
  return html`
    <${SelectField} label=${label} options=${options} value=${now} onPick=${(value) => command({ type: "set", name, value })} />
    <p class="hint">${hint}</p>`;
}
