// The Share form: Discord, the stream overlay and exports.

import { button, checkbox, labelled, row, select } from "./controls.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { ask, store } from "./store.js";

export function showShare() {
  const draft = { own: store.state.discord.own, pictures: false, evening: "" };
  dialog({ title: "Share", content: (box) => [discordPart(draft, box), overlayPart(), exportPart(draft, box)] });
}

function discordPart(draft, { fail, redraw }) {
  const { campaign, discord } = store.state;
  const { own } = draft;
  // A campaign that the shared channel serves has no settings of its own until it is given a webhook.
  const isNew = own && !discord.own;
  const { on, pictures } = own ? { on: discord.on, pictures: isNew ? draft.pictures : discord.pictures } : discord.shared;
  const send = (fields) => {
    fail("");
    return ask("discord", { own, ...fields }, fail);
  };
  const connect = async (event) => {
    event.preventDefault();
    const box = event.target.form.elements.webhook;
    if (await send({ url: box.value || "none", pictures })) box.value = "";
  };
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };
  const useShared = async () => {
    await send({ use_shared: true });
    set("own")(false);
  };
  return [
    h("h3", null, "Discord"),
    h("p", null, discord.words),
    labelled("Set the channel for", select("Set the channel for",
      [[false, "Every campaign that has none of its own"], [true, `Only ${campaign}`]], own, set("own"))),
    row(h("input", { type: "password", name: "webhook", "aria-label": "Webhook URL", placeholder: "Paste a webhook's URL", autocomplete: "off",
      onkeydown: (event) => event.key === "Enter" && connect(event) }),
      button("Connect", connect), on && button("Turn off", () => send({ off: true }))),
    row(checkbox("Post the proof pictures too", pictures, isNew ? set("pictures") : (wanted) => send({ pictures: wanted })),
      discord.own && button("Use the shared channel", useShared)),
  ];
}

function overlayPart() {
  return [
    h("h3", null, "Stream overlay"),
    h("p", null, "In OBS, add a browser source with ", h("code", null, `${location.origin}/overlay`),
      ". Add ", h("code", null, "?pools"), " to show the party's dice. Private rolls are left out."),
  ];
}

function exportPart(draft, { redraw }) {
  const link = (label, format) => h("a.quiet", { href: `/api/export?format=${format}&evening=${draft.evening}`, download: "" }, label);
  const onchange = (event) => {
    draft.evening = event.target.value;
    redraw();
  };
  return [
    h("h3", null, "Export"),
    row(link("CSV", "csv"), link("JSON Lines", "jsonl"), link("Recap", "markdown"),
      h("input", { type: "date", "aria-label": "Only this evening", onchange })),
    h("p.hint", null, "With no date: the whole campaign, or for a recap the last evening."),
  ];
}
