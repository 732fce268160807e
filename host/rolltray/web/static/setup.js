// The next roll: which game, and where its faces come from.

import { button, checkbox, text, toggle } from "./controls.js";
import { die } from "./dice.js";
import { h, range } from "./dom.js";
import { game as gameNamed } from "./games/index.js";
import { goToQuestion } from "./question.js";
import { ask, command, setPrivate, store, turn } from "./store.js";

const SAME_PRESS_MS = 300;

let faces = ""; // what real dice show, as typed or tapped so far
let facesFor; // the roll that they belong to
let rolling = false;
let pressedAt = -Infinity;

export async function roll(event) {
  if (store.camera?.question) return goToQuestion();
  // A double click, or a second press before the first is answered, is one roll.
  if (rolling || event?.detail > 1 || (event && event.timeStamp - pressedAt < SAME_PRESS_MS)) return;
  pressedAt = event?.timeStamp ?? pressedAt;
  rolling = true;
  const given = faces.trim() && { faces };
  if (await command({ type: store.state.table.next.game, ...given })) setFaces("");
  rolling = false;
  document.getElementById("stage").scrollIntoView({ block: "nearest" });
}

export function tap(face) {
  if (store.camera?.question) return goToQuestion();
  const { sides, count } = store.state.plan;
  if (face > sides || !count || rolling) return;
  setFaces(`${faces} ${face}`.trim());
  if (faces.match(/\d/g).length >= count) roll();
}

export function setFaces(typed) {
  faces = typed;
  store.draw();
}

export function sendPhoto(file) {
  if (file) ask("photo", file);
}

export function setup() {
  const { table, plan, rules } = store.state;
  const { game } = table.next;
  if (facesFor !== `${turn()} ${game}`) [faces, facesFor] = ["", `${turn()} ${game}`];
  const pick = (name) => () => name !== game && switchTo(name);
  return [
    h("div.tabs", { role: "group", "aria-label": "Game" },
      rules.games.map(({ name, title }) => toggle(title, name === game, pick(name)))),
    h("div.game", { "data-key": game }, gameNamed(game).form()),
    h("div.go", null,
      rollButton(),
      realDice(plan)),
  ];
}

function rollButton() {
  const { table: { next, characters }, plan } = store.state;
  const game = gameNamed(next.game);
  const made = (label, words, disabled, kind) =>
    button([label, h("small", null, words)], roll, { id: "roll", disabled, "aria-keyshortcuts": "r" }, kind);
  if (store.camera?.question) return made("Answer first", "Thrown dice are waiting", false, "quiet");
  const choosing = !game.hasManyRollers && !game.outsider?.() && characters.find(({ name, open }) => open && name === next.character);
  const words = choosing ? `${choosing.name} must choose first` : plan.count ? plan.words : game.hint;
  return made(faces.trim() ? "Use these dice" : "Roll", words, !plan.count && !faces.trim(), "primary");
}

// Not shown until the server has answered, since the new game needs its own odds.
function switchTo(game) {
  const isKept = store.state.other_games.includes(game);
  ask("next", { fields: { game, ...(!isKept && gameNamed(game).firstFields?.()) } });
}

function realDice({ sides, count }) {
  const { private: isPrivate, pinned } = store.state;
  const onkeydown = (event) => event.key === "Enter" && faces.trim() && roll(event);
  const onchange = (event) => {
    sendPhoto(event.target.files[0]);
    event.target.value = "";
  };
  return h("div.real", null,
    h("div.pad", { role: "group", "aria-label": "Tap what real dice show" },
      range(1, sides).map((face) =>
        button(die(sides, face), () => tap(face), { "aria-label": `Face ${face}`, disabled: !count }, "face"))),
    h("div.entry", null,
      text("Real dice", faces, setFaces, { placeholder: "Real dice: tap or type", onkeydown, "data-live": true }),
      h("label.quiet", null, "Photo", h("input.unseen", { type: "file", accept: "image/*", onchange })),
      checkbox("Private", isPrivate, setPrivate),
      isPrivate && toggle(pinned ? "Pinned" : "Pin", pinned, () => setPrivate(pinned || "pinned"),
        { title: "Keep every roll private until this is turned off" })));
}
