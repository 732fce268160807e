// A modal form. Its content is drawn again whenever `redraw` is called or the game changes.

import { button } from "./controls.js";
import { h, show } from "./dom.js";
import { store } from "./store.js";

const open = new Set();

export function redrawDialogs() {
  for (const redraw of open) redraw();
}

// `onSubmit(fail)` resolves to whether the dialog is done; `fail` shows a refusal inside it.
export function dialog({ title, content, submit = "", onSubmit = null, onClose = null, wide = false }) {
  const box = h("dialog", { "aria-label": title, "data-wide": wide });
  const { campaign } = store.state;
  let refusal = "";
  let busy = false;
  const handle = {
    close: () => box.close(),
    fail(message) {
      refusal = message;
      handle.redraw();
    },
    redraw() {
      if (store.state.campaign !== campaign) return box.close(); // it was about another party
      show(box, h("form", { onsubmit },
        h("h2", null, title),
        h("div.content", null, content(handle)),
        h("p.refusal", { role: "alert" }, refusal),
        h("div.row.end", null,
          button(submit ? "Cancel" : "Close", handle.close),
          submit && h("button.primary", { type: "submit" }, submit))));
    },
  };
  async function onsubmit(event) {
    event.preventDefault();
    if (busy || !onSubmit) return;
    busy = true;
    if (await onSubmit(handle.fail)) box.close();
    busy = false;
  }
  box.onclose = () => {
    open.delete(handle.redraw);
    box.remove();
    onClose?.();
  };
  open.add(handle.redraw);
  handle.redraw();
  document.body.append(box);
  box.showModal();
  return handle;
}
