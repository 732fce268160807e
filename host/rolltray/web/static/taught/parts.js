// What the screens about taught dice share: their requests, a die's picture, and choosing its owner.

import { Select, TextBox } from "../components/controls.js";
import { notify } from "../components/notice.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { inTurn, server, state } from "../play/store.js";

export const SHAPES = ["d4", "d6", "d8", "d10", "d100", "d12", "d20", "dF"];
const SHAPE_WORDS = { d100: "tens die", dF: "Fate die" };
const A_SIDE = "a side";

/** @param {string} shape */
export const shapeWords = (shape) => SHAPE_WORDS[shape] ?? shape;

/** The reply, or null once the player has been told why there is none. @type {(path: string, body: Json | Blob) => Promise<Json | null>} */
export async function post(path, body) {
  const reply = await inTurn(() => server.post(path, body instanceof Blob ? body : JSON.stringify(body)));
  if (reply.error) notify(reply.error);
  return reply.error ? null : reply;
}

/** A JPEG that came as text. On a canvas, the next takes its place with no flicker. @param {{picture: string, label: string}} props */
export function Snapshot({ picture, label }) {
  const canvas = useRef(null);
  useEffect(() => {
    let isWanted = true;
    const bytes = Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0));
    createImageBitmap(new Blob([bytes], { type: "image/jpeg" })).then((image) => {
      if (isWanted) canvas.current?.getContext("2d").drawImage(image, 0, 0, 160, 160);
      image.close();
    });
    return () => void (isWanted = false);
  }, [picture]);
  return html`<canvas ref=${canvas} class="snapshot" width="160" height="160" role="img" aria-label=${label} />`;
}

/** On a phone, its own character. @returns {Json} */
export const usualOwner = () => (state.peek().seat ? { character: state.peek().table.next.character } : {});

/**
 * An owner has a `character` and perhaps a `pool`, or a `side`, or nothing. `shared` stands for several.
 * @param {{label: string, owner: Json, shared?: string, onPick: (owner: Json) => unknown}} props
 */
export function OwnerChoice({ label, owner, shared, onPick }) {
  const [isNaming, setNaming] = useState(false);
  const { seat, table } = state.value;
  const sheets = table.characters.filter(({ name }) => !seat || seat.characters.includes(name));
  const keyOf = (/** @type {Json} */ { character, pool }) => JSON.stringify([character ?? null, pool ?? null]);
  const option = (character, pool) => [keyOf({ character, pool }), pool ? `${character}'s ${pool}` : character];
  const options = [
    ...(shared ? [[null, shared]] : []),
    ...(seat ? [] : [[keyOf({}), "Nobody"]]),
    ...sheets.flatMap(({ name, pools }) => [option(name), ...(table.uses_pools ? pools.map((pool) => option(name, pool.name)) : [])]),
    ...(seat ? [] : [[A_SIDE, "A side or an NPC…"]]),
  ];
  const isASide = isNaming || (!shared && "side" in owner);
  function pick(key) {
    setNaming(key === A_SIDE);
    if (!key || key === A_SIDE) return null;
    const [character, pool] = JSON.parse(key);
    return onPick({ character, pool });
  }
  const name = (side) => side.trim() && side !== owner.side && onPick({ side });
  return html`
    <div class="row">
      <${Select} label=${label} options=${options} value=${isASide ? A_SIDE : shared ? null : keyOf(owner)} onPick=${pick} />
      ${isASide && html`
        <${TextBox} label="${label}: the side's name" placeholder="Goblin…" value=${owner.side} required
          onCommit=${name} onEnter=${(event) => name(event.currentTarget.value)} />`}
    </div>`;
}

/** While a screen about taught dice is open, a dropped photo goes to it, and is not rolled. @param {(files: File[]) => unknown} [onFiles] */
export function useDrops(onFiles = () => notify("To teach from that photo, first name the die and press Start.")) {
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useEffect(() => {
    function onDrop(event) {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      latest.current([...event.dataTransfer.files]);
    }
    addEventListener("drop", onDrop, { capture: true });
    return () => removeEventListener("drop", onDrop, { capture: true });
  }, []);
}
