// What the player must be told, or must settle, before play goes on.

import { button, once, row } from "./controls.js";
import { h } from "./dom.js";
import { ask, store } from "./store.js";
import { wayBack } from "./tray.js";

const banner = (key, words, ...buttons) =>
  h("div.banner", { role: key === "trouble" ? "alert" : "status", "data-key": key }, h("p", null, words), buttons);

export function banners() {
  const { link, keeper, notice } = store.state;
  return [
    link.trouble && banner("trouble", `${link.trouble} Nothing can be rolled here until that is mended.`),
    link.warning && banner("warning", link.warning, button("Dismiss", () => ask("tray", { step: "dismiss" }))),
    link.unknown.length > 0 && banner("unknown",
      `Unknown until the tray is back: whether it carried out the last ${link.unknown.join(", ")}.`),
    keeper === "tray" && link.state === "away" && !link.trouble && banner("away",
      "The tray is unplugged. It keeps its own rolls, and they will come across when it is back.",
      button("Play on here", once(() => ask("tray", { step: "take over" })), {}, "primary")),
    notice && banner("notice", notice, button("Dismiss", () => ask("next", { dismiss_notice: true }))),
  ];
}

// The newest party follows play by itself. This is the one case in which nobody but the player knows which that is.
export function apart() {
  const { apart: differences, laptop, tray } = store.state.link;
  const keep = (step, replaced) => once(() => ask("tray", { step, after: replaced.seq }));
  return differences && h("section.card.ask", { "data-key": "apart", "aria-label": "The party differs" },
    h("h2", null, "The party was changed both on the laptop and on the tray. Which one goes on?"),
    h("table.differences", null,
      h("tr", null, h("td"), ["On the laptop", "On the tray"].map((words) => h("th", { scope: "col" }, words))),
      differences.map((each) => h("tr", null, h("th", { scope: "row" }, each.what), h("td", null, each.laptop), h("td", null, each.tray)))),
    row(button("Keep the laptop's", keep("push", tray)), button("Keep the tray's", keep("pull", laptop)),
      h("span.hint", null, `The history keeps the rolls of both. ${wayBack(laptop, tray)}`)));
}
