// What any seat must be told before play goes on.

import { Button } from "../components/controls.js";
import { withWholeOptions } from "../components/notice.js";
import { html } from "../lib/ui.js";
import { unread } from "./photos.js";
import { ask, camera, state } from "./store.js";

/** @param {{words: string, urgent?: boolean, children?: Children}} props */
export function Banner({ words, urgent, children }) {
  return html`<div class="banner ${urgent ? "urgent" : ""}" role=${urgent ? "alert" : "status"}><p>${withWholeOptions(words)}</p>${children}</div>`;
}

export function Notices() {
  const { notice, damage } = state.value;
  const photos = Math.max(unread.value, camera.value?.reading ?? 0);
  return html`
    ${damage && html`<${Banner} urgent words=${damage} />`}
    ${notice && html`<${Banner} words=${notice}><${Button} onClick=${() => ask("next", { dismiss_notice: true })}>Dismiss<//><//>`}
    ${photos > 0 && html`<p class="reading" role="status">${photos > 1 ? `Reading ${photos} photos…` : "Reading the photo…"}</p>`}`;
}
