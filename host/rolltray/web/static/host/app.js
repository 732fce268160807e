// The host's page: where each panel goes.

import { closeDialog, Dialogs } from "../components/dialog.js";
import { Toast } from "../components/notice.js";
import { computed, html, useLayoutEffect } from "../lib/ui.js";
import { Banner } from "../play/banners.js";
import { Choices } from "../play/choices.js";
import { History } from "../play/history.js";
import { Question, ThrownSides } from "../play/question.js";
import { Setup } from "../play/setup.js";
import { Stage } from "../play/stage.js";
import { demo, fault, state } from "../play/store.js";
import { DiceRequest } from "../programs/request.js";
import { OpenCalls } from "../seats/asking.js";
import { PhonesBanners } from "../seats/phones.js";
import { Apart, Banners } from "./banners.js";
import { Camera } from "./camera.js";
import { Demo } from "./demo.js";
import { Header } from "./header.js";
import { Party } from "./party.js";
import { Announcer } from "./speech.js";
import { Tray } from "./tray.js";

const campaign = computed(() => state.value?.campaign);
const isDemo = computed(() => Boolean(demo.value));

export function App() {
  useLayoutEffect(() => closeDialog, [campaign.value]); // a form was about another party
  if (fault.value) return html`<div class="top" id="banners"><${Banner} urgent words=${fault.value} /></div>`;
  return campaign.value && html`
    <div class="top"><${Header} /><${Banners} /><${PhonesBanners} /></div>
    <main>
      <div class="play">
        ${isDemo.value && html`<${Demo} />`}
        <${Stage}><${DiceRequest} /><${OpenCalls} /><//>
        <div id="asks"><${Apart} /><${Question} /><${ThrownSides} /><${Choices} /></div>
        <${Setup} />
      </div>
      <div class="side"><${Party} /><${Tray} /></div>
      <div class="record"><${Camera} /><${History} key=${campaign.value} /></div>
    </main>
    <${Dialogs} /><${Toast} /><${Announcer} />`;
}
