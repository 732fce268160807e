// A player's phone. Its link has the table's invitation or a seat's own token, after the #.

import { guardPresses } from "../lib/presses.js";
import { html, render } from "../lib/ui.js";
import { App } from "./app.js";
import { Join } from "./join.js";
import { seatIn } from "./kept.js";
import { Message } from "./message.js";
import { sit } from "./seat.js";

const link = new URLSearchParams(location.hash.slice(1));
const show = (screen) => render(screen, document.getElementById("app"));

/** The address becomes the seat's own link, so that a reload or a bookmark comes back to it. @param {string} token */
function play(token) {
  history.replaceState(null, "", `#seat=${token}`);
  show(html`<${App} />`);
  sit(token);
}

guardPresses();
addEventListener("hashchange", () => location.reload()); // another code was scanned into this tab

if (link.get("invitation")) show(html`<${Join} invitation=${link.get("invitation")} onSeat=${play} />`);
else if (link.get("seat") || seatIn()) play(link.get("seat") || seatIn());
else show(html`<${Message} words="To join, scan the code on the host's screen. It is under Phones." />`);
