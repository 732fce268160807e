// Making and changing a character. However much is changed, it is saved as one event.

import { button, focusNewBox, labelled, row, select, text } from "./controls.js";
import { dialog } from "./dialog.js";
import { h, range } from "./dom.js";
import { aidKinds, aidRow, aidWords, eitherWay } from "./modifiers.js";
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
      return command({ type: "add", name: draft.name, pools }, { first: true }, fail);
    },
  });
}

export function editCharacter(character) {
  const draft = {
    name: character.name,
    pools: character.pools.map((pool) => ({ ...pool, was: pool })),
    traits: character.traits.map((trait) => ({ ...trait })),
  };
  // They may be renamed elsewhere while this is open, and their name may pass to someone else.
  const now = () => store.state.table.characters.find(({ id }) => id === character.id);
  const send = (fields, fail) =>
    (now() ? command({ character: now().name, ...fields }, null, fail) : fail(`${character.name} has left the party.`));
  dialog({
    title: `Edit ${character.name}`,
    submit: "Save",
    content: ({ redraw, close, fail }) => [
      sheet(draft, redraw, sizes()),
      row(addPool(draft, redraw), addTrait(draft, redraw)),
      traitRows(draft, redraw),
      row(bankedAid(character, draft, redraw)),
      row(button("Remove from the party", async () =>
        (await send({ type: "remove" }, fail)) && close(), {}, "danger")),
    ],
    onSubmit(fail) {
      const { name, discard, grant, grantName } = draft;
      const pools = poolChanges(character.pools, draft.pools);
      const traits = traitChanges(character.traits, draft.traits);
      const changes = {
        ...(name !== character.name && { name }),
        ...(pools.length && { pools }),
        ...(traits.length && { traits }),
        ...(discard && { discard }),
        ...(grant && { grant: aidRow(grant, grantName) }),
      };
      if (!Object.keys(changes).length) return true;
      if (discard && JSON.stringify(now()?.aid) !== JSON.stringify(character.aid)) {
        return fail("Their banked aid has changed since this was opened. Cancel, and edit again.");
      }
      return send({ type: "edit", ...changes }, fail);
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
    focusNewBox(redraw);
  });
}

function addTrait(draft, redraw) {
  return button("+ Trait", () => {
    draft.traits.push({ name: "", value: 1 });
    focusNewBox(redraw);
  });
}

function traitRows({ traits }, redraw) {
  return h("div.parts", null, traits.map((trait, index) => row(
    text(`Trait ${index + 1} name`, trait.name, (name) => (trait.name = name), { required: true, placeholder: "Acrobat, clumsy…" }),
    select(`Trait ${index + 1}`, eitherWay(), trait.value, (value) => (trait.value = value)),
    button("✕", () => {
      traits.splice(index, 1);
      redraw();
    }, { "aria-label": `Remove trait ${index + 1}` }))));
}

function bankedAid({ aid }, draft, redraw) {
  const set = (key) => (value) => {
    draft[key] = value;
    redraw();
  };
  const discards = aid.map((each, index) => [index + 1, `Discard aid ${aidWords(each)}`]);
  return [
    select("Bank aid", [[null, "Bank no aid"], ...aidKinds("Bank aid ")], draft.grant, set("grant")),
    draft.grant && text("Aid's name", draft.grantName, set("grantName"), { placeholder: "Its name, if any" }),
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

function traitChanges(before, after) {
  const removed = before.filter((trait) => !after.some(({ name }) => name.trim() === trait.name));
  const changed = after.filter((trait) => !before.some(({ name, value }) => name === trait.name.trim() && value === trait.value));
  return [...removed.map(({ name }) => [name, null]), ...changed.map(({ name, value }) => [name.trim(), value])];
}
