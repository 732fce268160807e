// Making and changing a character. However much is changed, it is saved as one event.

import { button, labelled, row, select, text } from "./controls.js";
import { dialog } from "./dialog.js";
import { h, range } from "./dom.js";
import { aidWords, strengths } from "./modifiers.js";
import { command, store } from "./store.js";

const sizes = () => range(1, store.state.rules.poolSize).map((n) => [n, `Size ${n}`]);
const colours = () => [[null, "No colour"], ...store.state.rules.colours.map((name) => [name, name])];

export function addCharacter() {
  const draft = { name: "", pools: store.state.rules.pools.map(([name, size]) => ({ name, size, colour: null })) };
  dialog({
    title: "New character",
    submit: "Add",
    content: ({ redraw }) => [
      sheet(draft, redraw, [...sizes(), [null, "Rolled"]]),
      row(addPool(draft, redraw), button("Roll every size", () => {
        for (const pool of draft.pools) pool.size = null;
        redraw();
      })),
      h("p.hint", null, "Share out 2, 3 and 4 in any order, or roll each size as half of 2d4."),
    ],
    onSubmit(fail) {
      const pools = draft.pools.map(({ name, size, colour }) => (colour ? [name, size, null, colour] : [name, size]));
      return command({ type: "add", name: draft.name, pools }, null, fail);
    },
  });
}

export function editCharacter(character) {
  const draft = { name: character.name, pools: character.pools.map((pool) => ({ ...pool, was: pool })) };
  dialog({
    title: `Edit ${character.name}`,
    submit: "Save",
    content: ({ redraw, close, fail }) => [
      sheet(draft, redraw, sizes()),
      row(addPool(draft, redraw)),
      row(bankedAid(character, draft, redraw)),
      row(button("Remove from the party", async () =>
        (await command({ type: "remove", character: character.name }, null, fail)) && close(), {}, "danger")),
    ],
    onSubmit(fail) {
      const { name, discard, grant } = draft;
      const pools = poolChanges(character.pools, draft.pools);
      if (name === character.name && !pools.length && !discard && !grant) return true;
      const now = store.state.table.characters.find((each) => each.name === character.name);
      if (discard && JSON.stringify(now?.aid) !== JSON.stringify(character.aid)) {
        return fail("Their banked aid has changed since this was opened. Cancel, and edit again.");
      }
      const aid = { ...(discard && { discard }), ...(grant && { grant: JSON.parse(grant) }) };
      return command({ type: "edit", character: character.name, name, pools, ...aid }, null, fail);
    },
  });
}

function sheet(draft, redraw, sizeOptions) {
  const poolRow = (pool, index) => {
    const label = `Pool ${index + 1}`;
    const set = (key) => (value) => {
      pool[key] = value;
      if (key === "size") pool.ready = null; // the table works out what a new size leaves ready
      redraw();
    };
    const ready = range(0, pool.size ?? 0).map((n) => [n, `${n} ready`]);
    return row(
      text(`${label} name`, pool.name, set("name"), { required: true }),
      select(`${label} size`, sizeOptions, pool.size, set("size")),
      pool.was && select(`${label} ready`, pool.ready == null ? [[null, "As it fits"], ...ready] : ready, pool.ready, set("ready")),
      select(`${label} colour`, colours(), pool.colour, set("colour")),
      button("✕", () => {
        draft.pools.splice(index, 1);
        redraw();
      }, { "aria-label": `Remove pool ${index + 1}` }));
  };
  return [
    labelled("Name", text("Name", draft.name, (name) => (draft.name = name), { required: true })),
    h("div.parts", null, draft.pools.map(poolRow)),
  ];
}

function addPool(draft, redraw) {
  return button("+ Pool", () => {
    draft.pools.push({ name: "", size: 2, colour: null });
    redraw();
  });
}

function bankedAid({ aid }, draft, redraw) {
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };
  const grants = [false, true].flatMap((lasting) => strengths().map(([strength]) =>
    [JSON.stringify([strength, lasting]), `Bank aid ${aidWords({ strength, lasting })}`]));
  const discards = aid.map((each, index) => [index + 1, `Discard aid ${aidWords(each)}`]);
  return [
    select("Bank aid", [[null, "Bank no aid"], ...grants], draft.grant, set("grant")),
    aid.length > 0 && select("Discard aid", [[null, "Keep all aid"], ...discards], draft.discard, set("discard")),
  ];
}

// Only what the player changed is sent, so a roll made while the form was open is not overwritten.
function poolChanges(before, after) {
  const removed = before.filter((pool) => !after.some(({ was }) => was === pool));
  const changes = after.map(({ was, ...pool }) => {
    const differs = ([key, value]) => value !== was?.[key] && !(key === "ready" && value === null);
    const changed = Object.fromEntries(Object.entries(pool).filter(differs));
    return Object.keys(changed).length && { ...(was && { pool: was.name }), ...changed };
  });
  return [...removed.map(({ name }) => ({ pool: name, remove: true })), ...changes.filter(Boolean)];
}
