// Moving the keyboard's focus between panels.

/** Gives the focus to the open question's box, or to its card while that is covered. */
export function goToAnswer() {
  const card = /** @type {HTMLElement} */ (document.getElementById("question"));
  const box = card.querySelector("input");
  (box ?? card).focus();
  box?.select();
}

/** Gives the focus to whatever answers the first open question or choice. */
export function goToQuestion() {
  const first = /** @type {HTMLElement} */ (document.querySelector(".ask[data-first], .ask [data-first]"));
  first?.closest(".ask").scrollIntoView({ block: "nearest" });
  first?.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
}
