"""Keeps a campaign's draft and its tray's next roll the same.

A tray that has just come into play is given the draft. From then on the draft follows the tray,
since the laptop's changes go through the tray too.
"""

from rolltray.logbook import drafts
from rolltray.logbook.drafts import Draft
from rolltray_core import next_roll
from rolltray_core.table import Table
from rolltray_core.types import Json


def fields_to_send(draft: Draft, tray: Table, keeps_secrets: bool, games: list[str]) -> Json:
    """The change that gives the draft to a tray which does not hold it. There may be none.

    A roll that was set up on the tray itself stays, unless one was set up here too, in one of the
    `games` that the tray has.
    """
    theirs, lent = dict(tray.next), draft.lent or {}
    at_start = {"character": tray.party.characters[0].name, "game": tray.party.played()[0]}
    is_its_own = theirs not in (at_start, lent)
    wanted = dict(tray.next if is_its_own and draft.is_blank and not draft.dice else draft.on(tray))
    if wanted["game"] not in games:
        wanted = {"character": wanted["character"], "game": theirs["game"]}
    wanted.pop("private", None)
    is_still_our_pin = theirs.get("private") == lent.get("private") == next_roll.PINNED
    private = draft.private or (is_its_own and not is_still_our_pin and theirs.get("private"))
    if private and keeps_secrets:
        wanted["private"] = private
    return {} if wanted == theirs else dict.fromkeys(theirs) | wanted


def followed(draft: Draft, tray: Table, boot: int, keeps_secrets: bool) -> Draft:
    """The draft as the tray now has it. With older firmware, its privacy stays as it was."""
    setup = dict(tray.next)
    if draft.private and not keeps_secrets:
        setup["private"] = draft.private
    holder = drafts.holder_name(tray.id, boot)
    return draft.following(setup, tray.party).held(holder, lent=dict(tray.next))
