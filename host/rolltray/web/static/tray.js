// The tray: how the link stands, copying the party, and the virtual tray's LEDs and buttons.

import { button, row } from "./controls.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { ask, store } from "./store.js";

const BUTTONS = ["ROLL", "MODE", "LEFT", "RIGHT", "OK", "BACK"]; // as on the console
const HOLD_MS = 450;
const MOVES = {
  push: ["Copy the laptop's party to the tray", "laptop", "tray"],
  pull: ["Copy the tray's party to the laptop", "tray", "laptop"],
};

let holdTimer;
let held = false;

export function whoseTable() {
  const { link, keeper } = store.state;
  if (link.trouble) return ["away", "Not following the tray"];
  if (keeper === "laptop") return ["laptop", link.state ? "Tray found, catching up" : "Laptop's table · no tray"];
  if (link.state === "away") return ["away", "Tray's table · unplugged"];
  if (link.state === "live") return ["live", "Tray's table · connected"];
  return ["busy", `Tray's table · catching up${link.fetched ? ` ${link.fetched.join(" of ")}` : ""}`];
}

export const wayBack = (...sides) => (sides.some(({ choosing }) => choosing.length)
  ? "A choice is open, so this cannot be undone." : "Undo brings the replaced party back.");

function move(step) {
  const [title, from, to] = MOVES[step];
  const { [from]: source, [to]: target } = store.state.link;
  const list = (heading, { party }) => [h("h3", null, heading), h("ul", null, party.map((line) => h("li", null, line)))];
  dialog({
    title,
    submit: "Copy the party",
    content: () => [
      target.played && h("p.warning", null, `Warning: the ${to} has been played since the two last agreed.`),
      list(`On the ${to} now, to be replaced`, target),
      list(`From the ${from}`, source),
      target.choosing.length > 0 && h("p.warning", null, `The choice that is open on the ${to} for ${target.choosing.join(" and ")} will be dropped.`),
      h("p.hint", null, wayBack(source, target)),
    ],
    onSubmit: (fail) => ask("tray", { step, after: target.seq }, fail),
  });
}

export function tray() {
  const { state: { link }, virtual } = store;
  const isLive = link.state === "live" && !link.trouble;
  const power = (label, step) => button(label, () => ask("virtual", { step }));
  return [
    h("div.heading", null, h("h2", null, virtual ? "Virtual tray" : "Tray")),
    virtual ? face(virtual) : h("p.hint", null, isLive ? `Connected on ${link.port}.` : link.said),
    row(
      !virtual && !link.state && power("Try the virtual tray", "plug"),
      virtual && [virtual.plugged ? power("Unplug", "unplug") : power("Plug in", "plug"), power("Put away", "away")],
      isLive && link.tray && [button("Push party", () => move("push")), button("Pull party", () => move("pull"))]),
  ];
}

function face({ plugged, rows = [], light = [] }) {
  const dots = (lit) => rows.flatMap((line, y) =>
    [...line].map((led, x) => ((led === "#") === lit ? `M${x + 0.5} ${y + 0.5}h0` : ""))).join("");
  const glow = (colour, index) => h("circle", { cx: 9 + 2 * index, cy: 9, r: 0.4,
    fill: `rgb(${colour.map((part) => (part * 255) / Math.max(1, ...colour))})` });
  return [
    h("svg.leds", { viewBox: "-0.5 -0.5 33 10.5", role: "img", "aria-label": "The tray's LEDs" },
      h("path.dark", { d: dots(false) }), h("path.lit", { d: dots(true) }), light.map(glow)),
    h("div.keys", { role: "group", "aria-label": "The tray's buttons" }, BUTTONS.map((name) => key(name, plugged))),
    h("p.hint", null, "Hold a button, or Shift-click it, for its long press."),
  ];
}

function key(name, plugged) {
  const press = (hold) => ask("virtual", { button: name, hold });
  const onpointerdown = () => {
    held = false;
    holdTimer = setTimeout(() => {
      held = true;
      press(true);
    }, HOLD_MS);
  };
  const letGo = () => clearTimeout(holdTimer);
  const onclick = (event) => {
    if (!held) press(event.shiftKey);
    held = false;
  };
  return button(name, onclick, { disabled: !plugged, onpointerdown, onpointerup: letGo, onpointerleave: letGo }, "key");
}
