// What the module adds to Foundry's types, and the parts of Rolltray's API that it reads.

interface SettingConfig {
  "rolltray.address": string;
  "rolltray.token": string;
  "rolltray.postUnasked": boolean;
  "rolltray.askInSecret": boolean;
}
interface FlagConfig {
  ChatMessage: { rolltray: { roll: string } };
}
interface AssumeHookRan {
  init: never;
}

declare namespace Rolltray {
  type Place = { table: string; seq: number };
  type Die = { sides: number; face: number; kept: boolean; fate?: number };
  type Event = Place & { type: string; words: string; isolated_words?: string; of?: Place; dice?: Die[]; late?: boolean; demo?: boolean; asked_by?: string; request?: string };
  type Events = { events: Event[]; cursor: number; logbook: string };
  type DiceRequest = { state: string; dice?: { sides: number; face: number }[]; reason?: string };
  type Refusal = { error: string; code: string };
}
