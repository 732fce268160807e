// Teaching one die: its name, shape and owner, and then one key or tap for each face that is shown.

import { Button, Field, SelectField, TextField, useForm } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { clearNotice } from "../components/notice.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { newId } from "../lib/words.js";
import { camera, server, state } from "../play/store.js";
import { OwnerChoice, post, SHAPES, shapeWords, Snapshot, useDrops, usualOwner } from "./parts.js";

const LOOK_MS = 250;
const KEYS = { "−": "-", blank: "0" }; // for the faces whose label is not their key

const hasCamera = () => (state.value.seat ? state.value.throw.camera : camera.value?.status === "live" && !camera.value.demo);

/**
 * With a `name`, the die is known and keeps its owner. With a `shape` too, there is nothing to ask first.
 * @param {{name?: string, shape?: string, onDone: () => void}} props
 */
export function Teach({ name: known, shape: knownShape, onDone }) {
  const [key] = useState(newId);
  const [form, set] = useForm({ name: known ?? "", shape: knownShape ?? "d6", owner: known ? {} : usualOwner() });
  const [sitting, setSitting] = useState(null);
  async function begin() {
    const begun = await post("dice", { step: "begin", key, ...form });
    const isHosts = begun && !state.peek().seat && hasCamera();
    setSitting((isHosts && (await post("dice", { step: "camera", key, on: true }))) || begun);
  }
  useDrops(sitting ? () => null : undefined);
  const ending = useRef(null);
  const end = () => (ending.current ??= post("dice", { step: "end", key }));
  useEffect(() => {
    if (knownShape) begin();
    return () => void end();
  }, []);
  if (sitting) return html`<${Faces} sittingKey=${key} first=${sitting} onDone=${() => end().then(onDone)} />`;
  return html`
    <${Dialog} title=${known ? `Another die of ${known}` : "Teach a die"} submit="Start" onSubmit=${() => begin().then(() => false)}>
      ${!known && html`<${TextField} label="Name" value=${form.name} onText=${set("name")} placeholder="Dragon d20, Ada's greens…" required />`}
      <div class="pairs">
        <${SelectField} label="Shape" options=${SHAPES.map((each) => [each, shapeWords(each)])} value=${form.shape} onPick=${set("shape")} />
        ${!known && html`<${Field} label="Belongs to"><${OwnerChoice} label="Belongs to" owner=${form.owner} onPick=${set("owner")} /><//>`}
      </div>
      <p class="hint">Dice that look alike are one set, so teach them under one name. Once you press Start, nothing that you show is rolled.</p>
    <//>`;
}

/** The sitting as the server has it, and a function that sends a request about it. @type {(key: string, first: Json) => [Json, Function]} */
function useSitting(key, first) {
  const [sitting, setSitting] = useState(first);
  const turn = useRef(0); // goes up as a request leaves and as it returns, so that an older look is dropped
  async function send(path, body) {
    turn.current += 1;
    const reply = await post(path, body);
    turn.current += 1;
    if (reply) setSitting(reply);
  }
  useEffect(() => {
    let isLooking = false;
    const timer = sitting.camera && setInterval(async () => {
      if (isLooking || document.hidden) return;
      isLooking = true;
      const [asked, reply] = [turn.current, await server.get(`dice/sitting?key=${key}`)];
      isLooking = false;
      if (asked === turn.current) setSitting((now) => (reply.code === "ended" ? { ...now, camera: false, shown: null } : reply.error ? now : reply));
    }, LOOK_MS);
    return () => clearInterval(timer);
  }, [sitting.camera]);
  return [sitting, send];
}

/** @param {{sittingKey: string, first: Json, onDone: () => unknown}} props */
function Faces({ sittingKey: key, first, onDone }) {
  const [sitting, send] = useSitting(key, first);
  const [typed, setTyped] = useState("");
  const [unread, setUnread] = useState(0);
  const panel = useRef(null);
  const { seat } = state.value;
  const { name, shape, faces, shown, last } = sitting;
  useLayoutEffect(() => void queueMicrotask(() => panel.current?.focus()), []);
  function step(fields) {
    clearNotice();
    setTyped("");
    panel.current.focus(); // so that Enter confirms the next face, and does not press this button again
    return send("dice", { key, ...fields });
  }
  const confirm = (face) => shown && step({ step: "confirm", shown: shown.id, face });
  const back = () => last && step({ step: "back", shown: last.id });
  async function addPhotos(files) {
    setUnread((count) => count + files.length);
    panel.current.focus();
    for (const file of files) {
      await send(`dice/photo?${new URLSearchParams({ key, id: newId(), name: file.name })}`, file);
      setUnread((count) => count - 1);
    }
  }
  useDrops(addPhotos);
  function onFiles({ currentTarget: input }) {
    addPhotos([...input.files]);
    input.value = "";
  }
  const keysOf = ({ label }) => KEYS[label] ?? (shape === "d10" ? label.slice(-1) : label);
  const picked = typed ? faces.find((each) => keysOf(each) === typed)?.face : shown?.guess;
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const keys = typed + (event.key === "=" ? "+" : event.key);
    const fitting = faces.filter((each) => keysOf(each).startsWith(keys));
    if (event.key === "Enter" && event.target === panel.current) void (picked != null && confirm(picked));
    else if (event.key === "Backspace") void (typed ? setTyped("") : back());
    else if (shown && fitting.length) void (fitting.length === 1 ? confirm(fitting[0].face) : setTyped(keys));
    else return;
    event.preventDefault();
  }
  const labelOf = (face) => faces.find((each) => each.face === face).label;
  const left = faces.filter(({ examples }) => !examples).map(({ label }) => label);
  return html`
    <${Dialog} title="Teach ${name}" close="Done" onClose=${onDone}>
      <div class="teaching stack" ref=${panel} tabindex="-1" onKeyDown=${onKeyDown}>
        <div class="about">
          ${shown?.picture ? html`<${Snapshot} picture=${shown.picture} label="The die to confirm" />` : html`<div class="snapshot" aria-hidden="true">${shown && "?"}</div>`}
          <div role="status">
            <p class="prompt">${prompt(sitting, unread)}</p>
            ${picked != null && !seat && html`<p class="hint">Enter confirms ${labelOf(picked)}.</p>`}
            ${shown?.like && html`<p class="warning">This looks like ${shown.like}.</p>`}
            ${shown && sitting.waiting > 1 && html`<p class="hint">${sitting.waiting - 1} more after this one.</p>`}
          </div>
        </div>
        <div class="faces-to-teach" role="group" aria-label="Which face is up">
          ${faces.map(({ face, label, examples }) => html`
            <${Button} key=${face} kind="toggle" label="It shows ${label}" aria-pressed=${face === picked} data-taught=${examples > 0} disabled=${!shown}
              onClick=${() => confirm(face)}>${label}<small aria-hidden="true">${"✓".repeat(Math.min(examples, 2))}</small><//>`)}
        </div>
        <p class="hint">
          ${left.length ? `Untaught: ${left.join(", ")}.` : "Every face is taught. A second picture of each makes it surer."}
          ${shape !== "dF" && " For a logo or a symbol, give the number that it stands for."}
        </p>
        <div class="row small">
          ${hasCamera() && html`
            <${Button} kind="toggle" aria-pressed=${sitting.camera} onClick=${() => step({ step: "camera", on: !sitting.camera })}>Use the table's camera<//>`}
          <label class="quiet">${seat ? "Take a photo" : "Photos"}<input class="unseen" type="file" accept="image/*" capture=${seat && "environment"} multiple=${!seat} onChange=${onFiles} /></label>
          <${Button} disabled=${!shown} onClick=${() => confirm(null)}>Skip<//>
          <${Button} disabled=${!last} onClick=${back}>Take back${last && ` the ${labelOf(last.face)}`}<//>
        </div>
        ${hasCamera() && html`<p class="hint">${sitting.camera ? "Throws are not being rolled until you are done." : "Throws under the table's camera are being rolled as usual."}</p>`}
      </div>
    <//>`;
}

/** @type {(sitting: Json, unread: number) => string} */
function prompt({ shown, waiting, camera: isWatching, last }, unread) {
  if (shown) return shown.picture ? "Which face is up?" : "The camera sees it. Which face is up?";
  if (unread) return "Reading the photo…";
  if (waiting) return "The camera sees several new dice. Leave just one.";
  if (isWatching) return last ? "Turn it to another face, or throw it again." : "Throw the die under the camera, or set it down there.";
  return state.value.seat ? "Take a photo of the die. Several of a set can share one." : "Drop photos of the die here. Several of a set can share one.";
}
