// The camera: choosing it, the live picture with each die outlined, and setting it up.

import { button, labelled, row, select, text } from "./controls.js";
import { isCovered, look } from "./cover.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { picture, setArea } from "./preview.js";
import { ask, command, store } from "./store.js";

const act = (step, fields, onError) => ask("camera", { step, ...fields }, onError);

export function camera() {
  const { source, status, message, demo, waiting, advice, rotation } = store.camera;
  const heading = h("div.heading", null, h("h2", null, status === "off" ? "Camera" : source.name),
    status !== "off" && button("Stop", () => act("stop", { forget: !demo })));
  if (status === "off") {
    return [heading,
      h("p.hint", null, message || "Throw real dice under a webcam or a phone, and the verdict appears."),
      row(source && button(`Watch ${source.name}`, () => act("start", { choice: "" })),
        button("Choose a camera", choose), button("Play the demo clip", () => act("start", { choice: "demo" })))];
  }
  return [
    heading,
    status === "live" && livePicture(),
    h("p.watching", null, status === "live" && !message ? `Waiting for ${waiting ?? "dice"}.` : message || "Opening…"),
    demo ? h("p.hint", null, "Its throws are logged, and marked as the demo's.") : [
      advice.filter(({ fine }) => !fine).map(({ text: words, advice: move }) => h("p.fact", null, `${words} ${move ?? ""}`)),
      advice.length > 0 && advice.every(({ fine }) => fine) && h("p.hint", null, "The set-up looks good."),
      row(button("Change", choose), button("Turn", () => act("rotate", { degrees: (rotation + 90) % 360 })),
        button("Tray area", setArea, { disabled: status !== "live" }),
        button("Pool colour", colourPool, { disabled: status !== "live" }))],
  ];
}

// The dice of a private roll lie in plain view of the camera, before the roll and after it.
function livePicture() {
  const { private: isPrivate, stage } = store.state;
  const secret = { covered: isPrivate || Boolean(stage?.picture && isCovered(stage)), key: `camera ${stage?.cursor}` };
  return [
    !isCovered(secret) && picture(),
    secret.covered && row(h("span.hint", null, "The picture shows private dice."), look(secret, "the camera's picture")),
  ];
}

async function choose() {
  let cameras = null;
  let url = "";
  const box = dialog({
    title: "Choose a camera",
    submit: "Watch the stream",
    content: ({ close, fail }) => [
      cameras?.length
        ? row(cameras.map(({ name, choice }) => button(name, async () => (await act("start", { choice }, fail)) && close())))
        : h("p", null, cameras ? "No webcam is plugged in." : "Looking…"),
      labelled("Or a phone's stream URL", text("Stream URL", url, (value) => (url = value),
        { required: true, placeholder: "As the phone's camera app shows it" })),
    ],
    onSubmit: (fail) => act("start", { choice: url }, fail),
  });
  const reply = await (await fetch("/api/camera/list")).json();
  cameras = reply.cameras ?? [];
  box.fail(reply.error ?? "");
}

// While this is open, dice under the camera are looked at and not rolled.
function colourPool() {
  const { characters, next } = store.state.table;
  const { name, pools } = characters.find((each) => each.name === next.character);
  let pool = next.pool ?? pools[0]?.name;
  act("rolling", { on: false });
  const resume = () => navigator.sendBeacon("/api/camera", JSON.stringify({ step: "rolling", on: true }));
  addEventListener("pagehide", resume);
  dialog({
    title: `A colour for ${name}'s pool`,
    submit: "Use this colour",
    content: () => [
      select("Pool", pools.map((each) => [each.name, each.name]), pool, (picked) => (pool = picked)),
      picture(),
      h("p", null, store.camera.colour ? `These dice look ${store.camera.colour}.` : "Put that pool's dice, and no others, under the camera."),
    ],
    onSubmit: (fail) => (store.camera.colour
      ? command({ type: "edit", character: name, pools: [{ pool, colour: store.camera.colour }] }, null, fail)
      : fail("No dice are in view.")),
    onClose() {
      removeEventListener("pagehide", resume);
      act("rolling", { on: true });
    },
  });
}
