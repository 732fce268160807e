// Opening, starting, renaming and archiving campaigns.

import { Button, focusNewBox, Select, SelectField, TextBox, TextField } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { notify } from "../components/notice.js";
import { html, useState } from "../lib/ui.js";
import { asChoices } from "../lib/words.js";
import { ask, inTurn, state } from "../play/store.js";
import { ExportLink, Import } from "./campaign-files.js";
import { systemChoices } from "./rules.js";

export function CampaignList() {
  const { campaign, campaigns } = state.value;
  const options = [...asChoices(campaigns), [NewCampaign, "New campaign…"], [Campaigns, "Rename, archive or carry…"]];
  const pick = (picked) => (typeof picked === "string" ? ask("campaign", { name: picked }) : openDialog(picked));
  return html`<${Select} label="Campaign" options=${options} value=${campaign} onPick=${pick} />`;
}

function NewCampaign() {
  const [name, setName] = useState("");
  const [system, setSystem] = useState(null);
  const start = () => inTurn(async (before, sendCommand, send) => {
    const isStarted = (await send("campaign", { step: "new", name })).campaign !== before.campaign;
    if (isStarted && system) await sendCommand({ type: "play", system });
    return isStarted;
  });
  return html`
    <${Dialog} title="New campaign" submit="Start" onSubmit=${start}>
      <${TextField} label="Name" value=${name} onText=${setName} required />
      <${SelectField} label="It plays" options=${[[null, "Every game"], ...systemChoices(state.value.rules)]} value=${system} onPick=${setSystem} />
      <p class="hint">It has a party, rules and a history of its own. Its games can be changed under Rules.</p>
    <//>`;
}

function Campaigns() {
  const { campaigns, archived } = state.value;
  return html`
    <${Dialog} title="Campaigns">
      ${campaigns.map((name) => html`<${CampaignRow} key=${name} name=${name} />`)}
      ${archived.length > 0 && html`<h3>Archived</h3>`}
      ${archived.map((name) => html`
        <div class="heading" key="archived ${name}">
          <span class="names">${name}</span>
          <${Button} label="Restore ${name}" onClick=${() => ask("campaign", { step: "restore", name })}>Restore<//>
        </div>`)}
      <p class="hint">An archived campaign leaves the list, and keeps its party and its history.</p>
      <${Import} />
    <//>`;
}

/** Another campaign takes the open one's place, and that closes the dialog. @param {string} name */
async function archive(name) {
  const wasOpen = name === state.value.campaign;
  if ((await ask("campaign", { step: "archive", name })) && wasOpen) notify(`${name} is archived, and ${state.value.campaign} is open.`, "good");
}

/** @param {{name: string}} props */
function CampaignRow({ name }) {
  const [to, setTo] = useState(null); // null unless it is being renamed
  const rename = async () => (to === name || (await ask("campaign", { step: "rename", name, to }))) && setTo(null);
  if (to !== null) {
    return html`
      <div class="row"><${TextBox} label="New name for ${name}" value=${to} onText=${setTo} onEnter=${rename} /><${Button} onClick=${rename}>Save the name<//></div>`;
  }
  return html`
    <div class="heading">
      <span class="names">${name}</span>
      <${Button} label="Rename ${name}" onClick=${() => focusNewBox(() => setTo(name))}>Rename<//>
      <${Button} label="Archive ${name}" onClick=${() => archive(name)}>Archive<//>
      <${ExportLink} name=${name} />
    </div>`;
}
