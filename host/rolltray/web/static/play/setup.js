// The next roll: which game, and where its faces come from.

import { Button, Checkbox, TextBox, Toggle } from "../components/controls.js";
import { Keypad } from "../components/keypad.js";
import { game, GameForm, GameTabs } from "../games/index.js";
import { html } from "../lib/ui.js";
import { draft, setPrivate, switchGame } from "./draft.js";
import { touch } from "./entering.js";
import { sendPhotos } from "./photos.js";
import { lacksDice } from "./question.js";
import { mustChoose, nextDie, roll, rollGivenFaces, setFaces, tap, typedFaces } from "./rolling.js";
import { camera, state } from "./store.js";

/** `children` go beside the ways to give real dice. @param {{children?: Children}} props */
export function Setup({ children }) {
  return html`
    <section id="setup" class="card" aria-label="The next roll" onInputCapture=${touch} onClickCapture=${touch}>
      <${GameTabs} draft=${draft.value} onPick=${switchGame} />
      <${GameForm} draft=${draft.value} />
      <div class="go"><${RollButton} /><${RealDice} />${children}</div>
    </section>`;
}

function RollButton() {
  const { fields, plan, typed } = draft.value;
  const { keeper, link, tray_away: isTrayAway } = state.value;
  const hasFaces = Boolean(typedFaces.value.trim());
  const hindrance = ((isTrayAway || (keeper === "tray" && link?.state === "away")) && "The tray is unplugged") ||
    (typed?.refusal ? "Finish the notation first" : !plan.count && game(fields.game).hint);
  const [label, words, kind] = (camera.value?.question && [lacksDice(camera.value.question) ? "Throw the rest" : "Answer first", "Thrown dice are waiting", "quiet"]) ||
    (mustChoose(state.value) && ["Go to the choice", `${fields.character} must choose first`, "quiet"]) ||
    [hasFaces ? "Use these dice" : "Roll", hindrance || plan.words, "primary"];
  return html`
    <${Button} id="roll" kind=${kind} aria-keyshortcuts="r" disabled=${kind === "primary" && Boolean(hindrance) && !hasFaces} onClick=${roll}>
      ${label}<small>${words}</small>
    <//>`;
}

function RealDice() {
  const { private: isPrivate, pinned, plan, seat, phones } = state.value;
  const hasPhones = Boolean(phones?.url || phones?.seats.length);
  function onFiles(event) {
    sendPhotos([...event.target.files]);
    event.target.value = "";
  }
  return html`
    <div class="real">
      <${Keypad} draft=${draft.value} given=${typedFaces.value.match(/\d+|(?<!\d)[-+]/g)?.length ?? 0} next=${nextDie.value} onFace=${tap} />
      <div class="entry">
        <${TextBox} live id="faces" label="Real dice" value=${typedFaces.value} placeholder="Real dice: tap or type" onText=${setFaces} onEnter=${rollGivenFaces} />
        <label class="quiet">Photo<input class="unseen" type="file" accept="image/*" capture=${seat && "environment"} multiple=${!seat} onChange=${onFiles} /></label>
        <${Checkbox} label="Private" checked=${isPrivate} onChange=${setPrivate} />
        ${isPrivate && html`
          <${Toggle} pressed=${pinned} title="Keep every roll ${seat ? "from this phone" : "from this laptop and the tray"} private until this is turned off" onClick=${() => setPrivate(pinned || "pinned")}>
            ${pinned ? "Pinned" : "Pin"}
          <//>`}
      </div>
      ${isPrivate && hasPhones && html`<p class="hint">${pinned ? "Pinned for" : "This covers"} the laptop and the tray only. Players' phones still roll in the open.</p>`}
      ${plan.unreadable && html`<p class="hint">${plan.unreadable}</p>`}
    </div>`;
}
