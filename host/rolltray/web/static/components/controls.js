// The small controls that every panel is made of. Props that they do not name go to the element.

import { html, useRef, useState } from "../lib/ui.js";
import { signed } from "../lib/words.js";

const MOST_CHARACTERS = 1000; // of a note

/**
 * While a promise from `onClick` is pending, further presses do nothing, unless the button `repeats`.
 * @param {Json & {onClick?: (event: MouseEvent) => unknown, kind?: string, label?: string, repeats?: boolean}} props
 */
export function Button({ onClick, kind = "quiet", label, repeats, children, ...rest }) {
  const isBusy = useRef(false);
  async function press(event) {
    if (isBusy.current) return;
    isBusy.current = !repeats;
    try {
      await onClick?.(event);
    } finally {
      isBusy.current = false;
    }
  }
  return html`<button type="button" class=${kind} aria-label=${label} data-repeats=${repeats || null} onClick=${press} ...${rest}>${children}</button>`;
}

/** @param {Json & {pressed: boolean, onClick: () => unknown}} props */
export function Toggle({ pressed, onClick, kind = "", ...rest }) {
  return html`<${Button} kind="toggle ${kind}" aria-pressed=${Boolean(pressed)} onClick=${() => void onClick()} ...${rest} />`;
}

/**
 * `onPick` gets the value itself rather than its text. The list shows `value` again if that is refused.
 * @param {Json & {label: string, options: Choices, value: any, onPick: (value: any) => unknown}} props
 */
export function Select({ label, options, value, onPick, ...rest }) {
  const [picked, setPicked] = useState(null);
  const at = Math.max(0, options.findIndex(([each]) => each === (value ?? null)));
  async function onChange(event) {
    const index = event.currentTarget.selectedIndex;
    setPicked(index);
    await onPick(options[index][0]);
    setPicked(null);
  }
  return html`
    <select aria-label=${label} value=${picked ?? at} onChange=${onChange} ...${rest}>
      ${options.map(([, words], index) => html`<option value=${index}>${words}</option>`)}
    </select>`;
}

/**
 * The server's copy of a box lags behind the keys, so until the focus leaves it shows what was typed.
 * A `live` box always shows `value`. `onText` hears each key, and `onCommit` the finished text.
 * @param {Json & {label: string, value?: string, live?: boolean, onText?: (text: string) => unknown,
 *   onCommit?: (text: string) => unknown, onEnter?: (event: KeyboardEvent) => unknown}} props
 */
export function TextBox({ label, value, live, onText, onCommit, onEnter, ...rest }) {
  const [typed, setTyped] = useState(null);
  function onInput(event) {
    setTyped(event.currentTarget.value);
    onText?.(event.currentTarget.value);
  }
  function onKeyDown(event) {
    if (event.key !== "Enter" || event.isComposing || !onEnter) return;
    event.preventDefault();
    onEnter(event);
  }
  return html`
    <input type="text" dir="auto" aria-label=${label} value=${(live ? value : typed ?? value) ?? ""} maxlength=${MOST_CHARACTERS} autocomplete="off"
      onInput=${onInput} onChange=${(event) => onCommit?.(event.currentTarget.value)} onKeyDown=${onKeyDown}
      onBlur=${() => setTyped(null)} ...${rest} />`;
}

/** @param {{label: string, children: Children}} props */
export const Field = ({ label, children }) => html`<label class="field"><span>${label}</span>${children}</label>`;

/** A box under its label. @param {Json & {label: string}} props */
export const TextField = (props) => html`<${Field} label=${props.label}><${TextBox} ...${props} /><//>`;

/** A list under its label. @param {Json & {label: string}} props */
export const SelectField = (props) => html`<${Field} label=${props.label}><${Select} ...${props} /><//>`;

/** It shows `checked` again if the change is refused. @param {{label: string, checked: boolean, onChange: (checked: boolean) => unknown}} props */
export function Checkbox({ label, checked, onChange }) {
  const [wanted, setWanted] = useState(null);
  async function change(event) {
    setWanted(event.currentTarget.checked);
    await onChange(event.currentTarget.checked);
    setWanted(null);
  }
  return html`<label class="check"><input type="checkbox" checked=${wanted ?? Boolean(checked)} onChange=${change} />${label}</label>`;
}

/** @param {{label: string, value?: number, unsigned?: boolean, onStep: (by: number) => unknown}} props */
export function Stepper({ label, value, unsigned, onStep }) {
  return html`
    <div class="stepper" role="group" aria-label=${label}>
      <${Button} repeats label="${label} down" onClick=${() => onStep(-1)}>−<//>
      <output>${value && !unsigned ? signed(value) : `${value ?? 0}`}</output>
      <${Button} repeats label="${label} up" onClick=${() => onStep(1)}>+<//>
    </div>`;
}

/** @param {{summary: string, children: Children}} props */
export const More = ({ summary, children }) => html`<details><summary>${summary}</summary><div class="stack">${children}</div></details>`;

/**
 * Gives the keys to the text box that `add` brings, or its name would be taken for shortcuts.
 * @param {() => unknown} add
 */
export function focusNewBox(add) {
  const boxes = () => [...document.getElementsByTagName("input")].filter((box) => box.type === "text");
  const before = new Set(boxes());
  add();
  queueMicrotask(() => { // Preact has queued its drawing just before this
    const box = boxes().find((each) => !before.has(each));
    box?.focus();
    box?.select();
  });
}

/**
 * A form's values, and a function that makes a handler to set one of them.
 * @template {Json} T
 * @param {T} first
 * @returns {[T, (key: keyof T) => (value: any) => void]}
 */
export function useForm(first) {
  const [form, setForm] = useState(first);
  return [form, (key) => (value) => setForm((now) => ({ ...now, [key]: value }))];
}
