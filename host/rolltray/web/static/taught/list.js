// The taught dice: each one's picture, owner, untaught faces and fairness.

import { FacesChart } from "../components/chart.js";
import { Button, More, TextBox } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { Die } from "../components/dice.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { get, online, state } from "../play/store.js";
import { OwnerChoice, post, shapeWords, Snapshot, useDrops } from "./parts.js";
import { Teach } from "./teach.js";

const toList = () => openDialog(TaughtDice);
const teach = (props) => openDialog(Teach, { ...props, onDone: toList });

/** @param {Json} props */
export const TaughtDiceButton = (props) => html`<${Button} onClick=${toList} ...${props}>Taught dice<//>`;

function TaughtDice() {
  const [report, setReport] = useState(null);
  const { seat, history } = state.value;
  useEffect(() => void get("dice").then((found) => found && setReport(found)), [online.value, history.entries.at(-1)?.cursor]);
  useDrops();
  async function change(step) {
    const changed = await post("dice", step);
    if (changed) setReport(changed);
  }
  return html`
    <${Dialog} wide title="Taught dice">
      <div class="heading">
        <p class="hint">A die that is taught is read more surely, and throwing it says who is rolling.</p>
        <${Button} kind="primary" onClick=${() => teach({})}>Teach a die<//>
      </div>
      ${!report && html`<p role="status">Looking…</p>`}
      ${report?.dice.length === 0 && html`<p>${seat ? "You have taught no dice yet." : "No die has been taught yet."}</p>`}
      <ul class="taught">${report?.dice.map((die) => html`<${TaughtDie} key=${die.id} die=${die} change=${change} />`)}</ul>
      ${report?.unnamed > 0 && html`
        <div class="row">
          <p class="hint">Your answers and corrections have also taught ${counted(report.unnamed, "picture")} of dice that have no name.</p>
          <${Forget} what="those pictures" onForget=${() => change({ step: "forget", die: null })} />
        </div>`}
    <//>`;
}

/** @param {{die: Json, change: (step: Json) => Promise<void>}} props */
function TaughtDie({ die: { id, name, picture, owner, owners, shapes }, change }) {
  const rename = (typed) => typed !== name && change({ step: "rename", die: id, name: typed });
  const isFate = shapes[0].shape === "dF";
  const sides = isFate ? 6 : Number(shapes[0].shape.slice(1));
  return html`
    <li aria-label=${name}>
      <div class="about">
        ${picture ? html`<${Snapshot} picture=${picture} label=${name} />` : html`<${Die} sides=${sides} face=${sides} fate=${isFate ? 1 : null} />`}
        <div class="stack">
          <${TextBox} label="The name of ${name}" value=${name} onCommit=${rename} onEnter=${(event) => event.currentTarget.blur()} />
          <${OwnerChoice} label="The owner of ${name}" owner=${owners[0] ?? {}} shared=${owners.length > 1 ? owner : null}
            onPick=${(to) => change({ step: "give", die: id, owner: to })} />
        </div>
      </div>
      ${shapes.map(({ shape, untaught, fairness }) => html`
        <div class="heading">
          <p><b>${shapeWords(shape)}</b> <span class="hint">${untaught.length ? `Untaught: ${untaught.join(", ")}` : "Every face is taught."}</span></p>
          <${Button} kind="link" label="Teach more of ${name}: ${shapeWords(shape)}" onClick=${() => teach({ name, shape })}>Teach more<//>
        </div>
        ${fairness
          ? html`<${More} summary="Fairness: thrown ${counted(fairness.dice, "time")}${fairness.verdict === "uneven" ? ", and uneven" : ""}">
              <${FacesChart} title=${shapeWords(shape)} ...${fairness} /><//>`
          : html`<p class="hint">Fairness: not thrown yet.</p>`}`)}
      <div class="row last">
        ${!isFate && html`<${Button} kind="link" label="+ Matching die for ${name}" onClick=${() => teach({ name })}>+ Matching die<//>`}
        <${Forget} what=${name} onForget=${() => change({ step: "forget", die: id })} />
      </div>
    </li>`;
}

/** It cannot be undone, so it asks first. @param {{what: string, onForget: () => unknown}} props */
function Forget({ what, onForget }) {
  const [isAsking, setAsking] = useState(false);
  return html`
    <span class="row">
      ${isAsking && html`<${Button} key="sure" kind="danger" label="Forget for good: ${what}" onClick=${onForget}>Forget for good<//>`}
      <${Button} key="ask" kind="link" label="${isAsking ? "Keep" : "Forget"} ${what}" onClick=${() => setAsking(!isAsking)}>${isAsking ? "Keep" : "Forget"}<//>
    </span>`;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
