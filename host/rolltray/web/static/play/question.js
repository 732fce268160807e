// Real dice that have not become a roll: a best guess to confirm or change, or sides that wait for the rest.

import { Button, Select, TextBox } from "../components/controls.js";
import { Die } from "../components/dice.js";
import { FaceKeys } from "../components/keypad.js";
import { everyone, sheetOf } from "../games/form.js";
import { game, poolRoll } from "../games/index.js";
import { html, useEffect } from "../lib/ui.js";
import { asChoices, numbersIn } from "../lib/words.js";
import { enter, enteredIn, forgetDice } from "./answering.js";
import { isCovered, Look } from "./cover.js";
import { setUpAnew } from "./draft.js";
import { ask, camera, server, state } from "./store.js";

const MOST_ROWS = 6; // of keys; the faces of more dice than that are quicker typed
const ADD_A_DIE = "To add a die, throw it within a minute and leave the others lying.";

export function Question() {
  const asked = camera.value?.question;
  return asked && html`<${QuestionCard} key=${asked.id} asked=${asked} />`;
}

/** @param {{asked: Json}} props */
function QuestionCard({ asked }) {
  const { typed } = enteredIn(asked);
  const setTyped = (text) => enter(asked, text);
  const { id } = asked;
  useEffect(() => document.getElementById("question")?.scrollIntoView({ block: "nearest" }), []);
  const secret = { covered: asked.private && !state.value.seat, key: `question ${id}` };
  const close = async (step, fields) => (await ask("camera", { step, id, ...fields })) && forgetDice();
  const dismiss = html`<${Button} onClick=${() => close("dismiss")}>Not a roll<//>`;
  const card = (isFirst, content) => html`
    <section id="question" class="card ask" role="alert" aria-label="A question about the dice" tabindex="-1" data-first=${isFirst || null}>${content}</section>`;
  if (isCovered(secret)) {
    return card(false, html`
      <h2>${coveredWords(asked)}</h2>
      <div class="row"><${Look} secret=${secret} what="the question" kind="primary" data-first />${dismiss}</div>`);
  }
  const answer = (given) => close("answer", { faces: given });
  const owner = html`<div class="heading"><p class="owner">Dice for <b>${asked.whose}</b></p><${Look} secret=${secret} what="the question" /></div>`;
  const earlier = asked.earlier.length > 0 && html`<div class="faces">${asked.earlier.map((die) => html`<${Die} ...${die} />`)}</div>`;
  if (asked.next_die) {
    return card(false, html`
      ${owner}${earlier}
      <h2>${asked.text}</h2>
      <${FaceKeys} die=${asked.wanted[0]} prefix="The next die is" onFace=${(face) => answer(`${face}`)} />
      <div class="row">
        <${TextBox} live data-first label="The next die" placeholder="Throw it, tap its face or type it" value=${typed} onText=${setTyped}
          onEnter=${() => typed && answer(typed)} />
        ${dismiss}
      </div>`);
  }
  const text = typed ?? asked.faces.join(" ");
  const faces = numbersIn(text);
  const isUsable = canBeRolled(asked, text);
  const isMain = isUsable && !asked.other_game;
  const isShort = asked.notation && asked.faces.length < asked.wanted.length; // which the question itself says
  const title = state.value.rules.games.find(({ name }) => name === asked.game)?.title;
  return card(!isMain, html`
    ${owner}${earlier}
    <h2>${asked.text}</h2>
    ${!isUsable && !isShort && asked.refusal && !asked.text.includes(asked.refusal) && html`<p class="warning">${asked.refusal}</p>`}
    ${state.value.seat
      ? html`<p>Seen: ${asked.seen}.</p>`
      : html`<img class="doubt" src=${server.url(`camera/question/${id}`)} alt="The camera saw ${asked.seen}" />`}
    ${!asked.keeps_dice && html`<p class="hint">${nextThrowWords(asked)}</p>`}
    <${DoubtedDice} asked=${asked} faces=${faces} onAnswer=${answer} />
    <div class="row">${asked.choices.map((choice) => html`<${Button} onClick=${() => answer(choice.faces)}>${choice.words}<//>`)}</div>
    <div class="row">
      <${TextBox} live label="The faces" value=${text} onText=${setTyped} onEnter=${() => !asked.other_game && answer(text)} />
      <${WhichPool} asked=${asked} />
      ${asked.other_game
        ? html`<${Button} key="other" disabled=${!isUsable} onClick=${() => answer(text)}>Make it a ${title} roll instead<//>`
        : html`<${Button} key="use" kind="primary" data-first=${isMain || null} disabled=${!isMain} onClick=${() => answer(text)}>${/^[\d\s,]+$/.test(text) && faces.length ? `Use ${faces.join(", ")}` : "Use these faces"}<//>`}
      ${dismiss}
    </div>
    <${GiveAway} roller=${asked.character} />`);
}

/**
 * Whether too few dice were thrown for the roll as it was set up. That says nothing of their faces,
 * as it would to call for an explosion or a reroll.
 * @param {Json} asked
 */
export function lacksDice({ dice, count, notation, other_game, keeps_dice, earlier, wanted }) {
  if (!notation) return !other_game && dice.length < count;
  return keeps_dice && !earlier.length && wanted.every(({ cause }) => cause === "first");
}

/** @param {Json} asked */
function coveredWords(asked) {
  if (!lacksDice(asked)) return "There is a question about the dice of a private roll.";
  return `This private roll takes more dice. ${asked.keeps_dice ? "Throw again: it keeps what you threw." : ADD_A_DIE}`;
}

/** What becomes of these dice if the player throws again. @param {Json} asked */
function nextThrowWords(asked) {
  const { dice } = asked;
  if (lacksDice(asked)) return ADD_A_DIE;
  const isPartly = dice.some(({ sure }) => sure) && dice.some(({ sure }) => !sure);
  return isPartly ? "Under the camera, you can throw just the unsure die again." : "Another throw takes the place of this one.";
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

/**
 * The server has tried its own guess. Other faces can mend a wrong number of dice, but nothing else.
 * Faces for dice notation can be written in several ways, so the server alone judges those.
 * @type {(asked: Json, text: string) => boolean}
 */
function canBeRolled(asked, text) {
  const faces = numbersIn(text);
  if (text === asked.faces.join(" ")) return !asked.refusal && faces.length > 0;
  const sheet = sheetOf(state.value.table, asked.character);
  if (asked.notation) return Boolean(text.trim()) && !sheet?.open;
  const pool = sheet?.pools.find(({ name }) => name === asked.pool);
  const takes = (count) => game(asked.game).takes?.(count, pool) ?? count === (asked.count ?? count);
  const isRefusedAnyway = (asked.refusal && takes(asked.faces.length)) || sheet?.open;
  return !isRefusedAnyway && takes(faces.length) && faces.every((face) => face >= 1 && face <= Number(asked.kind.slice(1)));
}

/**
 * A row of keys for each die that is in doubt, or was not seen.
 * @param {{asked: Json, faces: number[], onAnswer: (text: string) => unknown}} props
 */
function DoubtedDice({ asked, faces, onAnswer }) {
  const { wanted } = asked;
  const isInPlace = faces.length === wanted.length;
  const { picked } = enteredIn(asked);
  const doubted = wanted.map((_, index) => index).filter((index) => !wanted[index].sure || wanted[index].face == null);
  // With one die in doubt and nothing else to say, tapping its face is the whole answer.
  const isWholeAnswer = doubted.length === 1 && asked.ready && (!asked.pool || asked.pool === state.value.table.next.pool);
  const faceOf = (index) => (isInPlace ? faces[index] : picked[index] ?? wanted[index].face) ?? null;
  function pick(index, face) {
    const text = wanted.map((_, at) => (at === index ? face : faceOf(at))).filter(Boolean).join(" ");
    enter(asked, text, { ...picked, [index]: face });
    // Of too few dice, the last unsure face confirms them, and the roll waits for the rest.
    const isSettled = (at) => wanted[at].face == null ? !(at in picked || at === index) : at === index || at in picked;
    if (isWholeAnswer || (asked.keeps_dice && doubted.every(isSettled) && wanted.every(({ sides }) => sides !== 100))) onAnswer(text);
  }
  const rows = asked.keeps_dice && wanted.length === 2 ? [0, 1] : doubted; // so that the kept face shows
  return rows.slice(0, MOST_ROWS).map((index) => html`
    <div class="doubted" key=${index} role="group" aria-label="Die ${index + 1}">
      <span>${asked.keeps_dice && wanted[index].face == null ? `Or give die ${index + 1}` : `Die ${index + 1} shows`}</span>
      <${FaceKeys} die=${wanted[index]} prefix="Die ${index + 1} is" picked=${faceOf(index)} onFace=${(face) => pick(index, face)} />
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
