// The history that the page has: the server's newest entries, and any earlier pages that were asked for.

import { store, toast } from "./store.js";

const REACH_BACK = ["undo", "redo", "correct", "hide", "reveal"]; // events that change how an earlier one is shown

let earlier = null; // its campaign, entries, gaps, whether there is more, and the newest cursor that it knows of

// Oldest first. Once earlier pages are shown, entries that slide out of the server's window are kept too.
export function known() {
  const { campaign, history: recent } = store.state;
  if (earlier?.campaign !== campaign) earlier = null;
  if (!earlier) return recent;
  const isStale = recent.entries.some(({ cursor, type }) => cursor > earlier.seen && REACH_BACK.includes(type));
  earlier.entries = [...earlier.entries.filter(({ cursor }) => cursor < recent.entries[0]?.cursor), ...recent.entries];
  earlier.seen = recent.entries.at(-1)?.cursor;
  if (isStale) fetchBackTo(earlier.entries[0].cursor, recent);
  return earlier;
}

export function fetchEarlier() {
  const shown = known();
  fetchBackTo(shown.entries[0].cursor - 1, shown);
}

async function fetchBackTo(cursor, from) {
  const { campaign } = store.state;
  const seen = from.entries.at(-1).cursor;
  let all = from;
  try {
    while (all.more && all.entries[0].cursor > cursor) {
      const page = await (await fetch(`/api/history?before=${all.entries[0].cursor}`)).json();
      all = { ...page, entries: [...page.entries, ...all.entries] };
    }
    earlier = { ...all, campaign, seen };
  } catch {
    earlier = null;
    toast("The earlier history could not be fetched.");
  }
  store.draw();
}
