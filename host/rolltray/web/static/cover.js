// Private things stay covered until the host chooses to look. A look is for one roll, in this tab.
// A secret is an entry, or anything else that has `covered` and a `key` of its own.

import { button } from "./controls.js";
import { store } from "./store.js";

const looked = new Set();

// A roll's choice, correction and undo share its root, and so its cover.
export const keyOf = (secret) => secret.key ?? `${secret.root_table} ${secret.root}`;
export const isCovered = (secret) => secret.covered && !looked.has(keyOf(secret));
export const cover = (secret) => looked.delete(keyOf(secret));

export function look(secret, what, kind = "link", attributes = {}) {
  const flip = () => {
    if (!cover(secret)) looked.add(keyOf(secret));
    store.draw();
  };
  const [label, name] = isCovered(secret) ? ["Look", `Look at ${what}`] : ["Cover", `Cover ${what}`];
  return secret.covered && button(label, flip, { "aria-label": name, "data-key": "look", ...attributes }, kind);
}
