// Moving the keyboard's focus between panels.

/** Gives the focus to the open question's box, or to its card while that is covered. */
export function goToAnswer() {
  const card = /** @type {HTMLElement} */ (document.getElementById("question"));
  const box = card.querySelector("input");
  (box ?? card).focus();
  box?.select();
}

/** Gives the focus to whatever answers the first open question or choice. */
export const goToQuestion = () => goTo(document.querySelector(".ask[data-first], .ask [data-first]"));

/** It says whether the page shows a choice for that character. @param {string} name */
export const goToChoice = (name) => goTo(document.querySelector(`.ask[aria-label="${CSS.escape(name)}'s choice"] [data-first]`));

/** @param {HTMLElement | null} answer */
function goTo(answer) {
  answer?.closest(".ask").scrollIntoView({ block: "nearest" });
  answer?.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
  return Boolean(answer);
}

export const showStage = () => document.getElementById("stage")?.scrollIntoView({ block: "nearest" });
