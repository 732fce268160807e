// Private things stay covered until the seat chooses to look. A look is for one roll, in this tab.

import { Button } from "../components/controls.js";
import { html, signal } from "../lib/ui.js";

const looked = signal(/** @type {string[]} */ ([]));

/** A roll's choice, correction and undo share its root, and so its cover. @param {Secret} secret */
export const keyOf = (secret) => secret.key ?? `${secret.root_table} ${secret.root}`;

/** @param {Secret} secret */
export const isCovered = (secret) => Boolean(secret.covered) && !looked.value.includes(keyOf(secret));

/** @param {Secret} secret */
export function cover(secret) {
  looked.value = looked.value.filter((key) => key !== keyOf(secret));
}

/** @param {Json & {secret: Secret, what: string}} props */
export function Look({ secret, what, kind = "link", ...rest }) {
  if (!secret.covered) return null;
  const look = () => (looked.value = [...looked.value, keyOf(secret)]);
  return isCovered(secret)
    ? html`<${Button} kind=${kind} label="Look at ${what}" onClick=${look} ...${rest}>Look<//>`
    : html`<${Button} kind=${kind} label="Cover ${what}" onClick=${() => cover(secret)} ...${rest}>Cover<//>`;
}
