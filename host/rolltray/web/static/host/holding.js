// Holds the keys that are typed for a box which is not on the page yet, and types them once it is.

/** @type {string[] | null} */
let held = null;

// Preact queues its drawing as soon as anything changes, so this comes after it.
const drawn = () => new Promise((resolve) => queueMicrotask(() => resolve(null)));

/** @param {KeyboardEvent} event */
function hold(event) {
  if (!event.isTrusted || event.ctrlKey || event.metaKey || /^F\d/.test(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  held.push(event.key);
}

/**
 * Once `arrival` is over and drawn, it calls `takeFocus`, and then types the keys that came meanwhile.
 * @type {(arrival: Promise<unknown>, takeFocus: () => void) => Promise<void>}
 */
export async function holdKeysUntil(arrival, takeFocus) {
  const keys = (held = []);
  addEventListener("keydown", hold, { capture: true });
  try {
    await arrival;
    await drawn();
    takeFocus();
    for (const key of keys) {
      await drawn();
      press(key);
    }
  } finally {
    if (held === keys) removeEventListener("keydown", hold, { capture: true });
  }
}

/** @param {string} key */
function press(key) {
  const isUnclaimed = document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  const box = document.activeElement;
  if (!isUnclaimed || !(box instanceof HTMLInputElement) || box.type !== "text") return;
  const kept = box.value.slice(0, box.selectionStart);
  if (key === "Backspace") retype(box, kept.slice(0, -1));
  else if (key.length === 1) retype(box, kept + key);
}

/** Makes a box hold this text, as if it had been typed. @type {(box: HTMLInputElement, text: string) => void} */
export function retype(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
