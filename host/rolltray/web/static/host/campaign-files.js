// Carrying a campaign to another laptop in one file.

import { closeDialog } from "../components/dialog.js";
import { notify } from "../components/notice.js";
import { html } from "../lib/ui.js";
import { hear, server, state } from "../play/store.js";

/** @param {{name: string}} props */
export function ExportLink({ name }) {
  const url = server.url(`campaign/file?name=${encodeURIComponent(name)}`);
  return html`<a class="quiet" aria-label="Export ${name}" href=${url} download="">Export</a>`;
}

/** @param {Event & {currentTarget: HTMLInputElement}} event */
async function importFile({ currentTarget: input }) {
  const [file] = input.files;
  input.value = ""; // so that the same file can be picked again
  if (!file) return;
  const left = state.value.campaign;
  notify(`Importing ${file.name}…`, "good");
  const reply = await server.post(`campaign/import?name=${encodeURIComponent(file.name)}`, file);
  if (reply.error) return notify(reply.error);
  const isClosing = reply.state.campaign !== left;
  if (isClosing) closeDialog(); // now, since closing it clears any message
  hear(reply);
  notify(reply.words, "good", !isClosing);
}

export function Import() {
  return html`
    <h3>Another laptop</h3>
    <p class="hint">An exported file holds the whole campaign, with its private rolls. An import replaces nothing that was played here.</p>
    <div class="row"><label class="quiet">Import a campaign<input class="unseen" type="file" accept=".rolltray" onChange=${importFile} /></label></div>`;
}
