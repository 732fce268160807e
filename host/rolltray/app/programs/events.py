"""The logbook as other programs may follow it: every campaign's public events, by cursor."""

from contextlib import closing
from dataclasses import dataclass
from itertools import islice, takewhile

from rolltray import games
from rolltray.app.damage import watched
from rolltray.app.programs import requests
from rolltray.app.visibility import Audience, may_see
from rolltray.logbook import dice_requests
from rolltray.logbook.book import Logbook
from rolltray.logbook.dice_requests import DiceRequest
from rolltray.logbook.entry import Entry
from rolltray_core.refusal import Refusal

FOREIGN_CURSOR = "cursor"  # a refusal's code


@dataclass(frozen=True)
class Told:
    entry: Entry
    roll: Entry | None = None  # the roll that it is or belongs to, as this event leaves it
    request: DiceRequest | None = None  # which that roll answered


def is_hide(entry: Entry) -> bool:
    """It is private like its roll. Yet whoever was told of the roll must hear that it has gone."""
    return entry.event["type"] == "hide"


def logbook_id(logbook: Logbook) -> str:
    """Campaigns are never deleted, so the first one's table names the whole logbook."""
    logbook.campaign()
    return logbook.campaigns()[0].table_id


def require_own_cursor(logbook: Logbook, cursor: int, of_logbook: str | None) -> None:
    """No private event's cursor is ever given out, so this cannot be used to probe for one."""
    if cursor > logbook.last_public_cursor() or of_logbook not in (None, logbook_id(logbook)):
        raise Refusal(
            FOREIGN_CURSOR,
            "That cursor is from another logbook, or from before this one was restored."
            " Start again with after=now, or after=0.",
        )


def after(logbook: Logbook, cursor: int, most: int) -> tuple[list[Told], bool]:
    """The next events, and whether there are more."""
    newest = logbook.cursor()
    requests.bring_up_to_date(logbook)  # so that every roll that answers a request is marked
    with closing(logbook.entries(after=cursor)) as entries:
        settled = takewhile(lambda entry: entry.cursor <= newest, watched(entries))
        seen = (each for each in settled if is_hide(each) or may_see(Audience.PUBLIC, each))
        found = list(islice(seen, most + 1))
        return [_told(logbook, each) for each in found[:most]], len(found) > most


def _told(logbook: Logbook, entry: Entry) -> Told:
    if is_hide(entry):
        return Told(entry)
    is_first = entry.place == (entry.root_table, entry.root)
    family = [entry] if is_first else logbook.family(entry.root_table, entry.root) or [entry]
    so_far = [each for each in family if each.cursor <= entry.cursor]
    undone = {
        (each.event.get("of_table", each.event["table"]), each.event["of"]): kind == "undo"
        for each in so_far
        if (kind := each.event["type"]) in ("undo", "redo")
    }
    standing = [
        each
        for each in so_far
        if games.is_roll(each.event)
        and may_see(Audience.PUBLIC, each)
        and not undone.get(each.place)
    ]
    request = dice_requests.answered_by(logbook.db, family[0].cursor)
    return Told(entry, standing[-1] if standing else None, request)
