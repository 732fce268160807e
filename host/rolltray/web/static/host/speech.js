// Says each new event: to screen readers always, and aloud while Speak is on.

import { computed, html, signal, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { state } from "../play/store.js";

export const speaks = signal(localStorage.getItem("speak") === "on");

// A browser refuses to speak until its page has been clicked or typed in since it loaded.
const isAllowed = signal(false);
for (const type of ["click", "keyup"]) addEventListener(type, () => (isAllowed.value = true));
export const isMuted = computed(() => speaks.value && !isAllowed.value);

export function toggleSpeech() {
  speaks.value = !speaks.value;
  localStorage.setItem("speak", speaks.value ? "on" : "off");
}

export function Announcer() {
  const { campaign, history } = state.value;
  const newest = history.entries.at(-1);
  const heard = useRef({ campaign, cursor: newest?.cursor ?? 0 });
  const [said, setSaid] = useState(null);
  useLayoutEffect(() => {
    const isNews = campaign === heard.current.campaign && newest?.cursor > heard.current.cursor;
    heard.current = { campaign, cursor: newest?.cursor ?? 0 };
    if (!isNews) return;
    setSaid(newest);
    if (!speaks.value) return;
    speechSynthesis.cancel();
    speechSynthesis.speak(new SpeechSynthesisUtterance(newest.speech));
  }, [campaign, newest?.cursor]);
  // A new node each time, so that a screen reader says two equal rolls twice.
  return html`<div id="spoken" class="unseen" aria-live="polite">${said && html`<p key=${said.cursor}>${said.speech}</p>`}</div>`;
}
