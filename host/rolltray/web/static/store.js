// What the page knows, and how it asks the server for things.

export const store = {
  state: null, // the server's view of the game
  virtual: null,
  camera: null,
  online: true,
  draw: () => {},
};

let queue = Promise.resolve(true);
let unanswered = 0;
let newest = { stamp: -Infinity };
let toastTimer;

export function hear({ stamp = 0, state = null, ...rest }) {
  Object.assign(store, rest);
  if (state && stamp > newest.stamp) newest = { stamp, state };
  // While changes are on their way, the page shows them rather than an older state.
  if (!unanswered && newest.state) store.state = structuredClone(newest.state);
  if (store.state) store.draw();
}

export function setOnline(online) {
  if (online) newest.stamp = -Infinity; // a restarted server has another clock
  hear({ online });
}

// Requests go one at a time, so a roll cannot overtake its set-up. Resolves to whether it worked.
export function ask(action, body, onError = toast) {
  const { table, seq: seen } = store.state.table;
  unanswered += 1;
  queue = queue.then(async () => {
    const reply = await post(action, body instanceof Blob ? body : JSON.stringify({ table, seen, ...body }));
    unanswered -= 1;
    hear(reply.error ? {} : reply);
    if (reply.error) onError(reply.error);
    return !reply.error;
  });
  return queue;
}

export function command(fields, extras, onError) {
  const id = crypto.randomUUID().slice(-12);
  return ask("command", { command: { id, ...fields }, ...extras }, onError);
}

// Changes the next roll. Give only what changes, so that two tabs never overwrite each other: null
// removes a field, and null or "" a note.
export function setUp(fields, notes = {}, extras = {}) {
  const { state } = store;
  Object.assign(state.table.next, fields);
  state.notes = merged(state.notes, notes);
  return ask("next", { fields, notes, ...extras });
}

// `privacy` is false, true for the next roll, or "pinned" for every roll.
export function setPrivate(privacy) {
  Object.assign(store.state, { private: Boolean(privacy), pinned: privacy === "pinned" });
  return ask("next", { private: privacy });
}

// Changes when a roll uses the set-up, or it becomes another character's or campaign's. As a key, it
// replaces a box that is being typed in, so that its text cannot slip into the roll after.
export function turn() {
  const { campaign, stage, table } = store.state;
  return JSON.stringify([campaign, stage?.cursor, table.next.character]);
}

// A name is the player's own text, so it is never looked up among an object's inherited members.
export const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);

export function toast(text, tone = "bad") {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.dataset.tone = tone;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), tone === "bad" ? 8000 : 2000);
}

function merged(notes, changes) {
  const changed = Object.entries(changes).map(([key, note]) =>
    [key, note && typeof note === "object" && !Array.isArray(note) ? merged(own(notes, key) ?? {}, note) : note]);
  return { ...notes, ...Object.fromEntries(changed) };
}

async function post(action, body) {
  try {
    return await (await fetch(`/api/${action}`, { method: "POST", body })).json();
  } catch {
    return { error: "Rolltray did not answer. When it is back, the history shows whether that counted." };
  }
}
