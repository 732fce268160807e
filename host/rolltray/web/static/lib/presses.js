// Makes a double click, or a held key, count once on every control of a page.

const CONTROLS = "button, a, label, summary, input[type=checkbox]";

/**
 * A control with `data-repeats`, such as a stepper's, takes every click. Even then, the second click
 * of a pair never counts for a control that has only just come under the pointer.
 */
export function guardPresses() {
  let first = null;
  addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    if (event.detail <= 1) {
      first = control;
    } else if (control && !(control === first && control.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") {
      event.preventDefault();
      event.stopPropagation();
    }
  }, { capture: true });
}
