// The next roll: which game, and where its faces come from.

import { button, checkbox, text, toggle } from "./controls.js";
import { die } from "./dice.js";
import { h, range } from "./dom.js";
import { game as gameNamed } from "./games/index.js";
import { ask, command, setUp, store, turn } from "./store.js";

const SAME_PRESS_MS = 300;

let faces = ""; // what real dice show, as typed or tapped so far
let facesFor; // the roll that they belong to
let rolling = false;
let pressedAt = -Infinity;

export async function roll(event) {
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
  const { game, character } = table.next;
  if (facesFor !== `${turn()} ${game} ${character}`) [faces, facesFor] = ["", `${turn()} ${game} ${character}`];
  const choosing = !gameNamed(game).hasManyRollers && table.characters.find(({ name, open }) => open && name === table.next.character);
  const words = choosing ? `${choosing.name} must choose first` : plan.count ? plan.words : gameNamed(game).hint;
  const pick = (name) => () => name !== game && switchTo(name);
  return [
    h("div.tabs", { role: "group", "aria-label": "Game" },
      rules.games.map(({ name, title }) => toggle(title, name === game, pick(name)))),
    h("div.game", { "data-key": game }, gameNamed(game).form()),
    h("div.go", null,
      button([faces.trim() ? "Use these dice" : "Roll", h("small", null, words)],
        roll, { id: "roll", disabled: !plan.count && !faces.trim(), "aria-keyshortcuts": "r" }, "primary"),
      realDice(plan)),
  ];
}

function switchTo(game) {
  const fields = { game, ...gameNamed(game).firstFields?.() };
  // Not shown until the server has answered, since the new game needs its own odds.
  ask("next", { fields, notes: store.state.notes, private: store.state.private });
}

function realDice({ sides, count }) {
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
      checkbox("Private", store.state.private, (isPrivate) => setUp({}, {}, isPrivate))));
}
