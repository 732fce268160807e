// The host's dialog for players' phones: the code to scan, and who sits where.

import { Button, Select } from "../components/controls.js";
import { Dialog, openDialog } from "../components/dialog.js";
import { everyone } from "../games/form.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { asChoices } from "../lib/words.js";
import { Banner } from "../play/banners.js";
import { ask, get, server, state } from "../play/store.js";

/** @type {(step: string, fields?: Json) => Promise<boolean>} */
export const seats = (step, fields) => ask("seats", { step, ...fields });

export function PhonesButton() {
  const { url, seats: all } = state.value.phones;
  useEffect(() => {
    if (location.hash !== "#phones") return; // as `rolltray --lan` opens it
    history.replaceState(null, "", "/");
    openDialog(Phones);
  }, []);
  const count = all.filter(({ connected }) => connected).length;
  return html`<${Button} onClick=${() => openDialog(Phones)}>${url ? `Phones: ${count}` : "Phones"}<//>`;
}

export function PhonesBanners() {
  const { were_on: wereOn, throw: thrower } = state.value.phones;
  return html`
    ${wereOn && html`
      <${Banner} words="Phones were on when Rolltray stopped. They come back by themselves once you turn them on.">
        <${Button} kind="primary" onClick=${() => seats("on")}>Turn phones on<//><${Button} onClick=${() => seats("off")}>Leave them off<//>
      <//>`}
    ${thrower && html`
      <${Banner} words="The next throw under the camera is ${thrower}'s."><${Button} onClick=${() => seats("reclaim")}>Take it back<//><//>`}`;
}

function Phones() {
  const { url } = state.value.phones;
  return html`
    <${Dialog} title="Players' phones" wide=${Boolean(url)}>
      ${url ? html`<${Seating} />` : html`
        <p>Each player can roll from their own phone, with no app or account. The phones and this laptop must be on the same Wi-Fi, which needs no internet.</p>
        <p class="hint">The network is not encrypted, so use one that you trust. Phones never get the camera's picture, or others' private rolls.</p>
        <div class="row"><${Button} kind="primary" onClick=${() => seats("on")}>Show the code<//></div>`}
    <//>`;
}

function Seating() {
  const { phones, table } = state.value;
  const [shownFor, setShownFor] = useState(null); // a character's name, true for the television, or null for everyone
  const own = phones.seats.find(({ characters }) => characters.includes(shownFor));
  const [link, words] = own ? [own.link, `Only for whoever plays ${shownFor}.`]
    : shownFor === true ? [phones.television, "For a television's browser. It can only watch."]
      : [phones.invitation, "Scan this with a phone's camera, then pick a character."];
  const unseated = everyone(table).filter((name) => !phones.seats.some(({ characters, taken }) => taken && characters.includes(name)));
  const showOwn = async (character) => (await seats("link", { character })) && setShownFor(character);
  return html`
    <div class="seating">
      <figure>
        <img src=${server.url(`seats/code?${new URLSearchParams({ link })}`)} alt="A QR code of the link below" />
        <figcaption><p>${words}</p><code id="link">${link}</code></figcaption>
        ${link !== phones.invitation && html`<${Button} onClick=${() => setShownFor(null)}>Show the table's code<//>`}
      </figure>
      <div class="stack">
        <ul class="seats" aria-label="Seats">
          ${phones.seats.filter(({ taken }) => taken).map((seat) => html`<${Seat} key=${seat.id} seat=${seat} unseated=${unseated} onCode=${setShownFor} />`)}
          ${unseated.map((name) => html`
            <li key=${name} aria-label=${name}>
              <span class="names">${name} <small>no phone</small></span>
              <${Button} kind="link" label="Own code for ${name}" onClick=${() => showOwn(name)}>Own code<//>
            </li>`)}
        </ul>
        <p class="hint">If a phone cannot open it, check that it is on this laptop's Wi-Fi, and that the laptop's firewall lets Rolltray in. The network is not encrypted.</p>
        <${Address} url=${phones.url} />
        <p class="hint">For a television on a cable, open <a href="/tv" target="_blank">the television view</a> here.</p>
        <div class="row">
          <${Button} onClick=${() => setShownFor(true)}>Television's code<//>
          <${Button} title="The table's and the television's codes change. Seats stay." onClick=${() => seats("renew")}>New codes<//>
          <${Button} onClick=${() => seats("off")}>Turn phones off<//>
        </div>
      </div>
    </div>`;
}

/** @param {{seat: Json, unseated: string[], onCode: (name: string) => void}} props */
function Seat({ seat: { id, characters, were, connected }, unseated, onCode }) {
  const name = (characters.length ? characters : were).join(" and ");
  const how = !characters.length ? "has left the party" : connected ? "at the table" : "not connected";
  const assign = (character) => character && seats("assign", { seat: id, character });
  return html`
    <li aria-label=${name}>
      <span class="names"><b>${name}</b> <small data-connected=${connected}>${how}</small></span>
      ${unseated.length > 0 && html`<${Select} label="${name}'s phone also plays" options=${[[null, "Also plays…"], ...asChoices(unseated)]} value=${null} onPick=${assign} />`}
      ${characters.length > 0 && html`<${Button} kind="link" label="Own code for ${name}" onClick=${() => onCode(characters[0])}>Own code<//>`}
      <${Button} kind="link" label="Revoke ${name}'s seat" onClick=${() => seats("revoke", { seat: id })}>Revoke<//>
    </li>`;
}

/** For a laptop that is on several networks. @param {{url: string}} props */
function Address({ url }) {
  const [addresses, setAddresses] = useState([]);
  useEffect(() => void get("seats/addresses").then((reply) => setAddresses(reply?.addresses ?? [])), []);
  const now = new URL(url).hostname;
  const options = [...new Set([now, ...addresses])].map((each) => [each, `This laptop is ${each}`]);
  return options.length > 1 && html`<${Select} label="The address" options=${options} value=${now} onPick=${(address) => seats("on", { address })} />`;
}
