// What a tab keeps through a reload. No other tab sees it.

/** @type {(name: string) => any} */
export function beforeReload(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`rolltray ${name}`));
  } catch {
    return null; // storage is turned off, so a reload starts afresh
  }
}

/** @type {(name: string, value: unknown) => void} */
export function keepThroughReload(name, value) {
  try {
    sessionStorage.setItem(`rolltray ${name}`, JSON.stringify(value));
  } catch {
    // as above
  }
}
