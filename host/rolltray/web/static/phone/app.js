// A seated phone: where each panel goes.

import { Button, Select, Toggle } from "../components/controls.js";
import { Dialogs } from "../components/dialog.js";
import { computed, html, signal, useEffect } from "../lib/ui.js";
import { asChoices } from "../lib/words.js";
import { Banner, Notices } from "../play/banners.js";
import { Choices } from "../play/choices.js";
import { setUpAnew } from "../play/draft.js";
import { History } from "../play/history.js";
import { Question, ThrownSides } from "../play/question.js";
import { Setup } from "../play/setup.js";
import { Stage } from "../play/stage.js";
import { online, state } from "../play/store.js";
import { Message } from "./message.js";
import { Missed, OtherToast } from "./missed.js";
import { isStuck } from "./requests.js";
import { whyNot } from "./seat.js";
import { Sheets } from "./sheets.js";
import { Asked, BesideRoll, OwnLastRoll } from "./turn.js";

const TABS = ["Play", "Sheet", "History"];

const tab = signal("Play");
const isReady = computed(() => Boolean(state.value));
const toPlay = () => (tab.value = "Play");

/** What waits for this player on the Play tab, in a sentence, or null. */
const waiting = computed(() => {
  if (!state.value) return null;
  const { calls, dice, seat, table } = state.value;
  if (dice?.question) return "There is a question about your dice.";
  if (table.characters.some(({ open }) => open)) return "You have a choice to make.";
  return calls.some((call) => call.waiting.some((name) => seat.characters.includes(name))) ? "You are asked for a roll." : null;
});

const questionId = computed(() => state.value?.dice?.question?.id);

/** It shows the table's roll too, if there is room for both. */
function showWhatWaits() {
  document.querySelector("main")?.scrollTo(0, 0);
  document.querySelector("#asks > *")?.scrollIntoView({ block: "nearest" });
}

export function App() {
  useEffect(() => void (waiting.value && tab.value === "Play" && showWhatWaits()), [waiting.value, questionId.value, tab.value]);
  if (whyNot.value || !isReady.value) return html`<${Missed} /><${Message} words=${whyNot.value ?? "Looking for the table…"} /><${OtherToast} />`;
  // While a request is stuck nothing more can be asked, or an impatient tap would be a second roll.
  return html`
    <${Header} />
    <main key=${tab.value} inert=${isStuck.value}>
      ${tab.value === "Play" && html`
        <div class="table-roll" tabindex="0" role="group" aria-label="The table"><${Stage} /></div>
        <${OwnLastRoll} />
        <div id="asks"><${Question} /><${ThrownSides} /><${Choices} /><${Asked} /></div>
        <${Setup}><${BesideRoll} /><//>`}
      ${tab.value === "Sheet" && html`<${Sheets} onSetUp=${toPlay} />`}
      ${tab.value === "History" && html`<${History} />`}
    </main>
    <nav aria-label="Screens">
      ${TABS.map((name) => html`<${Toggle} key=${name} pressed=${tab.value === name} onClick=${() => (tab.value = name)}>${name}<//>`)}
    </nav>
    <${Dialogs} /><${OtherToast} /><${Announcer} />`;
}

function Header() {
  const { campaign, seat, table, tray_away: isTrayAway } = state.value;
  const who = table.next.character;
  return html`
    <header>
      <div class="heading">
        <h1 class="clip">
          ${seat.characters.length === 1 ? who : html`
            <${Select} label="Who rolls" options=${asChoices(seat.characters)} value=${who} onPick=${(character) => setUpAnew({ character })} />`}
          ${" "}<small>${campaign}</small>
        </h1>
        <p class="link-state" role="status" data-up=${online.value}>${online.value ? "At the table" : "Reconnecting…"}</p>
      </div>
      ${isStuck.value && html`<${Banner} words="Not sent yet. It will go, once, as soon as the table answers." />`}
      ${isTrayAway && html`<${Banner} words="The tray is unplugged, so nothing can be rolled. You can still set a roll up." />`}
      ${tab.value !== "Play" && waiting.value && html`
        <${Banner} words=${waiting.value}><${Button} kind="primary" onClick=${toPlay}>Go to it<//><//>`}
      ${state.value.throw.paused && html`<${Banner} words=${state.value.throw.paused} />`}
      <${Missed} />
      <${Notices} />
    </header>`;
}

/** For a screen reader. Its key makes a new node for each event, so that two equal rolls are said twice. */
function Announcer() {
  const newest = state.value.history.entries.at(-1);
  return html`<div class="unseen" role="log"><p key=${newest?.cursor}>${newest?.speech}</p></div>`;
}
