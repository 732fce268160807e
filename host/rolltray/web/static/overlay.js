// The stream overlay: the last roll that is not private, and with ?pools the party's dice.

import { Calls } from "./components/calls.js";
import { Pile } from "./components/dice.js";
import { Roll } from "./components/roll.js";
import { listen } from "./lib/live.js";
import { html, render, useState } from "./lib/ui.js";

const withPools = new URLSearchParams(location.search).has("pools");

/** @param {{stage: Entry | null, characters: Sheet[], calls: Call[]}} props */
function Overlay({ stage, characters, calls }) {
  const [loadedAt] = useState(stage?.cursor ?? 0);
  const sheet = ({ name, pools }) => html`<li><b>${name}</b>${pools.map((pool) => html`<span class="pool">${pool.name}<${Pile} pool=${pool} /></span>`)}</li>`;
  return html`
    <${Calls} calls=${calls} />
    ${stage && html`<${Roll} stage=${stage} fresh=${stage.cursor > loadedAt} />`}
    ${withPools && html`<ul class="party">${characters.map(sheet)}</ul>`}`;
}

listen("/overlay/live", ({ state }) => render(html`<${Overlay} ...${state} />`, document.getElementById("overlay")));
