// The bar along the top.

import { Button, Toggle } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { html } from "../lib/ui.js";
import { online, state } from "../play/store.js";
import { AskButton } from "../seats/asking.js";
import { PhonesButton } from "../seats/phones.js";
import { TaughtDiceButton } from "../taught/list.js";
import { CampaignList } from "./campaigns.js";
import { Fairness } from "./fairness.js";
import { KEY_HELP } from "./keys.js";
import { Rules } from "./rules.js";
import { Share } from "./share.js";
import { speaks, toggleSpeech } from "./speech.js";

export function Header() {
  const [kind, words] = whoseTable();
  const opener = (label, Form) => html`<${Button} onClick=${() => openDialog(Form)}>${label}<//>`;
  return html`
    <header id="header">
      <h1><img src="/static/icon.svg" alt="" /><span>Rolltray</span></h1>
      <${CampaignList} />
      <p class="whose" role="status" data-kind=${kind}>${words}</p>
      <nav aria-label="Settings and reports">
        <${AskButton} /><${PhonesButton} />
        <${Toggle} pressed=${speaks.value} onClick=${toggleSpeech}>Speak<//>
        ${opener("Rules", Rules)}<${TaughtDiceButton} />${opener("Fairness", Fairness)}${opener("Share", Share)}${opener("Keys", Keys)}
      </nav>
    </header>`;
}

/** @returns {[kind: string, words: string]} */
function whoseTable() {
  const { link, keeper } = state.value;
  if (!online.value) return ["away", "Rolltray is not running"];
  if (link.trouble) return ["away", "Not following the tray"];
  if (keeper === "laptop") return ["laptop", link.state ? "Tray found, catching up" : "Laptop's table · no tray"];
  if (link.state === "away") return ["away", "Tray's table · unplugged"];
  if (link.state === "live") return ["live", "Tray's table · connected"];
  return ["busy", `Tray's table · catching up${link.fetched ? ` ${link.fetched.join(" of ")}` : ""}`];
}

function Keys() {
  return html`<${Dialog} title="Keys"><dl>${KEY_HELP.map(([key, does]) => html`<dt>${key}</dt><dd>${does}</dd>`)}</dl><//>`;
}
