// The small controls that every panel is made of.

import { h, signed } from "./dom.js";
import { store } from "./store.js";

export function button(label, onclick, attributes = {}, kind = "quiet") {
  return h(`button.${kind}`, { type: "button", onclick, ...attributes }, label);
}

export const link = (label, onclick, name) => button(label, onclick, { "aria-label": name, "data-key": label }, "link");

// For a button that another takes the place of: the second click of a double click does nothing.
export const once = (action) => (event) => !(event?.detail > 1) && action();

export function toggle(label, pressed, onclick, attributes = {}) {
  return h("button.toggle", { type: "button", "aria-pressed": pressed, onclick, ...attributes }, label);
}

// `options` are [value, label] pairs, and `onpick` gets the value itself rather than its text.
export function select(label, options, value, onpick) {
  const at = Math.max(0, options.findIndex(([each]) => each === (value ?? null)));
  const onchange = (event) => onpick(options[event.target.value][0]);
  return h("select", { "aria-label": label, value: at, onchange },
    options.map(([, words], index) => h("option", { value: index }, words)));
}

export function labelled(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

export function text(label, value, oninput, attributes = {}) {
  return h("input", {
    type: "text", "aria-label": label, value: value ?? "", maxlength: store.state.rules.note,
    autocomplete: "off", oninput: (event) => oninput(event.target.value), ...attributes,
  });
}

export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked) });
  return h("label.check", null, box, label);
}

// `onstep` gets -1 or +1, so that quick clicks add to the newest value rather than the drawn one.
export function stepper(label, value, onstep) {
  return h("div.stepper", { role: "group", "aria-label": label },
    button("−", () => onstep(-1), { "aria-label": `${label} down` }),
    h("output", null, value ? signed(value) : "0"),
    button("+", () => onstep(1), { "aria-label": `${label} up` }));
}

export function row(...children) {
  return h("div.row", null, children);
}

// The keys go at once to the text box that `add` draws, or its name would be taken for shortcuts.
export function focusNewBox(add) {
  const boxes = () => [...document.getElementsByTagName("input")].filter((box) => box.type === "text");
  const before = new Set(boxes());
  add();
  boxes().find((box) => !before.has(box))?.focus();
}
