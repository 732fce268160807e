// The table page: starts the host's panels, its keys and its link to the server.

import { App } from "./host/app.js";
import { takeKeys } from "./host/keys.js";
import { listen } from "./lib/live.js";
import { guardPresses } from "./lib/presses.js";
import { html, render } from "./lib/ui.js";
import { sendPhotos } from "./play/photos.js";
import { hear, setOnline, state } from "./play/store.js";

guardPresses();
takeKeys();
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if (state.value) sendPhotos(event.dataTransfer.files);
});

render(html`<${App} />`, document.getElementById("app"));
listen("/live", hear, setOnline);
