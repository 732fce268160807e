// A view with no controls, for a television: the stakes, the last public roll, and those before it.

import { Calls } from "../components/calls.js";
import { HistoryList } from "../components/history.js";
import { Roll } from "../components/roll.js";
import { html, render, signal, useState } from "../lib/ui.js";
import { keepListening } from "../phone/socket.js";

const code = new URLSearchParams(location.hash.slice(1)).get("television"); // the host's own address needs none
const state = signal(null);
const online = signal(true);

function Television() {
  if (!state.value?.history) return html`<main class="waiting"><h1 role="status">${state.value?.closed ?? "Looking for the table…"}</h1></main>`;
  return html`<${Table} ...${state.value} />`;
}

/** @param {{campaign: string, stage: Entry | null, history: Entries, calls: Call[]}} props */
function Table({ campaign, stage, history, calls }) {
  const [loadedAt] = useState(history.entries.at(-1)?.cursor ?? 0);
  const earlier = history.entries.filter((entry) => entry.game && !entry.undone && !entry.replaced && entry.cursor !== stage?.cursor);
  return html`
    <main>
      <div id="stage" data-tone=${stage?.results.length === 1 ? stage.results[0].tone : null}>
        ${calls.length > 0 && html`<div class="calls" style=${{ "--calls": calls.length }}><${Calls} calls=${calls} /></div>`}
        ${stage ? html`<${Roll} stage=${stage} fresh=${stage.latest > loadedAt} />` : !calls.length && html`<h2 class="welcome">Ready when you are</h2>`}
      </div>
      <div class="record">
        <h1>${campaign}</h1>
        ${!online.value && html`<p class="warning" role="status">Reconnecting…</p>`}
        <${HistoryList} entries=${earlier} />
      </div>
    </main>`;
}

addEventListener("hashchange", () => location.reload());
render(html`<${Television} />`, document.getElementById("app"));
keepListening("/tv/live", code, (news) => (state.value = news.state), (isUp) => (online.value = isUp));
