// Moving the keyboard's focus between panels.

/** Gives the focus to whatever answers the first open question or choice. */
export function goToQuestion() {
  const first = /** @type {HTMLElement} */ (document.querySelector(".ask[data-first], .ask [data-first]"));
  first?.closest(".ask").scrollIntoView({ block: "nearest" });
  first?.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
}
