// The camera: choosing it, the live picture with each die outlined, and setting it up.

import { Button, Select, TextField } from "../components/controls.js";
import { closeDialog, Dialog, openDialog } from "../components/dialog.js";
import { notify } from "../components/notice.js";
import { sheetOf } from "../games/form.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { asChoices, newId } from "../lib/words.js";
import { UnlessPrivate } from "../play/private-dice.js";
import { ask, camera, get, server, state } from "../play/store.js";
import { Picture, tellCamera, TrayArea } from "./preview.js";

export function Camera() {
  return camera.value && html`<section id="camera" class="card" aria-label="The camera"><${camera.value.status === "off" ? Idle : Watching} /></section>`;
}

function Idle() {
  const { source, message, demo } = camera.value;
  return html`
    <h2>Camera</h2>
    <p class="hint">${message || "Throw real dice under a webcam or a phone, and the verdict appears."}</p>
    ${source && !demo && html`
      <div class="heading">
        <${Button} onClick=${() => tellCamera("start", { choice: "" })}><span class="clip">Watch ${source.name}</span><//>
        <${Button} kind="link" label="Forget this camera" onClick=${() => tellCamera("stop", { forget: true })}>Forget<//>
      </div>`}
    <div class="row small">
      <${Button} onClick=${() => openDialog(ChooseCamera)}>Choose a camera<//>
      <${Button} onClick=${() => tellCamera("start", { choice: "demo" })}>Play the demo clip<//>
    </div>`;
}

function Watching() {
  const { source, status, message, demo, waiting, advice, rotation } = camera.value;
  const isLive = status === "live";
  const hasPools = state.value.table.uses_pools && sheetOf(state.value.table, state.value.table.next.character).pools.length > 0;
  return html`
    <div class="heading"><h2 class="names" title=${source.name}>${source.name}</h2><${Button} onClick=${() => tellCamera("stop")}>Stop<//></div>
    ${isLive && (demo ? html`<${Picture} />` : html`<${UnlessPrivate}><${Picture} /><//>`)}
    ${!demo && html`
      <p class="watching">${isLive && !message ? `Waiting for ${waiting ?? "dice"}.` : message || "Opening…"}</p>
      ${advice.filter(({ fine }) => !fine).map((each) => html`<p class="fact">${each.text} ${each.advice}</p>`)}
      ${advice.some(({ topic }) => topic === "reading") && advice.every(({ fine }) => fine) && html`<p class="hint">The set-up looks good.</p>`}
      <div class="row small">
        <${Button} onClick=${() => openDialog(ChooseCamera)}>Change<//>
        <${Button} onClick=${() => tellCamera("rotate", { degrees: (rotation + 90) % 360 })}>Turn<//>
        <${Button} disabled=${!isLive} onClick=${() => openDialog(TrayArea)}>Tray area<//>
        ${hasPools && html`<${Button} disabled=${!isLive} onClick=${() => openDialog(PoolColour)}>Pool colour<//>`}
      </div>`}`;
}

function ChooseCamera() {
  const [cameras, setCameras] = useState(null);
  const [url, setUrl] = useState("");
  useEffect(() => void get("camera/list").then((reply) => setCameras(reply?.cameras ?? [])), []);
  const watch = async (choice) => (await tellCamera("start", { choice })) && closeDialog();
  return html`
    <${Dialog} title="Choose a camera" submit="Watch the stream" onSubmit=${() => watch(url)}>
      ${cameras?.length
        ? html`<div class="row">${cameras.map(({ name, choice }) => html`<${Button} onClick=${() => watch(choice)}>${name}<//>`)}</div>`
        : html`<p>${cameras ? "No webcam is plugged in." : "Looking…"}</p>`}
      <${TextField} label="A phone's stream URL" value=${url} onText=${setUrl} placeholder="As the phone's camera app shows it" required />
    <//>`;
}

/** While this is open, dice under the camera are looked at and not rolled. */
function PoolColour() {
  const { table } = state.peek();
  const [{ name, pools }] = useState(sheetOf(table, table.next.character));
  const [pool, setPool] = useState(table.next.pool ?? pools[0].name);
  const { colour, rolling } = camera.value;
  useEffect(() => {
    const tab = newId();
    const resume = () => navigator.sendBeacon(server.url("camera"), JSON.stringify({ step: "rolling", on: true, tab }));
    tellCamera("rolling", { on: false, tab });
    addEventListener("pagehide", resume);
    return () => {
      removeEventListener("pagehide", resume);
      tellCamera("rolling", { on: true, tab });
    };
  }, []);
  // The pause lapses, or another tab ends it. Dice under the camera would then be rolled.
  const [wasPaused, setPaused] = useState(false);
  useEffect(() => (rolling ? void (wasPaused && closeDialog()) : setPaused(true)), [rolling]);
  const submit = () => (colour ? ask("pool-dice", { character: name, pool }) : notify("No dice are in view."));
  return html`
    <${Dialog} title="A colour for ${name}'s pool" submit="Use this colour" onSubmit=${submit}>
      <${Select} label="Pool" options=${asChoices(pools.map((each) => each.name))} value=${pool} onPick=${setPool} />
      <${UnlessPrivate}><${Picture} /><//>
      <p>${colour ? `These dice look ${colour}. Rolltray will also learn them by sight.` : "Put that pool's dice, and no others, under the camera."}</p>
    <//>`;
}
