// Preact, its hooks and signals, and htm's templates. Text in a template never becomes markup,
// and never reorders the text around it.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";
import { isolate, isolateChildren } from "./bidi.js";

export { Fragment, render } from "../vendor/preact.js";
export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { batch, computed, effect, signal, useSignal } from "../vendor/signals.js";

export const html = htm.bind((type, props, ...children) => (
  h(type, props?.title ? { ...props, title: isolate(props.title) } : props, ...isolateChildren(children))));
