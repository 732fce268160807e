// After the table's code is scanned: pick a character, or make one.

import { Button, Select, TextField } from "../components/controls.js";
import { notify, Toast } from "../components/notice.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { range } from "../lib/words.js";
import { doneJoining, joiningId } from "./kept.js";
import { Message } from "./message.js";
import { isStuck, keepTrying, tryOnce } from "./requests.js";
import { earlierSeat } from "./seat.js";

const LOOK_AGAIN_MS = 3000; // others are picking too

/** @param {{invitation: string, onSeat: (token: string) => void}} props */
export function Join({ invitation, onSeat }) {
  const [party, setParty] = useState(null);
  const [id] = useState(joiningId);
  const [isJoining, setJoining] = useState(false);

  useEffect(() => {
    let timer;
    let isShown = true;
    async function look(isFirst) {
      const found = await (isFirst ? keepTrying : tryOnce)("/join", invitation);
      const token = isFirst && !found.error && (await earlierSeat(found.id));
      if (token) return onSeat(token);
      if (found) setParty(found);
      if (isShown && !found?.error) timer = setTimeout(look, LOOK_AGAIN_MS);
    }
    look(true);
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, []);

  async function join(fields) {
    if (isJoining) return;
    setJoining(true);
    const { token, error } = await keepTrying("/join", invitation, JSON.stringify({ id, ...fields }));
    setJoining(false);
    if (error) return notify(error);
    doneJoining();
    onSeat(token);
  }

  if (!party || party.error) return html`<${Message} words=${party?.error ?? "Looking for the table…"} />`;
  return html`
    <main class="joining">
      <h1><img src="/static/icon.svg" alt="" />${party.campaign}</h1>
      ${isStuck.value && html`<p class="warning" role="status">The table is not answering. Still trying…</p>`}
      ${party.characters.length > 0 && html`
        <section class="card" aria-label="Pick a character">
          <h2>Who do you play?</h2>
          ${party.characters.map(({ name, free }) => html`
            <${Button} key=${name} kind="pick" data-taken=${!free || null} onClick=${() => join({ character: name })}>
              <span class="names">${name}</span>${!free && html`<small>on another phone</small>`}
            <//>`)}
        </section>`}
      <${NewCharacter} party=${party} onMake=${(fields) => join({ ...fields, new: true })} />
    </main>
    <${Toast} />`;
}

/** @param {{party: Json, onMake: (fields: Json) => unknown}} props */
function NewCharacter({ party: { characters, rules, uses_pools: hasPools }, onMake }) {
  const [name, setName] = useState("");
  const [pools, setPools] = useState(rules.pools);
  const sizes = [...range(1, rules.poolSize).map((size) => [size, `${size} ${size === 1 ? "die" : "dice"}`]), [null, "Rolled"]];
  function submit(event) {
    event.preventDefault();
    onMake({ character: name, ...(hasPools && { pools }) });
  }
  return html`
    <form class="card" aria-label="Make a character" onSubmit=${submit}>
      <h2>${characters.length ? "Or make a character" : "Make your character"}</h2>
      <${TextField} label="Name" value=${name} onText=${setName} required autocapitalize="words" enterkeyhint="go" />
      ${hasPools && html`
        <div class="sizes">
          ${pools.map(([pool, size], index) => html`
            <label class="field"><span>${pool}</span>
              <${Select} label=${pool} options=${sizes} value=${size} onPick=${(picked) => setPools(pools.with(index, [pool, picked]))} />
            </label>`)}
        </div>`}
      <button class="primary" type="submit">Join</button>
      <p class="hint">You can change all of this later, under Sheet.</p>
    </form>`;
}
