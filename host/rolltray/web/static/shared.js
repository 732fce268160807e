// What belongs to the whole party: the scene's factors, and aid that anyone may use.

import { labelled, link, once, select, text } from "./controls.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { aidKinds, aidRow, aidWords, eitherWay, factorWords } from "./modifiers.js";
import { command, store } from "./store.js";

export function shared() {
  const { scene, aid } = store.state.table;
  const tag = (words, name, fields) => h("span.tag", null, words, link("✕", once(() => command(fields)), name));
  const group = (label, ...content) => h("div.row.tags", { role: "group", "aria-label": label }, h("span.hint", null, label), content);
  return [
    scene.length > 0 && group("Scene",
      scene.map((factor) => tag(factorWords(factor), `Remove ${factor.name}`, { type: "scene", factors: [[factor.name, null]] })),
      link("Clear", () => command({ type: "scene", clear: true }), "Clear the scene")),
    aid.length > 0 && group("Party aid",
      aid.map((each, index) => tag(aidWords(each), `Discard ${aidWords(each)}`, { type: "party_aid", discard: index + 1 }))),
    h("div.adders", null, link("+ Scene factor", addFactor), link("+ Party aid", addAid)),
  ];
}

function addFactor() {
  const draft = { name: "", value: -1 };
  dialog({
    title: "A scene factor",
    submit: "Add",
    content: () => [
      nameAnd(draft, { required: true, placeholder: "Rain, darkness, high ground…" }, "Value", eitherWay()),
      h("p.hint", null, "It stays until it is cleared, and counts in any 2d6 roll where you tap it."),
    ],
    onSubmit: (fail) => command({ type: "scene", factors: [[draft.name.trim(), draft.value]] }, null, fail),
  });
}

function addAid() {
  const draft = { name: "", value: aidKinds()[0][0] };
  dialog({
    title: "Aid for the whole party",
    submit: "Add",
    content: () => [
      nameAnd(draft, { placeholder: "A rope, a map…" }, "Strength", aidKinds()),
      h("p.hint", null, "Any character may use it. One roll uses it up, unless it is lasting."),
    ],
    onSubmit: (fail) => command({ type: "party_aid", grant: aidRow(draft.value, draft.name) }, null, fail),
  });
}

function nameAnd(draft, attributes, label, options) {
  return h("div.pairs", null,
    labelled("Name", text("Name", draft.name, (name) => (draft.name = name), attributes)),
    labelled(label, select(label, options, draft.value, (value) => (draft.value = value))));
}
