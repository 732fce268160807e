// Real dice that have not become a roll: a best guess to confirm or change, or sides that wait for the rest.

import { Button, Select, TextBox, Toggle } from "../components/controls.js";
import { Die } from "../components/dice.js";
import { everyone, sheetOf } from "../games/form.js";
import { game, poolRoll } from "../games/index.js";
import { html, useState } from "../lib/ui.js";
import { asChoices, numbersIn, range } from "../lib/words.js";
import { isCovered, Look } from "./cover.js";
import { setUpAnew } from "./draft.js";
import { ask, camera, server, state } from "./store.js";

/** Gives the focus to whatever answers the first open question or choice. */
export function goToQuestion() {
  const first = /** @type {HTMLElement} */ (document.querySelector(".ask[data-first], .ask [data-first]"));
  first?.closest(".ask").scrollIntoView({ block: "nearest" });
  first?.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
}

export function Question() {
  const asked = camera.value?.question;
  return asked && html`<${QuestionCard} key=${asked.id} asked=${asked} />`;
}

/** @param {{asked: Json}} props */
function QuestionCard({ asked }) {
  const [typed, setTyped] = useState(null); // null until the player changes the server's guess
  const { id } = asked;
  const secret = { covered: asked.private && !state.value.seat, key: `question ${id}` };
  const dismiss = html`<${Button} onClick=${() => ask("camera", { step: "dismiss", id })}>Not a roll<//>`;
  const card = (isFirst, content) => html`
    <section class="card ask" role="alert" aria-label="A question about the dice" tabindex="-1" data-first=${isFirst || null}>${content}</section>`;
  if (isCovered(secret)) {
    return card(false, html`
      <h2>There is a question about the dice of a private roll.</h2>
      <div class="row"><${Look} secret=${secret} what="the question" kind="primary" data-first />${dismiss}</div>`);
  }
  const text = typed ?? asked.faces.join(" ");
  const faces = numbersIn(text);
  const isUsable = canBeRolled(asked, faces);
  const isMain = isUsable && !asked.other_game;
  const answer = (given) => ask("camera", { step: "answer", id, faces: given });
  const title = state.value.rules.games.find(({ name }) => name === asked.game)?.title;
  return card(!isMain, html`
    <div class="heading"><p class="owner">Dice for <b>${asked.whose}</b></p><${Look} secret=${secret} what="the question" /></div>
    <h2>${asked.text}</h2>
    ${!isUsable && asked.refusal && !asked.text.includes(asked.refusal) && html`<p class="warning">${asked.refusal}</p>`}
    ${state.value.seat
      ? html`<p>Seen: ${asked.seen}.</p>`
      : html`<img class="doubt" src=${server.url(`camera/question/${id}`)} alt="The camera saw ${asked.seen}" />`}
    <${DoubtedDice} asked=${asked} faces=${faces} onFaces=${setTyped} onAnswer=${answer} />
    <div class="row">
      <${TextBox} live label="The faces" value=${text} onText=${setTyped} onEnter=${() => !asked.other_game && answer(text)} />
      <${WhichPool} asked=${asked} />
      ${asked.other_game
        ? html`<${Button} key="other" disabled=${!isUsable} onClick=${() => answer(text)}>Make it a ${title} roll instead<//>`
        : html`<${Button} key="use" kind="primary" data-first=${isMain || null} disabled=${!isMain} onClick=${() => answer(text)}>${`Use ${faces.join(", ")}`.trim()}<//>`}
      ${dismiss}
    </div>
    <${GiveAway} roller=${asked.character} />`);
}

export function ThrownSides() {
  const { sides, waiting } = camera.value ?? {};
  const thrown = Object.entries(sides ?? {}).map(([name, faces]) => (state.value.private ? `${name} has thrown.` : `${name} threw ${faces.join(" and ")}.`));
  return thrown.length > 0 && html`
    <section class="card ask" aria-label="Sides that have thrown">
      <div class="heading">
        <p>${thrown.join(" ")}${waiting && ` Waiting for ${waiting}.`}</p>
        <${Button} onClick=${() => ask("camera", { step: "restart" })}>Start again<//>
      </div>
    </section>`;
}

/** @param {Json} asked */
const sidesOf = ({ kind }) => Number(kind.slice(1));

/**
 * The server has tried its own guess. Other faces can mend a wrong number of dice, but nothing else.
 * @type {(asked: Json, faces: number[]) => boolean}
 */
function canBeRolled(asked, faces) {
  if (`${faces}` === `${asked.faces}`) return !asked.refusal;
  const sheet = sheetOf(state.value.table, asked.character);
  const pool = sheet?.pools.find(({ name }) => name === asked.pool);
  const takes = (count) => game(asked.game).takes?.(count, pool) ?? count === (asked.count ?? count);
  const isRefusedAnyway = (asked.refusal && takes(asked.faces.length)) || sheet?.open;
  return !isRefusedAnyway && takes(faces.length) && faces.every((face) => face >= 1 && face <= sidesOf(asked));
}

/** @param {{asked: Json, faces: number[], onFaces: (text: string) => void, onAnswer: (text: string) => unknown}} props */
function DoubtedDice({ asked, faces, onFaces, onAnswer }) {
  const doubted = range(0, asked.faces.length - 1).filter((index) => asked.sure[index] === false);
  // With one die in doubt and nothing else to say, tapping its face is the whole answer.
  const isWholeAnswer = doubted.length === 1 && asked.ready && (!asked.pool || asked.pool === state.value.table.next.pool);
  function pick(index, face) {
    const text = asked.faces.map((seen, at) => (at === index ? face : faces[at] ?? seen)).join(" ");
    onFaces(text);
    if (isWholeAnswer) onAnswer(text);
  }
  return doubted.map((index) => html`
    <div class="row" key=${index} role="group" aria-label="Die ${index + 1}">
      Die ${index + 1} shows
      ${range(1, sidesOf(asked)).map((face) => html`
        <${Toggle} pressed=${faces[index] === face} label="Die ${index + 1} is ${face}" onClick=${() => pick(index, face)}>
          <${Die} sides=${sidesOf(asked)} face=${face} />
        <//>`)}
    </div>`);
}

/** The pool belongs to the roll's set-up, so picking one here is the same as clicking it in the party. @param {{asked: Json}} props */
function WhichPool({ asked }) {
  const pools = sheetOf(state.value.table, asked.character)?.pools;
  if (!game(asked.game).poolFields || !pools) return null;
  const options = [...(asked.pool ? [] : [[null, "Which pool?"]]), ...asChoices(pools.map(({ name }) => name))];
  return html`<${Select} label="Which pool" options=${options} value=${asked.pool} onPick=${(name) => name && setUpAnew(poolRoll(name))} />`;
}

/** @param {{roller?: string}} props */
function GiveAway({ roller }) {
  const { seat, table } = state.value;
  const others = (seat?.characters ?? everyone(table)).filter((name) => name !== roller);
  const give = (character) => character && ask("next", { fields: { character }, keep_dice: true });
  return roller && others.length > 0 && html`
    <div class="row"><${Select} label="Give the dice to" options=${[[null, "Give the dice to…"], ...asChoices(others)]} value=${null} onPick=${give} /></div>`;
}
