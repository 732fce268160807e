// The last roll.

import { button, once, row } from "./controls.js";
import { isCovered, look } from "./cover.js";
import { roll } from "./dice.js";
import { h } from "./dom.js";
import { game } from "./games/index.js";
import { isAside, isStanding, mend } from "./mending.js";
import { store } from "./store.js";

let loadedAt;

export function stage() {
  const { stage: last, history } = store.state;
  loadedAt ??= history.entries.at(-1)?.cursor ?? 0;
  if (!last) {
    return h("div.welcome", null,
      h("h2", null, "Ready when you are"),
      h("p", null, "Press Roll, or throw your own dice and tap what they show."));
  }
  const newest = history.entries.findLast((entry) => !isAside(entry));
  const since = newest && newest.cursor !== last.cursor && !newest.results.length;
  const offers = !isCovered(last) && isStanding(last) ? game(last.game).quickCorrections?.(last) ?? [] : [];
  return [
    isCovered(last)
      ? h("div.welcome", { "data-key": "covered" }, h("h2", null, "A private roll"), h("p", null, `#${last.seq} is covered until you look.`))
      : roll(last, last.cursor > loadedAt),
    row(look(last, "the last roll", "quiet"),
      offers.map(([label, fields]) => button(label, once(() => mend("correct", last, fields))))),
    since && h("p.since", null, `Then: ${isCovered(newest) ? "something private." : newest.line}`),
  ];
}
