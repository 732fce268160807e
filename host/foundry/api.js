// Speaks to Rolltray's API, and waits for Rolltray whenever it is away.

const RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;
const PLACE = "rolltray.place"; // in the tab's storage: it outlasts a reload, but not the evening

export const token = () => game.settings.get("rolltray", "token").trim();
export const pause = (ms = RETRY_MS) => new Promise((resolve) => setTimeout(resolve, ms));

/** A browser does not say whether a request failed for the one reason or the other. */
export const unreachable = () => `Rolltray does not answer. Start it, and check that it is paired with ${location.origin}.`;

/** Foundry shows both chat and notifications as HTML. @param {string} text */
export function escaped(text) {
  const box = document.createElement("span");
  box.textContent = text;
  return box.innerHTML;
}

/** @param {string} text */
export const warn = (text) => void ui.notifications?.warn(escaped(text));

/** @param {string} path */
function url(path) {
  const address = game.settings.get("rolltray", "address").trim();
  return new URL(`/api/v1/${path}`, address.includes("://") ? address : `http://${address}`);
}

/**
 * Gives the reply, or a refusal. It throws if Rolltray cannot be reached.
 * @param {"PUT" | "DELETE"} method @param {string} path @param {RequestInit} [more]
 * @returns {Promise<Rolltray.DiceRequest | Rolltray.Refusal>}
 */
export async function send(method, path, more) {
  const headers = { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" };
  return (await fetch(url(path), { method, headers, ...more })).json();
}

/**
 * Calls `hear` once for each event, in order, and gives a function that stops this.
 * @param {(event: Rolltray.Event) => Promise<void>} hear
 */
export function follow(hear) {
  /** @type {WebSocket | undefined} */
  let socket;
  let [isStopped, retryMs, heard] = [!token(), RETRY_MS, Promise.resolve()];

  /** @param {Rolltray.Events | Rolltray.Refusal} page */
  function take(page) {
    if ("error" in page) {
      if (page.code === "cursor") sessionStorage.removeItem(PLACE);
      else warn(`Rolltray: ${page.error}`);
      isStopped ||= page.code === "token" || page.code === "origin";
      return;
    }
    retryMs = RETRY_MS;
    // Kept before the events are dealt with, so that no reload can deliver one twice.
    sessionStorage.setItem(PLACE, `after=${page.cursor}&logbook=${page.logbook}`);
    for (const event of page.events) heard = heard.then(() => hear(event)).catch(console.error);
  }

  async function run() {
    while (!isStopped) {
      const opened = new WebSocket(url(`events?${sessionStorage.getItem(PLACE) ?? "after=now"}`).href.replace("http", "ws"));
      socket = opened;
      opened.onopen = () => opened.send(JSON.stringify({ token: token() }));
      opened.onmessage = ({ data }) => isStopped || take(JSON.parse(data));
      await new Promise((resolve) => (opened.onclose = resolve));
      await pause(retryMs);
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
  }

  run().catch(() => warn("Rolltray's address is not valid. Check it in Configure Settings."));
  return () => {
    isStopped = true;
    socket?.close();
  };
}
