// What a phone keeps while its page is closed: its seats, a request that is still unanswered, and word of one that failed.

/** @param {string} name */
function read(name) {
  try {
    return JSON.parse(localStorage.getItem(`rolltray ${name}`));
  } catch {
    return null; // storage is turned off, and the seat's own link then has to do
  }
}

/** @type {(name: string, value: unknown) => void} */
function write(name, value) {
  try {
    localStorage.setItem(`rolltray ${name}`, JSON.stringify(value));
  } catch {
    // as above
  }
}

/** @type {(campaign?: string) => string | null} With no campaign, the seat that was last used. */
export const seatIn = (campaign = "last") => read(`seat ${campaign}`);

/** @type {(campaign: string, token: string) => void} */
export function keepSeat(campaign, token) {
  for (const name of [campaign, "last"]) write(`seat ${name}`, token);
}

/** @param {string} campaign */
export function forgetSeat(campaign) {
  for (const name of [campaign, "last"]) write(`seat ${name}`, null);
}

/** @type {(token: string) => {path: string, body: string, at: number} | null} */
export const unanswered = (token) => read(`unanswered ${token}`);

/** @type {(token: string, request: ReturnType<typeof unanswered>) => void} */
export const keepUnanswered = (token, request) => write(`unanswered ${token}`, request);

/** @type {(token: string) => boolean} Whether a roll had been begun that only the open page could have sent. */
export const wasRolling = (token) => Boolean(read(`rolling ${token}`));

/** @type {(token: string, isRolling: boolean) => void} */
export const keepRolling = (token, isRolling) => write(`rolling ${token}`, isRolling);

/** @type {() => string | null} */
export const lastMissed = () => read("missed");

/** @param {string | null} words */
export const keepMissed = (words) => write("missed", words);

/** The same for each try at joining, so that a lost answer cannot leave the character taken. */
export function joiningId() {
  const made = Array.from(crypto.getRandomValues(new Uint8Array(11)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const id = read("joining") ?? made;
  write("joining", id);
  return id;
}

export const doneJoining = () => write("joining", null);
