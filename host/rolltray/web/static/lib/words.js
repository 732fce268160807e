// Small helpers for numbers, objects and the words that several components use.

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @type {(low: number, high: number) => number[]} */
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, i) => low + i);

/** @param {Json} fields */
export const present = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));

/**
 * A name is the player's own text, so it is never looked up among an object's inherited members.
 * @type {(object: Json | undefined, name: string) => any}
 */
export const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);

/** @type {(names: string[]) => Choices<string>} */
export const asChoices = (names) => names.map((name) => [name, name]);

/** @param {Aid} aid */
export const aidWords = ({ strength, lasting, name }) => [name, signed(strength), lasting && "lasting"].filter(Boolean).join(" ");

/** @param {Factor} factor */
export const factorWords = ({ name, value }) => `${name} ${signed(value)}`;

/** The whole numbers in typed text. @param {string} text */
export const numbersIn = (text) => text.normalize("NFKC").match(/\d+/g)?.map(Number) ?? [];

/** A phone's page is not a secure context, and so has no `crypto.randomUUID`. */
export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A tray numbers its events apart from the laptop's. @param {Pick<Entry, "keeper" | "seq">} entry */
export const numberOf = ({ keeper, seq }) => `${keeper === "tray" ? "tray " : ""}#${seq}`;
