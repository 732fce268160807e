// Modal forms. One is open at a time, and it is drawn again like any other component.

import { html, signal, useLayoutEffect, useRef } from "../lib/ui.js";
import { Button } from "./controls.js";
import { clearNotice, notice, withWholeOptions } from "./notice.js";

const shown = signal(null);

/** @type {(Component: (props: any) => Children, props?: Json) => void} */
export function openDialog(Component, props = {}) {
  clearNotice();
  shown.value = { Component, props };
}

export function closeDialog() {
  if (shown.peek()) clearNotice();
  shown.value = null;
}

/** Where the open dialog is drawn. A page has one. */
export function Dialogs() {
  return shown.value && html`<${shown.value.Component} ...${shown.value.props} />`;
}

/**
 * It closes when `onSubmit` gives, or resolves to, something truthy. `close` and `onClose` are for the other button.
 * @param {{title: string, submit?: string, onSubmit?: () => unknown, disabled?: boolean, wide?: boolean,
 *   close?: string, onClose?: () => unknown, children: Children}} props
 */
export function Dialog({ title, submit, onSubmit, disabled, wide, close, onClose = closeDialog, children }) {
  const box = useRef(null);
  const isBusy = useRef(false);
  useLayoutEffect(() => {
    const element = box.current;
    element.showModal();
    return () => element.close(); // which gives the focus back to the button that opened it
  }, []);
  async function send(event) {
    event.preventDefault();
    if (isBusy.current || !onSubmit) return;
    isBusy.current = true;
    const [element, isDone] = [box.current, await onSubmit()];
    isBusy.current = false;
    if (isDone && element.isConnected) closeDialog();
  }
  return html`
    <dialog ref=${box} aria-label=${title} class=${wide ? "wide" : null} onClose=${(event) => event.target.isConnected && closeDialog()}>
      <form onSubmit=${send} onInput=${clearNotice}>
        <h2>${title}</h2>
        <div class="stack">${children}</div>
        <div class="closing">
          <p class="refusal" role="alert" data-tone=${notice.value?.tone}>${withWholeOptions(notice.value?.text)}</p>
          <${Button} onClick=${onClose}>${close ?? (submit ? "Cancel" : "Close")}<//>
          ${submit && html`<button class="primary" type="submit" disabled=${disabled}>${submit}</button>`}
        </div>
      </form>
    </dialog>`;
}
