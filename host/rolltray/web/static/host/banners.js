// What the host must be told, or must settle, before play goes on.

import { Button } from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { html } from "../lib/ui.js";
import { Banner, Notices } from "../play/banners.js";
import { ask, camera, state } from "../play/store.js";
import { tellCamera } from "./preview.js";
import { Share } from "./share.js";
import { isMuted } from "./speech.js";
import { wayBack } from "./tray.js";

export function Banners() {
  const { link, keeper, discord } = state.value;
  const paused = camera.value?.paused;
  const banner = (words, label, onClick, kind) => html`<${Banner} words=${words}><${Button} kind=${kind} onClick=${onClick}>${label}<//><//>`;
  return html`
    <div id="banners">
      ${link.trouble && html`<${Banner} urgent words="${link.trouble} Nothing can be rolled here until that is mended." />`}
      ${link.warning && banner(link.warning, "Dismiss", () => ask("tray", { step: "dismiss" }))}
      ${link.unknown.length > 0 && html`<${Banner} words="Unknown until the tray is back: whether it carried out the last ${link.unknown_words}." />`}
      ${keeper === "tray" && link.state === "away" && !link.trouble && banner(
        "The tray is unplugged. It keeps its own rolls, and they will come across when it is back.",
        "Play on here", () => ask("tray", { step: "take over" }), "primary")}
      ${discord.trouble && banner(discord.trouble, "Open Share", () => openDialog(Share))}
      ${paused && banner(paused, "Resume", () => tellCamera("rolling", { on: true }))}
      ${isMuted.value && banner("Speak is on, but the browser stays silent until you click this page.", "Let it speak")}
      <${Notices} />
    </div>`;
}

/** The newest party follows play by itself. This is the one case in which only the player knows which that is. */
export function Apart() {
  const { apart, laptop, tray } = state.value.link;
  const keep = (step, replaced) => () => ask("tray", { step, after: replaced.seq });
  return apart && html`
    <section class="card ask" aria-label="The party differs">
      <h2>The party was changed both on the laptop and on the tray. Which one goes on?</h2>
      <table class="differences">
        <thead><tr><td /><th scope="col">On the laptop</th><th scope="col">On the tray</th></tr></thead>
        <tbody>${apart.map((each) => html`<tr><th scope="row">${each.what}</th><td>${each.laptop}</td><td>${each.tray}</td></tr>`)}</tbody>
      </table>
      <div class="row">
        <${Button} onClick=${keep("push", tray)}>Keep the laptop's<//>
        <${Button} onClick=${keep("pull", laptop)}>Keep the tray's<//>
        <span class="hint">The history keeps the rolls of both. ${wayBack(laptop, tray)}</span>
      </div>
    </section>`;
}
