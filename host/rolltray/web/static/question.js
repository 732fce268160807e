// When the camera or a photo is in doubt: its best guess, to confirm or change. Nothing is spent yet.

import { button, row, select, text, toggle } from "./controls.js";
import { die } from "./dice.js";
import { h, range } from "./dom.js";
import { game as gameNamed } from "./games/index.js";
import { ask, store } from "./store.js";

let draft = { id: null };

export function question() {
  const asked = store.camera.question;
  if (!asked) return null;
  if (draft.id !== asked.id) draft = { id: asked.id, faces: asked.faces.join(" "), pool: asked.pool };
  const { id, kind, game, faces, sure } = asked;
  const takesPool = Boolean(gameNamed(game).poolFields);
  const { characters, next } = store.state.table;
  const pools = characters.find(({ name }) => name === next.character).pools.map(({ name }) => [name, name]);
  const answer = () => ask("camera", { step: "answer", ...draft });
  const edit = (key) => (value) => {
    draft[key] = value;
    store.draw();
  };
  const shown = draft.faces.match(/\d/g)?.map(Number) ?? [];
  const doubted = range(0, faces.length - 1).filter((index) => sure[index] === false);
  const sides = Number(kind.slice(1));
  // With one die in doubt, tapping its face is the whole answer.
  const settle = (index, face) => () => {
    edit("faces")(faces.map((seen, at) => (at === index ? face : shown[at] ?? seen)).join(" "));
    if (doubted.length === 1 && faces.length === (asked.count ?? faces.length) && (!takesPool || draft.pool)) answer();
  };
  return h("section.card.ask", { "data-key": id, role: "alert", "aria-label": "A question about the dice" },
    h("h2", null, asked.text),
    h("img.doubt", { src: `/api/camera/question/${id}`, alt: `The camera saw ${asked.seen}` }),
    doubted.map((index) => h("div.row", { "data-key": index, role: "group", "aria-label": `Die ${index + 1}` }, `Die ${index + 1} shows`,
      range(1, sides).map((face) =>
        toggle(die(sides, face), shown[index] === face, settle(index, face), { "aria-label": `Die ${index + 1} is ${face}` })))),
    row(
      text("The faces", draft.faces, edit("faces"), { onkeydown: (event) => event.key === "Enter" && answer() }),
      takesPool && select("Which pool", [[null, "Which pool?"], ...pools], draft.pool, edit("pool")),
      button(`Use ${shown.join(", ")}`, answer, { "data-first": true, disabled: !shown.length }, "primary"),
      button("Not a roll", () => ask("camera", { step: "dismiss", id }))));
}
