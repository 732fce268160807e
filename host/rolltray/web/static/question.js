// Real dice that have not become a roll: a best guess to confirm or change, or sides that wait for the rest.

import { button, row, select, text, toggle } from "./controls.js";
import { isCovered, look } from "./cover.js";
import { die } from "./dice.js";
import { h, range } from "./dom.js";
import { character, everyone, next } from "./form.js";
import { game as gameNamed, poolRoll } from "./games/index.js";
import { ask, store } from "./store.js";

let typed = { id: null, faces: null }; // null until the player changes the server's guess

export function goToQuestion() {
  const first = document.querySelector("#asks [data-first]");
  first?.closest(".ask").scrollIntoView({ block: "nearest" });
  /** @type {HTMLElement} */ (first)?.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
}

export function question() {
  const asked = store.camera?.question;
  if (!asked) return null;
  const { id } = asked;
  if (typed.id !== id) typed = { id, faces: null };
  const secret = { covered: asked.private, key: `question ${id}` };
  const dismiss = button("Not a roll", () => ask("camera", { step: "dismiss", id }), { "data-key": "dismiss" });
  const card = (isFirst, ...content) =>
    h("section.card.ask", { "data-key": id, role: "alert", "aria-label": "A question about the dice", tabindex: -1, "data-first": isFirst }, content);
  if (isCovered(secret)) {
    return card(false, h("h2", null, "There is a question about the dice of a private roll."),
      row(look(secret, "the question", "primary", { "data-first": true }), dismiss));
  }
  const faces = (typed.faces ?? asked.faces.join(" ")).match(/\d/g)?.map(Number) ?? [];
  const isUsable = canBeRolled(asked, faces);
  const isMain = isUsable && !asked.other_game;
  const answer = () => ask("camera", { step: "answer", id, faces: typed.faces ?? asked.faces.join(" ") });
  const { title } = store.state.rules.games.find(({ name }) => name === asked.game);
  return card(!isMain,
    h("div.heading", null, h("p.owner", null, "Dice for ", h("b", null, asked.whose)), look(secret, "the question")),
    h("h2", null, asked.text),
    !isUsable && asked.refusal && !asked.text.includes(asked.refusal) && h("p.warning", null, asked.refusal),
    h("img.doubt", { src: `/api/camera/question/${id}`, alt: `The camera saw ${asked.seen}` }),
    doubtedDice(asked, faces, answer),
    row(
      text("The faces", typed.faces ?? asked.faces.join(" "), type,
        { "data-live": true, onkeydown: (event) => event.key === "Enter" && !asked.other_game && answer() }),
      pools(asked),
      asked.other_game
        ? button(`Make it a ${title} roll instead`, answer, { disabled: !isUsable, "data-key": "other" })
        : button(faces.length ? `Use ${faces.join(", ")}` : "Use", answer, { "data-first": isMain, disabled: !isMain }, "primary"),
      dismiss),
    giveAway(asked));
}

export function thrownSides() {
  const thrown = Object.entries(store.camera?.sides ?? {})
    .map(([name, faces]) => (store.state.private ? `${name} has thrown.` : `${name} threw ${faces.join(" and ")}.`));
  const { waiting } = store.camera ?? {};
  return thrown.length > 0 && h("section.card.ask", { "data-key": "thrown", "aria-label": "Sides that have thrown" },
    h("div.heading", null, h("p", null, thrown.join(" "), waiting && ` Waiting for ${waiting}.`),
      button("Start again", () => ask("camera", { step: "restart" }))));
}

function type(faces) {
  typed.faces = faces;
  store.draw();
}

// The server has tried its own guess. Other faces can mend a wrong number of dice, but nothing else.
function canBeRolled(asked, faces) {
  if (`${faces}` === `${asked.faces}`) return !asked.refusal;
  const takes = (count) => gameNamed(asked.game).takes?.(count, asked) ?? count === (asked.count ?? count);
  const isRefusedAnyway = (asked.refusal && takes(asked.faces.length)) || character(asked.character)?.open;
  return !isRefusedAnyway && takes(faces.length) && faces.every((face) => face >= 1 && face <= sidesOf(asked));
}

const sidesOf = ({ kind }) => Number(kind.slice(1));

function doubtedDice(asked, faces, answer) {
  const doubted = range(0, asked.faces.length - 1).filter((index) => asked.sure[index] === false);
  // With one die in doubt and nothing else to say, tapping its face is the whole answer.
  const isWholeAnswer = doubted.length === 1 && asked.ready && (!asked.pool || asked.pool === next().pool);
  const settle = (index, face) => () => {
    type(asked.faces.map((seen, at) => (at === index ? face : faces[at] ?? seen)).join(" "));
    if (isWholeAnswer) answer();
  };
  return doubted.map((index) => h("div.row", { "data-key": index, role: "group", "aria-label": `Die ${index + 1}` }, `Die ${index + 1} shows`,
    range(1, sidesOf(asked)).map((face) =>
      toggle(die(sidesOf(asked), face), faces[index] === face, settle(index, face), { "aria-label": `Die ${index + 1} is ${face}` }))));
}

// The pool belongs to the roll's set-up, so picking one here is the same as clicking it in the party.
function pools({ game, character: roller, pool }) {
  const options = character(roller)?.pools.map(({ name }) => [name, name]);
  return gameNamed(game).poolFields && options &&
    select("Which pool", pool ? options : [[null, "Which pool?"], ...options], pool, (name) => name && ask("next", { fields: poolRoll(name) }));
}

function giveAway({ character: roller }) {
  const others = everyone().filter((name) => name !== roller).map((name) => [name, name]);
  return roller && others.length > 0 && row(select("Give the dice to", [[null, "Give the dice to…"], ...others], null,
    (name) => name && ask("next", { fields: { character: name }, keep_dice: true })));
}
