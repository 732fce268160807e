// The table page: draws the panels from the server's state, and takes keys and dropped photos.

import { camera } from "./camera.js";
import { redrawDialogs } from "./dialog.js";
import { show } from "./dom.js";
import { game } from "./games/index.js";
import { header, speaks } from "./header.js";
import { history, undo } from "./history.js";
import { listen } from "./live.js";
import { party } from "./party.js";
import { question } from "./question.js";
import { roll, sendPhoto, setFaces, setup, tap } from "./setup.js";
import { choices, stage } from "./stage.js";
import { hear, setOnline, setUp, store } from "./store.js";
import { banners, tray } from "./tray.js";

const PANELS = { stage, asks: () => [question(), choices()], setup, party, header, banners, tray, camera, history };
// These two change many times a second, and need only their own panels.
const QUICK = { virtual: ["tray"], camera: ["camera", "asks"] };

const TYPING_MS = 2000;

let announced = null;
let typedAt = -Infinity; // when a letter was last typed in a box, or meant for one that has gone

function draw(names = Object.keys(PANELS)) {
  for (const name of names) show(document.getElementById(name), PANELS[name]());
  redrawDialogs();
  announce();
}

function announce() {
  const newest = store.state.history.entries.at(-1);
  if (announced !== null && newest?.cursor > announced) {
    // A new node each time, so that a screen reader says two equal rolls twice.
    document.getElementById("spoken").replaceChildren(newest.speech);
    if (speaks()) {
      speechSynthesis.cancel();
      speechSynthesis.speak(new SpeechSynthesisUtterance(newest.speech));
    }
  }
  announced = Math.max(announced, newest?.cursor ?? 0);
}

function onNews(news) {
  if (news.state || !store.state) return hear(news);
  Object.assign(store, news);
  draw(Object.keys(news).flatMap((key) => QUICK[key] ?? []));
}

function nextCharacter() {
  const { characters, next } = store.state.table;
  const at = characters.findIndex(({ name }) => name === next.character);
  setUp({ character: characters[(at + 1) % characters.length].name });
}

const step = (by) => () => game(store.state.table.next.game).nudge?.(by);
const KEYS = {
  r: roll, u: undo, n: nextCharacter, "+": step(1), "=": step(1), "-": step(-1),
  c: () => document.querySelector("#asks [data-first]")?.focus(),
  escape: () => setFaces(""),
};

addEventListener("keydown", (event) => {
  const busy = event.target.closest("select, input:not([type=checkbox])") || document.querySelector("dialog[open]");
  if (event.repeat && event.target.closest("button") && event.key === "Enter") event.preventDefault();
  // A roll from elsewhere can take a box away in mid-word. The rest of the word is not R or U.
  const typing = busy || (event.target === document.body && event.timeStamp - typedAt < TYPING_MS);
  typedAt = typing && event.key !== "Enter" && event.key !== "Escape" ? event.timeStamp : -Infinity;
  if (!store.state || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-9]$/.test(event.key)) tap(Number(event.key));
  else KEYS[event.key.toLowerCase()]?.(event);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  sendPhoto(event.dataTransfer.files[0]);
});

store.draw = () => draw();
listen("/live", onNews, setOnline);
