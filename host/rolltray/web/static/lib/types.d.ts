// The JSON that the server sends, and what components share. web/state.py and web/entries.py build it.

type Json = Record<string, any>;
type Children = import("../vendor/preact.js").ComponentChildren;
type Tone = "good" | "mixed" | "bad" | "plain";
/** A value, and its words. */
type Choices<T = any> = [T, string][];
/** An event's table, and its number there. */
type Place = [string, number];

/** A Fate die has six sides, and `fate` is its worth. */
interface ThrownDie { sides: number; face: number | string; kept?: boolean; exploded?: boolean; rerolled?: boolean; success?: boolean; fate?: number }
interface NextDie { sides: number; fate: boolean; cause: "first" | "reroll" | "explosion"; words: string }

/** How it went for one roller. */
interface Result {
  name: string; sides: number; faces: number[]; dice?: ThrownDie[]; pieces?: { text: string; left_out: string }[];
  working: string; modifier: number | null; total: number | null;
  outcome: string; verdict: string; tone: Tone; intent: string; meaning: string;
}

interface Entry {
  cursor: number; latest?: number; table: string; seq: number; root_table: string; root: number;
  type: string; seat: number | null; game: string | null; keeper: string; source: string | null; evening: string; time: string;
  title: string; intent: string; results: Result[]; details: string[]; prompt: string; line: string; speech: string;
  faces: number[] | null; picture: boolean; setup?: Json; rollers?: string[];
  undone: boolean; replaced: boolean; private: boolean; covered: boolean;
  isolated?: Partial<Entry>;
}

/** A roll that the host has asked for. `taken` is the character whose roll a phone has set up. */
interface Call { id: string; words: string; stakes: string; waiting: string[]; taken?: string | null; hint?: string | null }

interface Gap { after: number; line: string }
interface Entries { entries: Entry[]; gaps: Gap[]; more: boolean }

interface Pool { name: string; size: number; ready: number; colour: string | null }
interface Factor { name: string; value: number }
interface Aid { strength: number; lasting: boolean; name?: string | null }
interface Answer { choice: string; pool?: string; label: string; effect: string }

interface Sheet extends Json {
  id: number; name: string; pools: Pool[]; traits: Factor[]; aid: Aid[]; rolls: { name: string; notation: string }[]; rests: number;
  open: { of: number; options: Answer[]; covered?: boolean } | null;
}

interface PartyTable { table?: string; characters: Sheet[]; scene: Factor[]; aid: Aid[]; settings: Json; games: string[]; system: string | null; uses_pools: boolean }
interface Table extends PartyTable {
  table: string; seq: number; next: Json;
  why_no_undo?: string; undo_place: Place | null; redo_place: Place | null; standing_places: Place[];
}

interface Chance { label: string; tone: Tone; percent: number; exact: string }
interface Bar { low: number; high: number; label: string; share: number; at_least: number; tone: Tone }
interface Plan extends Json {
  sides: number; count: number; words: string; next_die?: NextDie | null;
  odds: { modifier: number | null; outcomes: Chance[]; exhausts: Chance[] }[];
}

/** A roll that is being set up, or one side of it. `set` takes only what changes, and null removes. */
interface Draft {
  fields: Json; notes: Json; plan: Plan; table: PartyTable; rules: Json;
  /** Changes when the draft is used up, or becomes another character's. */
  turn: string;
  player?: boolean;
  /** The last roll, unless it is covered. */
  last?: Entry;
  /** The recent history, oldest first, less what is covered. */
  earlier: Entry[];
  /** Makes the next roll private, and leaves a pin as it is. */
  keepPrivate(): void;
  /** Fields as they were given to `type`, while they stand. `isTaken` once the server has them. */
  typed: { fields: Json; isTaken: boolean; refusal: string } | null;
  set(fields: Json, notes?: Json): void;
  /** For fields that the server spells out, and may refuse while they are half typed. */
  type(fields: Json): void;
  roll(): unknown;
}

/** What a correction changes. `was` is the value in the roll as it stands. */
interface Change {
  get(key: string, was: any): any;
  set(key: string, was: any, value: any): void;
  forget(...keys: string[]): void;
}
interface CorrectionProps { entry: Entry; change: Change; roller: string; table: PartyTable; rules: Json }

interface Game {
  Form(props: { draft: Draft }): Children;
  /** Its part of the form that corrects a roll. */
  Corrections?(props: CorrectionProps): Children;
  /** Shown until the roll can be made. */
  hint?: string;
  hasManyRollers?: boolean;
  /** What the host may say of it when asking for a roll. */
  CallFields?(props: Pick<Draft, "fields" | "table" | "rules" | "set">): Children;
  /** For a new set-up. */
  firstFields?(draft: Draft): Json;
  /** For the + and - keys. */
  nudge?(draft: Draft, by: number): void;
  /** Whose real die comes after so many, where several throw. */
  whoseDie?(draft: Draft, given: number): string;
  /** Sets up an earlier roll again: by default, the last. */
  again?(draft: Draft, entry?: Entry): void;
  savedFields?(name: string, table: PartyTable, next: Json): Json;
  /** In notation, whether "20" alone would be added to the usual dice, and not count them or be their target. */
  isBareNumberAModifier?(draft: Draft): boolean;
  /** Whether traits, the scene and banked aid count in it. */
  usesAid?: boolean;
  poolFields?(pool: string): Json;
  /** Whether so many faces can answer a question, where the count is not fixed. */
  takes?(count: number, pool?: Pool): boolean;
  /** Rows of a label and a correction's fields, offered under the last roll. */
  quickCorrections?(entry: Entry, table: PartyTable, rules: Json): [string, Json][];
  choiceNotes?: Record<string, { key: string; label: string; placeholder: string }>;
}

interface State extends Json {
  rules: Json; campaign: string; laptop_table: string; table: Table; plan: Plan; notes: Json;
  private: boolean; pinned: boolean; notice: string; damage: string; stage: Entry | null; history: Entries;
  /** On a player's phone alone. */
  seat?: { id: number; characters: string[]; campaign: string };
}

/** An entry, or anything else that can be covered and has a key of its own. */
interface Secret { covered: boolean; key?: string; root_table?: string; root?: number }
