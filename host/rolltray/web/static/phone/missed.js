// Word of a roll that was promised to go and did not. The phone may be in a pocket by then, so this
// stays through a reload and a change of campaign, until it is dismissed or the next roll is made.

import { Button } from "../components/controls.js";
import { notice, Toast } from "../components/notice.js";
import { html, signal } from "../lib/ui.js";
import { Banner } from "../play/banners.js";
import { keepMissed, lastMissed } from "./kept.js";

const NOT_ROLLS = ["choose", "edit", "rest", "sleep", "undo"];

const missed = signal(lastMissed());

/** @param {string | null} words */
export function tellMissed(words) {
  missed.value = words;
  keepMissed(words);
}

/**
 * Only a refusal with a code is sure: the table gives one after it has looked for an earlier try.
 * @type {(path: string, body: string | Blob, refusal: {error: string, code?: string}) => string}
 */
export function missedWords(path, body, { error, code }) {
  const type = path === "command" && JSON.parse(String(body)).command.type;
  const isRoll = type ? !NOT_ROLLS.includes(type) : /^(photo|preview|camera)/.test(path);
  const isSure = path === "preview" || (code && !/^(photo|camera)/.test(path));
  const what = `${isRoll ? "Your roll" : "Your last change"} ${isSure ? "was not made" : "may not have been made"}`;
  return code === "campaign" ? `${what}, since the host had opened another campaign.` : `${what}. ${error}`;
}

export function Missed() {
  return missed.value && html`<${Banner} urgent words=${missed.value}><${Button} onClick=${() => tellMissed(null)}>Dismiss<//><//>`;
}

/** The toast would lie over the banner that says the same. */
export const OtherToast = () => (missed.value && notice.value?.text === missed.value ? null : html`<${Toast} />`);
