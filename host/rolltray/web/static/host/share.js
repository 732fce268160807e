// The Share form: Discord, the stream overlay, other programs and exports.

import { Button, Checkbox, SelectField, TextBox, useForm } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { html, useState } from "../lib/ui.js";
import { ask, server, state } from "../play/store.js";
import { Programs } from "../programs/pairing.js";

export function Share() {
  return html`
    <${Dialog} title="Share">
      <${Discord} />
      <h3>Stream overlay</h3>
      <p>
        In OBS, add a browser source with <code>${location.origin}/overlay</code>. Add <code>?pools</code> to show the party's dice.
        ${" "}Private rolls are left out.
      </p>
      <h3>Foundry and other programs</h3>
      <div class="row">
        <${Button} onClick=${() => openDialog(Programs)}>Pair a program<//>
        <span class="hint">${state.value.programs.paired.map(({ name }) => name).join(", ") || "Throw your own dice for a game that is online."}</span>
      </div>
      <${Exports} />
    <//>`;
}

function Discord() {
  const { campaign, discord } = state.value;
  const [{ own, url, ...form }, set] = useForm({ own: discord.own, url: "", pictures: false });
  // A campaign that the shared channel serves has no settings of its own until it is given a webhook.
  const isNew = own && !discord.own;
  const { on, pictures } = own ? { on: discord.on, pictures: isNew ? form.pictures : discord.pictures } : discord.shared;
  const send = (fields) => ask("discord", { own, ...fields });
  const connect = async () => (await send({ url: url || "none", pictures })) && set("url")("");
  return html`
    <h3>Discord</h3>
    <p>${discord.words}</p>
    <${SelectField} label="Set the channel for" value=${own} onPick=${set("own")}
      options=${[[false, "Every campaign that has none of its own"], [true, `Only ${campaign}`]]} />
    <div class="row">
      <${TextBox} live type="password" label="Webhook URL" placeholder="Paste a webhook's URL" value=${url} onText=${set("url")} onEnter=${connect} />
      <${Button} onClick=${connect}>Connect<//>
      ${on && html`<${Button} onClick=${() => send({ off: true })}>Turn off<//>`}
    </div>
    <div class="row">
      <${Checkbox} label="Post the proof pictures too" checked=${pictures} onChange=${isNew ? set("pictures") : (wanted) => send({ pictures: wanted })} />
      ${discord.own && html`<${Button} onClick=${async () => (await send({ use_shared: true })) && set("own")(false)}>Use the shared channel<//>`}
    </div>`;
}

function Exports() {
  const [evening, setEvening] = useState("");
  const link = (label, format) => html`<a class="quiet" href=${server.url(`export?format=${format}&evening=${evening}`)} download="">${label}</a>`;
  return html`
    <h3>Export</h3>
    <div class="row">
      ${link("CSV", "csv")}${link("JSON Lines", "jsonl")}${link("Recap", "markdown")}
      <input type="date" aria-label="Only this evening" onChange=${(event) => setEvening(event.target.value)} />
    </div>
    <p class="hint">With no date: the whole campaign, or for a recap the last evening.</p>`;
}
