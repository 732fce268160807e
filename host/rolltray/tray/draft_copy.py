"""Keeps a campaign's draft and its tray's next roll the same.

A tray that has just come into play is given the draft. From then on the draft follows the tray,
since the laptop's changes go through the tray too. Privacy is the choice of whichever side changed
it since the two last agreed. If that cannot be told, it is the more private of the two.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rolltray.logbook import drafts
from rolltray.logbook.drafts import Draft
from rolltray_core import next_roll
from rolltray_core.table import Table
from rolltray_core.types import Json


def with_the_trays_pin(draft: Draft, heard: Mapping[str, Any], now: Mapping[str, Any]) -> Draft:
    """Take the pin off, if the tray had it when it was last `heard` and lacks it `now`.

    A tray keeps a pin through a power cut, so that was a player's choice. A roll that was set up
    under the pin stays private.
    """
    was_pinned = draft.private == next_roll.PINNED and draft.is_privacy_known_to(heard)
    if not was_pinned or now.get("private") == next_roll.PINNED:
        return draft
    setup = {key: value for key, value in draft.setup.items() if key != "private"}
    if draft.dice or not draft.is_blank:
        setup["private"] = True
    return replace(draft, setup=setup)


def fields_to_send(draft: Draft, tray: Table, keeps_secrets: bool, games: list[str]) -> Json:
    """The change that gives the draft to a tray which does not hold it. There may be none.

    A roll that was set up on the tray itself stays, unless one was set up here too, in one of the
    `games` that the tray has.
    """
    theirs, lent = dict(tray.next), draft.lent or {}
    at_start = {"character": tray.party.characters[0].name, "game": tray.party.played()[0]}
    remembered = {key: lent.get(key) for key in at_start}  # through a power cut
    is_its_own = theirs not in (at_start, remembered, lent)
    wanted = dict(tray.next if is_its_own and draft.is_blank and not draft.dice else draft.on(tray))
    if wanted["game"] not in games:
        wanted = {"character": wanted["character"], "game": theirs["game"]}
    wanted.pop("private", None)
    is_still_our_pin = theirs.get("private") == next_roll.PINNED and draft.has_lent_a_pin
    own = is_its_own and not is_still_our_pin and theirs.get("private")
    private = own if own == next_roll.PINNED else draft.private or own
    if private and keeps_secrets:
        wanted["private"] = private
    return {} if wanted == theirs else dict.fromkeys(theirs) | wanted


def privacy_warning(draft: Draft, tray: Table, fields: Json) -> str:
    """What the host must hear, if these fields overrule what may have been chosen on the tray."""
    had, gets = tray.next.get("private"), fields.get("private")
    if gets == next_roll.PINNED != had:
        return (
            "Privacy is pinned on this laptop, so it is now pinned on the tray too, and the rolls"
            " made there meanwhile are private here. To end that: rolltray set private off"
        )
    if had == next_roll.PINNED != gets:
        return "The pin was taken off on this laptop, so it is now off on the tray too."
    if gets and not had and "private" in (draft.lent or {}):
        return "The tray's next roll is private, as it was set up when this laptop last saw it."
    return ""


def followed(draft: Draft, tray: Table, boot: int, keeps_secrets: bool) -> Draft:
    """The draft as the tray now has it. With older firmware, its privacy stays as it was."""
    setup = dict(tray.next)
    if draft.private and not keeps_secrets:
        setup["private"] = draft.private
    holder = drafts.holder_name(tray.id, boot)
    return draft.following(setup, tray.party).held(holder, lent=dict(tray.next))
