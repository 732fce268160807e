"""The host lets another program use the API, and stops it again."""

import re
from urllib.parse import urlsplit

from rolltray.errors import RolltrayError
from rolltray.logbook import pairings
from rolltray.logbook.book import Logbook
from rolltray.logbook.pairings import Pairing
from rolltray.parse import names, typed
from rolltray_core import check
from rolltray_core.refusal import Refusal

MOST_PAIRINGS = 16
NO_TOKEN, WRONG_ORIGIN = "token", "origin"  # the codes of refusals
_USUAL_PORTS = {"http": 80, "https": 443}


def pair(logbook: Logbook, name: str, address: str | None) -> tuple[Pairing, str]:
    """Gives the pairing and its token. Pairing a name again revokes the token that it had.

    `address` is any address on the website whose pages will send the token.
    """
    name, origin = check.name(names.new(name)), None if address is None else origin_of(address)
    with logbook.transaction() as db:
        if known := find(logbook, name):
            pairings.revoke(db, known)
        if len(pairings.current(db)) >= MOST_PAIRINGS:
            raise RolltrayError(f"{MOST_PAIRINGS} programs are paired already. Revoke one first.")
        token = pairings.add(db, name, origin)
        return admit(logbook, token, origin), token


def revoke(logbook: Logbook, name: str) -> Pairing:
    with logbook.transaction() as db:
        known = find(logbook, name)
        if not known:
            paired = ", ".join(each.name for each in pairings.current(db)) or "none"
            raise RolltrayError(f"No program is paired as {typed.quoted(name)}. Paired: {paired}.")
        pairings.revoke(db, known)
    return known


def find(logbook: Logbook, name: str) -> Pairing | None:
    """By its name in any letter case."""
    known = {each.name: each for each in pairings.current(logbook.db)}
    return known.get(names.match(names.tidy(name), known))


def admit(logbook: Logbook, token: str, origin: str | None) -> Pairing:
    """`origin` is the one that a browser named. A script names none, and could name any."""
    pairing = pairings.with_token(logbook.db, token)
    if not pairing:
        advice = "rolltray pair NAME" + f" --origin {origin}" * bool(origin)
        raise Refusal(NO_TOKEN, f"That token is missing, wrong or revoked. Run: {advice}")
    if origin not in (None, pairing.origin):
        raise Refusal(WRONG_ORIGIN, "That token is not for this website. Pair it with --origin.")
    return pairing


def is_paired(logbook: Logbook, origin: str) -> bool:
    return any(each.origin == origin for each in pairings.current(logbook.db))


def origin_of(address: str) -> str:
    """An address's scheme, host and port, spelt as a browser's Origin header spells them."""
    try:
        parts = urlsplit(address.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme in _USUAL_PORTS and re.fullmatch(r"[\w.:-]+", host):
            host = f"[{host}]" if ":" in host else host
            is_usual = port in (None, _USUAL_PORTS[parts.scheme])
            return f"{parts.scheme}://{host}" + f":{port}" * (not is_usual)
    except ValueError:
        pass
    raise RolltrayError(
        f"{typed.quoted(address)} is not a website's address. Copy it from the browser's address"
        " bar, as in http://localhost:30000."
    )
