// The bar along the top, and the forms that it opens.

import { button, labelled, select, text, toggle } from "./controls.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { showFairness } from "./fairness.js";
import { showShare } from "./share.js";
import { ask, command, store } from "./store.js";
import { whoseTable } from "./tray.js";

export const speaks = () => localStorage.getItem("speak") === "on";

export function header() {
  const { campaign, campaigns } = store.state;
  const [kind, words] = store.online ? whoseTable() : ["away", "Rolltray is not running"];
  const options = [...campaigns.map((name) => [name, name]), [null, "New campaign…"]];
  const toggleSpeech = () => {
    localStorage.setItem("speak", speaks() ? "off" : "on");
    store.draw();
  };
  return [
    h("h1", null, h("img", { src: "/static/icon.svg", alt: "" }), "Rolltray"),
    select("Campaign", options, campaign, (name) => (name ? ask("campaign", { name }) : newCampaign())),
    h("p.whose", { role: "status", "data-kind": kind }, words),
    h("nav", null,
      toggle("Speak", speaks(), toggleSpeech),
      button("Rules", showRules), button("Fairness", showFairness), button("Share", showShare), button("Keys", showKeys)),
  ];
}

function newCampaign() {
  let name = "";
  store.draw(); // the list goes back to the open campaign, in case this is cancelled
  dialog({
    title: "New campaign",
    submit: "Start",
    content: () => [
      labelled("Name", text("Name", name, (value) => (name = value), { required: true })),
      h("p.hint", null, "It has a party, rules and a history of its own."),
    ],
    onSubmit: (fail) => ask("campaign", { name }, fail),
  });
}

function showRules() {
  dialog({
    title: "This campaign's rules",
    content({ fail }) {
      const { rules, table: { settings } } = store.state;
      const setting = (label, name, values, hint) => [
        labelled(label, select(label, [...new Set([...values, settings[name]])].map((value) => [value, `${value ?? "no limit"}`]),
          settings[name], (value) => command({ type: "set", name, value }, null, fail))),
        h("p.hint", null, hint),
      ];
      return [
        setting("Resolution", "resolution", rules.resolutions, "Basic adds nothing to 2d6: help changes the stakes instead."),
        setting("Deadlock", "deadlock", rules.deadlocks, "What a contest with no winner brings."),
        setting("Short rests a day", "rests_per_day", [null, 0, 1, 2, 3, 4, 5], "Counted for each character. Sleep starts a new day."),
      ];
    },
  });
}

function showKeys() {
  const keys = [["R", "roll"], ["1 to 6", "what a real die shows"], ["+ and −", "the modifier"], ["Esc", "forget tapped dice"],
    ["N", "the next character"], ["C", "go to an open choice or question"], ["U", "undo"], ["Y", "redo"]];
  dialog({
    title: "Keys",
    content: () => h("dl", null, keys.map(([key, does]) => [h("dt", null, key), h("dd", null, does)])),
  });
}
