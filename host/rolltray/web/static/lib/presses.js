// Makes a double click, or a held key, count once on every control of a page.

const CONTROLS = "button, a, label, summary, input[type=checkbox]";

/**
 * A control with `data-repeats`, such as a stepper's, takes every click. Even then, the second click
 * of a pair never counts for a control that has only just come under the pointer. A phone also
 * pairs quick taps on neighbouring controls, and those are two presses.
 */
export function guardPresses() {
  let first = null;
  let box = new DOMRect();
  addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    const isElsewhere = event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom;
    if (event.detail <= 1 || (first && control !== first && isElsewhere)) {
      first = control;
      box = control?.getBoundingClientRect() ?? box;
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
