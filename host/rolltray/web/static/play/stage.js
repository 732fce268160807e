// The last roll.

import { Button } from "../components/controls.js";
import { isAside } from "../components/history.js";
import { Roll } from "../components/roll.js";
import { game } from "../games/index.js";
import { asShown } from "../lib/bidi.js";
import { html, useState } from "../lib/ui.js";
import { numberOf } from "../lib/words.js";
import { isCovered, Look } from "./cover.js";
import { isStanding, mend } from "./mending.js";
import { state } from "./store.js";

/** `children` go under the roll. @param {{children?: Children}} props */
export function Stage({ children }) {
  const { stage: last, history, table, rules, seat } = state.value;
  const [loadedAt] = useState(history.entries.at(-1)?.cursor ?? 0);
  const frame = (content, tone) => html`<section id="stage" class="stage" aria-label="The last roll" data-tone=${tone}>${content}${children}</section>`;
  if (!last) {
    return frame(html`<div class="welcome"><h2>Ready when you are</h2><p>Press Roll, or throw your own dice and tap what they show.</p></div>`);
  }
  const covered = isCovered(last);
  const newest = history.entries.findLast((entry) => !isAside(entry));
  const isSince = newest && newest.cursor !== last.cursor && !newest.results.length;
  const offers = !seat && !covered && isStanding(last) ? game(last.game).quickCorrections?.(last, table, rules) ?? [] : [];
  return frame(html`
    ${covered
      ? html`<div class="welcome"><h2>A private roll</h2><p>${numberOf(last)} is covered until you look.</p></div>`
      : html`<${Roll} stage=${last} fresh=${(last.latest ?? last.cursor) > loadedAt} />`}
    <div class="row">
      <${Look} secret=${last} what="the last roll" kind="quiet" />
      ${offers.map(([label, fields]) => html`<${Button} key=${label} onClick=${() => mend("correct", last, fields)}>${label}<//>`)}
    </div>
    ${isSince && html`<p class="since">Then: ${isCovered(newest) ? "something private." : asShown(newest).line}</p>`}`,
  !covered && last.results.length === 1 ? last.results[0].tone : null);
}
