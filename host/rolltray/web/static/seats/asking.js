// The host asks a player, or everyone, for a roll, and says what is at stake.

import { Calls } from "../components/calls.js";
import { Button, SelectField, TextField, Toggle } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { everyone } from "../games/form.js";
import { game, playedGames } from "../games/index.js";
import { html, useState } from "../lib/ui.js";
import { newId, present } from "../lib/words.js";
import { state } from "../play/store.js";
import { seats } from "./phones.js";

export const AskButton = () => html`<${Button} onClick=${() => openDialog(AskForRoll)}>Ask for a roll<//>`;

/** The calls that wait, on the host's stage. A character with no phone is rolled from here, and so is any in private. */
export function OpenCalls() {
  const { calls, phones, private: isPrivate } = state.value;
  const hasPhone = (name) => phones.seats.some(({ characters, connected }) => connected && characters.includes(name));
  const actions = (call) => [
    call.waiting.filter((name) => isPrivate || !hasPhone(name)).map((character) => html`
      <${Button} key=${character} onClick=${() => seats("take", { call: call.id, character })}>Set it up for ${character}<//>`),
    html`<${Button} key="withdraw" kind="link" onClick=${() => seats("withdraw", { call: call.id })}>Withdraw<//>`,
  ];
  return html`<${Calls} calls=${calls} actions=${actions} />`;
}

function AskForRoll() {
  const { table, rules } = state.value;
  const games = playedGames(table, rules).filter(({ name }) => !game(name).hasManyRollers);
  const [id] = useState(newId);
  const [who, setWho] = useState([]); // nobody is everyone
  const [stakes, setStakes] = useState("");
  const [fields, setFields] = useState({ game: (games.find(({ name }) => name === table.next.game) ?? games[0])?.name });
  const flip = (name) => setWho(who.includes(name) ? who.filter((each) => each !== name) : [...who, name]);
  const { CallFields } = game(fields.game);
  return html`
    <${Dialog} title="Ask for a roll" submit="Ask" onSubmit=${() => seats("ask", { id, characters: who, stakes, fields: present(fields) })}>
      <${TextField} label="What is at stake" value=${stakes} onText=${setStakes} placeholder="Cross the rope bridge, or fall" />
      <div class="row" role="group" aria-label="Who rolls">
        <${Toggle} pressed=${!who.length} onClick=${() => setWho([])}>Everyone<//>
        ${everyone(table).map((name) => html`<${Toggle} key=${name} pressed=${who.includes(name)} onClick=${() => flip(name)}><span class="names">${name}</span><//>`)}
      </div>
      <div class="pairs call-fields">
        ${games.length > 1 && html`
          <${SelectField} label="Game" options=${games.map(({ name, title }) => [name, title])} value=${fields.game} onPick=${(name) => setFields({ game: name })} />`}
        ${CallFields && html`<${CallFields} key=${fields.game} fields=${fields} table=${table} rules=${rules} set=${(changes) => setFields((now) => ({ ...now, ...changes }))} />`}
      </div>
      <p class="hint">It shows here, on the overlay, the television and their phones, until they have rolled.</p>
    <//>`;
}
