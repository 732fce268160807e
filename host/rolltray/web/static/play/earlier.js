// The history that the page shows: the server's newest entries, with earlier pages or a search if asked for.

import { useEffect, useState } from "../lib/ui.js";
import { get, state } from "./store.js";

const TYPING_MS = 150; // a search waits this long for the next key

/**
 * @param {string} query A search, as the query of a URL, or "".
 * @returns {[Entries, () => void]} The entries, and a function that asks for an earlier page.
 */
export function useEntries(query) {
  const { campaign, history: recent } = state.value;
  const view = `${campaign}?${query}`;
  const [reach, setReach] = useState({ view, cursor: Infinity });
  const [fetched, setFetched] = useState(null);
  const backTo = reach.view === view ? reach.cursor : Infinity;
  const isFetched = Boolean(query) || backTo < Infinity;

  // Any event can change how an earlier one is shown, so each new one fetches them all again.
  useEffect(() => {
    if (!isFetched) return undefined;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const found = await fetchBackTo(backTo, query);
      if (isWanted && found) setFetched({ ...found, view });
    }, query ? TYPING_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [view, backTo, recent.entries.at(-1)?.cursor]);

  const older = isFetched && fetched?.view === view ? fetched : null;
  const shown = !older ? recent : query ? older : joined(older, recent);
  return [shown, () => setReach({ view, cursor: shown.entries[0].cursor - 1 })];
}

/** @type {(older: Entries, recent: Entries) => Entries} */
const joined = (older, recent) => ({ ...older, entries: [...older.entries.filter(({ cursor }) => cursor < recent.entries[0]?.cursor), ...recent.entries] });

/** @type {(cursor: number, query: string) => Promise<Entries | null>} */
async function fetchBackTo(cursor, query) {
  const newest = state.peek().history.entries.at(-1)?.cursor ?? 0;
  let all = { entries: [], gaps: [], more: true };
  do {
    const page = await get(`history?before=${all.entries[0]?.cursor ?? newest + 1}&${query}`);
    if (!page) return null;
    all = { gaps: page.gaps, more: page.more, entries: [...page.entries, ...all.entries] };
  } while (all.more && all.entries[0].cursor > cursor);
  return all;
}
