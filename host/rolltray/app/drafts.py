"""Setting up the next roll. `logbook.drafts` says what a draft is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial

from rolltray import games
from rolltray.app.seat import Seat
from rolltray.app.spelling import respell
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, seats
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.drafts import HOST, Draft
from rolltray.logbook.entry import Entry
from rolltray.parse.notes import check_notes
from rolltray_core import check, limits
from rolltray_core import games as rules
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json

_GO_WITH_THE_DICE = ("notation", "system", "vs", "modifier")


def set_up(
    seat: Seat,
    fields: Json,
    notes: Json,
    private: bool | str | None = None,
    seen: object = None,
    keep_dice: bool = False,
) -> None:
    """Change some of the next roll's fields and notes. The rest stay, and null removes one.

    `private` is true, false or "pinned". `seen` is the table's seq on the player's screen: what
    they wrote for a roll that has been made since must not become part of the one after.
    With `keep_dice`, real dice that wait for an answer go on to the new roller, as does all
    of their roll that any character could make.
    """
    check_notes(_merged({}, notes) if isinstance(notes, dict) else notes)
    table = seat.keeper.table()
    before = drafts.load(seat.logbook.db, seat.campaign.id, seat.draft_name)
    _require_no_roll_since(seat, table, seen)
    fields = respell(fields, table) | ({} if private is None else {"private": private or None})
    if keep_dice and before.dice and "game" not in fields:
        fields = {k: v for k, v in table.next.items() if k in _GO_WITH_THE_DICE} | fields
    with _passing_dice_on(seat) if keep_dice and before.dice else nullcontext():
        if not _come_back_to(seat, before, fields, table) and fields:
            seat.keeper.set_next(fields)

    def with_notes(draft: Draft) -> Draft:
        view = games.view(draft.setup.get("game", table.next["game"]))
        return replace(draft, notes=view.tidy_notes(draft.setup, _merged(draft.notes, notes)))

    if notes and not before.held_by:
        seat.keeper.set_next({})  # so that the draft knows which roll they are for
    change(seat.logbook, seat.campaign, with_notes, seat.draft_name)


def change(
    logbook: Logbook, campaign: Campaign, edit: Callable[[Draft], Draft], seat: str = HOST
) -> None:
    with logbook.transaction() as db:
        drafts.keep(db, campaign.id, edit(drafts.load(db, campaign.id, seat)), seat)


def tell(logbook: Logbook, campaign: Campaign, notice: str, seat: str = HOST) -> None:
    """Leave the seat a notice. An empty one takes the last away."""
    change(logbook, campaign, lambda draft: replace(draft, notice=notice), seat)


def tell_not_rolled(logbook: Logbook, thrown_in: Campaign, reason: str, dice: str) -> None:
    """Say that dice were dropped, in the campaign that the seat is looking at."""
    tell(
        logbook, logbook.campaign(), drafts.load(logbook.db, thrown_in.id).not_rolled(reason, dice)
    )


@contextmanager
def _passing_dice_on(seat: Seat) -> Iterator[None]:
    """The draft is told beforehand, so that no screen ever finds it without its question.

    One transaction cannot do that, since a tray's change is stored by the follower's thread.
    """

    def mark(is_on: bool) -> None:
        edit = partial(replace, passes_dice_on=is_on)
        change(seat.logbook, seat.campaign, edit, seat.draft_name)

    mark(True)
    try:
        yield
    finally:
        mark(False)


def _require_no_roll_since(seat: Seat, table: Table, seen: object) -> None:
    last = table.seq if seen is None else check.whole(seen, "seen", 0, limits.COUNTER)
    since = (seat.logbook.entry(table.id, seq) for seq in range(table.seq, last, -1))
    if any(entry is None or _used_the_draft(seat, entry) for entry in since):
        raise RolltrayError("A roll has just used that set-up. Set the next one up afresh.")


def _used_the_draft(seat: Seat, entry: Entry) -> bool:
    whose = seats.draft_name(entry.seat) if entry.seat else HOST
    return entry.event["type"] in rules.NAMES and whose == seat.draft_name


def _come_back_to(seat: Seat, draft: Draft, fields: Json, table: Table) -> bool:
    """Take up a game's set-up again as it was left, if these fields only choose that game."""
    left = draft.other_games.get(str(fields.get("game")))
    if not left or fields.keys() - {"game", "private"}:
        return False
    with suppress(Refusal):  # the party may have changed meanwhile
        own = {k: v for k, v in left["setup"].items() if k not in ("character", "private")}
        seat.keeper.set_next(own | fields)
        change(
            seat.logbook,
            seat.campaign,
            lambda now: replace(now, notes=left["notes"]),
            seat.draft_name,
        )
        return True
    return False


def _merged(notes: Json, changes: Json) -> Json:
    merged = dict(notes)
    for key, note in changes.items():
        earlier = merged.get(key)
        if isinstance(note, dict):
            note = _merged(earlier if isinstance(earlier, dict) else {}, note)
        if note in (None, "", [], {}):
            merged.pop(key, None)
        else:
            merged[key] = note
    return merged
