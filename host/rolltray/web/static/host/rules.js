// The open campaign's rules.

import { SelectField } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../lib/ui.js";
import { command, state } from "../play/store.js";

export function Rules() {
  const { rules } = state.value;
  return html`
    <${Dialog} title="This campaign's rules">
      <${Setting} label="Resolution" name="resolution" values=${rules.resolutions} hint="Basic adds nothing to 2d6: help changes the stakes instead." />
      <${Setting} label="Deadlock" name="deadlock" values=${rules.deadlocks} hint="What a contest with no winner brings." />
      <${Setting} label="Short rests a day" name="rests_per_day" values=${[null, 0, 1, 2, 3, 4, 5]} hint="Counted for each character. Sleep starts a new day." />
    <//>`;
}

/** @param {{label: string, name: string, values: any[], hint: string}} props */
function Setting({ label, name, values, hint }) {
  const now = state.value.table.settings[name];
  const options = [...new Set([...values, now])].map((value) => [value, `${value ?? "no limit"}`]);
  return html`
    <${SelectField} label=${label} options=${options} value=${now} onPick=${(value) => command({ type: "set", name, value })} />
    <p class="hint">${hint}</p>`;
}
