// One passing message, such as a refusal. An open dialog shows it, and otherwise the toast does.

import { html, signal } from "../lib/ui.js";

const READ_MS = 1500; // the least that a message is shown for
const [SHORT_MS, LONG_MS] = [2000, 10_000];
const LETTER_MS = 60; // a long message stays until it can have been read

/** @type {import("../vendor/signals.js").Signal<{text: string, tone: string, at: number} | null>} */
export const notice = signal(null);
let timer;

/** `mustBeRead` gives good news the time that a refusal has. @type {(text: string, tone?: "good" | "bad", mustBeRead?: boolean) => void} */
export function notify(text, tone = "bad", mustBeRead = tone === "bad") {
  notice.value = { text, tone, at: performance.now() };
  clearAfter(document.querySelector("dialog[open]") && mustBeRead ? Infinity : Math.max(mustBeRead ? LONG_MS : SHORT_MS, LETTER_MS * text.length));
}

/** Its cause may have gone, so it goes too, as soon as there has been time to read it. */
export function retireNotice() {
  if (notice.peek()) clearAfter(notice.peek().at + READ_MS - performance.now());
}

export function clearNotice() {
  notice.value = null;
}

/** @param {number} ms */
function clearAfter(ms) {
  clearTimeout(timer);
  if (ms < Infinity) timer = setTimeout(clearNotice, ms);
}

/** A browser would break a line after the dashes of an option such as `--anew`. @param {string} [text] */
export function withWholeOptions(text) {
  return text?.split(/(--[a-z-]+)/).map((part, place) => (place % 2 ? html`<span class="unbroken">${part}</span>` : part));
}

export function Toast() {
  return html`<div id="toast" role="alert" data-tone=${notice.value?.tone}>${withWholeOptions(notice.value?.text)}</div>`;
}
