// Builds elements, and brings the page in line with them without disturbing focus or typing.
// Text only ever becomes text nodes, so a name or a note cannot become markup.

const SVG = new Set(["svg", "rect", "circle", "path", "text", "line", "g"]);

// h("button.big", {onclick}, "Roll"). False and null attributes and children are left out.
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.append(...nodes(children));
  element.classList.add(...classes);
  element.given = {};
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) {
      // The browser cancels an event whose handler returns false, so no result is passed on.
      element.given[name] = (event) => void value?.(event);
    } else if (name === "value" || name === "checked") {
      element.given[name] = value;
    } else if (name.startsWith("aria-") ? value != null : value !== false && value != null) {
      element.setAttribute(name, value);
    }
  }
  return Object.assign(element, element.given);
}

export function show(parent, ...children) {
  patchChildren(parent, nodes(children));
}

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const present = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, i) => low + i);

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("data-key") ?? node.classList?.[0]}`;

function patchChildren(parent, fresh) {
  const wanted = new Set(fresh.map(keyOf));
  for (const old of [...parent.childNodes]) if (!wanted.has(keyOf(old))) old.remove();
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old && keyOf(old) === keyOf(node)) patch(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
}

function patch(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, [...fresh.childNodes]);
  // The server's copy of a box lags behind the keys. That of a `data-live` box is the page's own.
  const typing = old === document.activeElement && old.type === "text" && !old.dataset.live;
  for (const name of Object.keys({ ...old.given, ...fresh.given })) {
    const value = fresh.given[name] ?? null;
    if (name !== "value" || !(typing || old.value === value)) old[name] = value;
  }
  old.given = fresh.given;
}
