// The dialog in which the host pairs Foundry or another program, and revokes one.

import { Button, TextField, useForm } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { notify } from "../components/notice.js";
import { html, useState } from "../lib/ui.js";
import { ask, hear, server, state } from "../play/store.js";

export function Programs() {
  const { paired } = state.value.programs;
  const [{ name, origin }, set] = useForm({ name: "Foundry", origin: "http://localhost:30000" });
  const [made, setMade] = useState(null);
  const isPaired = (wanted) => paired.some((each) => each.name.toLowerCase() === wanted.trim().toLowerCase());
  async function pair() {
    const reply = await server.post("programs", JSON.stringify({ step: "pair", name, origin }));
    if (reply.error) return notify(reply.error);
    hear(reply);
    setMade({ name: reply.name, token: reply.token, origin: reply.origin });
    set("name")("");
    set("origin")("");
  }
  return html`
    <${Dialog} title="Foundry and other programs">
      <p>A paired program can read every public event, and ask you to throw dice. It never sees a private roll.</p>
      <div class="pairs">
        <${TextField} live label="Name" value=${name} onText=${set("name")} onEnter=${pair} />
        <${TextField} live label="Its address" value=${origin} onText=${set("origin")} onEnter=${pair} />
      </div>
      <div class="row">
        <${Button} kind="primary" onClick=${pair}>${isPaired(name) ? "Replace its token" : "Pair"}<//>
        <span class="hint">Copy the address from Foundry's address bar. A script has none.</span>
      </div>
      ${made && isPaired(made.name) && html`<${Token} ...${made} />`}
      ${paired.length > 0 && html`
        <ul class="seats" aria-label="Paired programs">
          ${paired.map((each) => html`
            <li key=${each.name}>
              <span class="program">${each.name} <small>${each.origin ?? "a script"}</small></span>
              <${Button} kind="link" label="Revoke ${each.name}" onClick=${() => ask("programs", { step: "revoke", name: each.name })}>Revoke<//>
            </li>`)}
        </ul>`}
      <h3>The Foundry module</h3>
      <p>
        Unzip it in Foundry's <code>Data/modules</code> folder, restart Foundry, and turn Rolltray on in Manage Modules.
        ${" "}Its settings take a token and the address <code>${location.origin}</code>. Then pick Rolltray in Configure Dice.
      </p>
      <div class="row"><a class="quiet" href=${server.url("programs/foundry.zip")} download="rolltray-foundry.zip">Download the module</a></div>
    <//>`;
}

function Token({ name, token, origin }) {
  const copy = () => navigator.clipboard.writeText(token).then(() => notify("Copied.", "good"), () => notify("The browser would not copy that."));
  return html`
    <section class="call" role="status" aria-label="The new token">
      <p><b>${name}</b>'s token is shown only this once.${!origin && " With no address it works in a script, but not in Foundry."}</p>
      <div class="row"><code class="token">${token}</code><${Button} onClick=${copy}>Copy<//></div>
    </section>`;
}
