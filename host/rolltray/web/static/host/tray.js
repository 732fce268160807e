// The tray: its link, copying the party, and the virtual tray's LEDs and buttons.

import { Button } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { html, useRef, useState } from "../lib/ui.js";
import { ask, state, virtual } from "../play/store.js";

const BUTTONS = ["ROLL", "MODE", "LEFT", "RIGHT", "OK", "BACK"]; // as on the console
const DOUBLE_CLICK_MS = 400;
const MOVES = {
  push: ["Copy the laptop's party to the tray", "laptop", "tray"],
  pull: ["Copy the tray's party to the laptop", "tray", "laptop"],
};

/** @param {Json[]} sides */
export const wayBack = (...sides) => (sides.some(({ choosing }) => choosing.length)
  ? "A choice is open, so this cannot be undone." : "Undo brings the replaced party back.");

export function Tray() {
  const [{ link }, tray] = [state.value, virtual.value];
  const isLive = link.state === "live" && !link.trouble;
  const power = (label, step) => html`<${Button} key=${step} onClick=${() => ask("virtual", { step })}>${label}<//>`;
  const move = (label, step) => html`<${Button} onClick=${() => openDialog(Move, { step })}>${label}<//>`;
  return html`
    <section id="tray" class="card" aria-label="The tray">
      <h2>${tray ? "Virtual tray" : "Tray"}</h2>
      ${tray ? html`
        <${Leds} rows=${tray.rows} light=${tray.light} />
        <div class="keys" role="group" aria-label="The tray's buttons">${BUTTONS.map((name) => html`<${Key} name=${name} />`)}</div>
        <p class="hint">Hold a button as you would a real one, or Shift-click it for its long press.</p>`
      : html`<p class="hint">${isLive ? `Connected on ${link.port}.` : link.said}</p>`}
      <div class="row">
        ${!tray && !link.state && power("Try the virtual tray", "plug")}
        ${tray && [tray.plugged ? power("Unplug", "unplug") : power("Plug in", "plug"), power("Put away", "away")]}
        ${isLive && link.tray && [move("Push party", "push"), move("Pull party", "pull")]}
      </div>
    </section>`;
}

/** @param {{step: "push" | "pull"}} props */
function Move({ step }) {
  const [title, from, to] = MOVES[step];
  const [{ [from]: source, [to]: target }] = useState(state.peek().link); // what is shown is what is agreed to
  const list = (heading, { party }) => html`<h3>${heading}</h3><ul>${party.map((line) => html`<li>${line}</li>`)}</ul>`;
  return html`
    <${Dialog} title=${title} submit="Copy the party" onSubmit=${() => ask("tray", { step, after: target.seq })}>
      ${target.played && html`<p class="warning">Warning: the ${to} has been played since the two last agreed.</p>`}
      ${list(`On the ${to} now, to be replaced`, target)}
      ${list(`From the ${from}`, source)}
      ${target.choosing.length > 0 && html`<p class="warning">The choice that is open on the ${to} for ${target.choosing.join(" and ")} will be dropped.</p>`}
      <p class="hint">${wayBack(source, target)}</p>
    <//>`;
}

/** @param {{rows?: string[], light?: number[][]}} props */
function Leds({ rows = [], light = [] }) {
  const dots = (lit) => rows.flatMap((line, y) => [...line].map((led, x) => ((led === "#") === lit ? `M${x + 0.5} ${y + 0.5}h0` : ""))).join("");
  const brightest = (colour) => `rgb(${colour.map((part) => (part * 255) / Math.max(1, ...colour))})`;
  return html`
    <svg class="leds" viewBox="-0.5 -0.5 33 10.5" role="img" aria-label="The tray's LEDs">
      <path class="dark" d=${dots(false)} /><path class="lit" d=${dots(true)} />
      ${light.map((colour, index) => html`<circle cx=${9 + 2 * index} cy="9" r="0.4" fill=${brightest(colour)} />`)}
    </svg>`;
}

/** It only goes down and up: the firmware makes the long press and the repeats. @param {{name: string}} props */
function Key({ name }) {
  const isDown = useRef(false);
  function move(down) {
    if (down !== isDown.current) ask("virtual", { button: name, down });
    isDown.current = down;
  }
  const pressedAt = useRef(-Infinity);
  function press({ shiftKey, timeStamp }) {
    // The server drops a double click too, but by when it arrives, which a busy moment can stretch.
    if (name === "ROLL" && timeStamp - pressedAt.current < DOUBLE_CLICK_MS) return;
    pressedAt.current = timeStamp;
    if (shiftKey) ask("virtual", { button: name, hold: true });
    else move(true);
  }
  const letGo = () => move(false);
  function onKeyDown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) press(event);
  }
  function onKeyUp(event) {
    event.preventDefault(); // or a space would be a click as well
    letGo();
  }
  // A screen reader clicks with no pointer and no key.
  const onClick = (event) => event.detail === 0 && ask("virtual", { button: name });
  return html`
    <button type="button" class="key" onPointerDown=${(event) => event.button === 0 && press(event)} onPointerUp=${letGo} onPointerLeave=${letGo}
      onPointerCancel=${letGo} onBlur=${letGo} onKeyDown=${onKeyDown} onKeyUp=${onKeyUp} onClick=${onClick}>${name}</button>`;
}
