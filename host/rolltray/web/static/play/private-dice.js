// Every picture of the table is covered for as long as a private die may be lying in it.

import { html } from "../lib/ui.js";
import { isCovered, Look } from "./cover.js";
import { camera, state } from "./store.js";

/**
 * `whole` is for a picture of more than the tray's area, where a die may have been put aside unseen.
 * @param {{whole?: boolean, children?: Children}} props
 */
export function UnlessPrivate({ whole, children }) {
  const { private: isPrivate, phones, stage } = state.value;
  const { cover, was_covered, area } = camera.value;
  const covered = Boolean(cover || isPrivate || phones.throw_is_private || (whole && area && was_covered));
  const secret = { covered, key: `camera ${cover} ${stage?.cursor}` };
  return html`
    ${!isCovered(secret) && children}
    ${covered && html`<div class="row"><span class="hint">The picture may show private dice.</span><${Look} secret=${secret} what="the camera's picture" /></div>`}`;
}
