// The camera's live picture, and dragging the tray's area on it.

import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { UnlessPrivate } from "../play/private-dice.js";
import { ask, camera, online, server } from "../play/store.js";

const FRAME_MS = 100;
const WHOLE = [0, 0, 1, 1];

/** @type {(step: string, fields?: Json) => Promise<boolean>} */
export const tellCamera = (step, fields) => ask("camera", { step, ...fields });

/** It fetches its next frame once it has drawn the last. @param {Json & {size?: number[], query?: string}} props */
function Frames({ size, query = "", children, ...rest }) {
  const [width, height] = size ?? [16, 9];
  const canvas = useRef(null);
  useEffect(() => {
    let isWaiting = false;
    const timer = setInterval(async () => {
      if (isWaiting || document.hidden || !online.peek()) return;
      isWaiting = true;
      await paint(canvas.current, server.url(`camera/preview${query}`));
      isWaiting = false;
    }, FRAME_MS);
    return () => clearInterval(timer);
  }, [query]);
  return html`
    <div class="preview" ...${rest}>
      <canvas ref=${canvas} width=${width} height=${height} role="img" aria-label="What the camera sees" />
      <svg viewBox="0 0 ${width} ${height}" aria-hidden="true" font-size=${width / 18}>${children}</svg>
    </div>`;
}

/** @type {(canvas: HTMLCanvasElement, url: string) => Promise<void>} */
async function paint(canvas, url) {
  try {
    const frame = await createImageBitmap(await (await fetch(url)).blob());
    canvas.getContext("2d").drawImage(frame, 0, 0, canvas.width, canvas.height);
    frame.close();
  } catch {
    // No frame yet, or the server has gone: the last one stays, and the status says why.
  }
}

export function Picture() {
  const { size, dice } = camera.value;
  const outline = ({ box: [x0, y0, x1, y1], face, value, sure }) => html`
    <g class="outline" data-sure=${sure}>
      <rect x=${x0} y=${y0} width=${x1 - x0} height=${y1 - y0} rx="6" />
      <text x=${(x0 + x1) / 2} y=${y0} dy="-0.2em">${face ?? value ?? "other"}${sure ? "" : "?"}</text>
    </g>`;
  return html`<${Frames} size=${size}>${dice.map(outline)}<//>`;
}

export function TrayArea() {
  const [area, setArea] = useState(camera.peek().area ?? WHOLE);
  const corner = useRef(null);
  const [width, height] = camera.value.whole_size ?? [16, 9];
  function at({ currentTarget, clientX, clientY }) {
    const box = currentTarget.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height].map((share) => Math.min(1, Math.max(0, share)));
  }
  function onPointerDown(event) {
    corner.current = at(event);
    event.currentTarget.setPointerCapture(event.pointerId);
  }
  function onPointerMove(event) {
    const there = corner.current && at(event);
    if (there) setArea([Math.min, Math.max].flatMap((end) => [0, 1].map((axis) => end(corner.current[axis], there[axis]))));
  }
  const edge = (label, index) => html`
    <label class="check">${label}
      <input type="number" min="0" max="100" value=${Math.round(100 * area[index])} onInput=${(event) => setArea(area.with(index, event.target.value / 100))} />
    </label>`;
  const [left, top, right, bottom] = area;
  const outside = `M0 0H${width}V${height}H0Z M${left * width} ${top * height}H${right * width}V${bottom * height}H${left * width}Z`;
  return html`
    <${Dialog} wide title="The tray's area" submit="Keep this area" onSubmit=${() => tellCamera("area", { area })}>
      <p>Drag a box around the tray. Nothing outside it is read or saved.</p>
      <${UnlessPrivate} whole>
        <${Frames} size=${[width, height]} query="?whole" onPointerDown=${onPointerDown} onPointerMove=${onPointerMove} onPointerUp=${() => (corner.current = null)}>
          <path class="outside" d=${outside} />
        <//>
      <//>
      <div class="row">${["Left %", "Top %", "Right %", "Bottom %"].map(edge)}<${Button} onClick=${() => setArea(WHOLE)}>Whole picture<//></div>
    <//>`;
}
