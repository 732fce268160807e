"""What a phone and a television are sent.

Each is put together from named parts, never by taking things out of the host's state, so that
nothing new reaches a player unless it is added here. Another's private roll changes none of it,
except for what that roll does to the party's aid or to the player's own character.
"""

from functools import cached_property
from itertools import islice

from rolltray.app import damage, feed, mending, running
from rolltray.app.players import calls, characters, permission, seating, throw_turn
from rolltray.app.players.keeper import PlayerKeeper, with_draft
from rolltray.app.players.seat import OTHER_CAMPAIGN, PlayerSeat
from rolltray.app.programs import set_up
from rolltray.app.visibility import Audience, Player, Viewer, may_see
from rolltray.capture import players_dice
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, pairings, seats
from rolltray.logbook.dice_requests import DiceRequest
from rolltray.logbook.entry import Entry
from rolltray.logbook.seats import SeatRecord
from rolltray.present import status
from rolltray.tray import lease
from rolltray.web import entries, programs, state
from rolltray.web.broadcast import Shared, View
from rolltray.web.seats import describe_calls
from rolltray.web.services import Context
from rolltray_core import next_roll
from rolltray_core.character import Character
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

PAGE = 12  # entries of history at a time
_SHARED = ("table", "settings", "scene", "aid", "games", "system", "uses_pools")
_UNREADABLE = "Rolltray cannot show this seat. Ask the host to revoke it, and then join again."
_BATCH = 30
_FURTHEST = 600  # entries that are looked through to fill a page


class Common:
    """What all phones' states have in common at one moment, worked out once."""

    def __init__(self, context: Context) -> None:
        self.context, self.logbook, self.campaign = context, context.logbook, context.campaign
        self.table = running.table(self.logbook, self.campaign)
        self._batches: dict[int | None, list[Entry]] = {}
        self._described: dict[int, Json] = {}
        self._stages: dict[Viewer, Json | None] = {}

    @cached_property
    def party(self) -> characters.PartyById:
        return characters.by_id(self.logbook, self.campaign, self.table)

    @cached_property
    def calls(self) -> list[calls.OpenCall]:
        return calls.open_calls(self.logbook, self.campaign, self.table)

    @cached_property
    def has_programs(self) -> bool:
        return bool(pairings.current(self.logbook.db))

    @cached_property
    def request(self) -> DiceRequest | None:
        return set_up.in_turn(self.logbook)

    @cached_property
    def status(self) -> Json:
        return status.describe(self.table)

    @cached_property
    def rules(self) -> Json:
        return state.rules()

    @cached_property
    def senders(self) -> list[tuple[mending.Place, int]]:
        """The events in reach of undo that came from a seat, each with that seat."""
        standing = mending.standing(self.logbook, self.campaign, self.table)
        return seats.senders_of(self.logbook.db, standing)

    @cached_property
    def thrower(self) -> SeatRecord | None:
        return throw_turn.holder(self.logbook)

    @cached_property
    def is_tray_away(self) -> bool:
        holder = lease.holder_for(self.logbook, self.campaign)
        return bool(holder and holder.state == lease.AWAY)

    def visible(self, viewer: Viewer, before: int | None = None) -> list[Entry]:
        """A page of what this viewer may see, oldest first."""
        found: list[Entry] = []
        for _ in range(_FURTHEST // _BATCH):
            if before not in self._batches:
                self._batches[before] = self.logbook.latest(self.campaign, _BATCH, before)
            batch = self._batches[before]
            found += islice((e for e in batch[::-1] if may_see(viewer, e)), PAGE - len(found))
            if len(found) == PAGE or len(batch) < _BATCH:
                break
            before = batch[0].cursor
        return found[::-1]

    def history(self, visible: list[Entry], seat_id: int | None = None) -> Json:
        """A seat's own rolls come with their set-ups, so that it can make them again."""
        described = [self._describe(e, bool(seat_id) and e.seat == seat_id) for e in visible]
        return {"entries": described, "gaps": [], "more": len(visible) == PAGE}

    def _describe(self, entry: Entry, is_own: bool) -> Json:
        if is_own:
            return _uncovered(entries.describe(entry, self.table.party))
        if entry.cursor not in self._described:
            self._described[entry.cursor] = _uncovered(entries.describe(entry))
        return self._described[entry.cursor]

    def stage(self, viewer: Viewer) -> Json | None:
        if viewer not in self._stages:
            shown = entries.stage(feed.last_public_roll(self.logbook, self.campaign, viewer))
            self._stages[viewer] = shown and _uncovered(shown)
        return self._stages[viewer]


def phone_view(token: str) -> View:
    def build(context: Context, shared: Shared) -> Json:
        record = seats.with_token(context.logbook.db, token)
        if not record:
            return {"closed": seating.REVOKED}
        try:
            return context.read(lambda read: phone(_common(read, shared), record))
        except (Refusal, RolltrayError):  # one seat's trouble must not stop every other screen
            return {"away": _UNREADABLE}

    return View(("seat", token), build, has_heartbeat=True)


def television_view(code: str | None) -> View:
    """On the host's own address it needs no code."""

    def build(context: Context, shared: Shared) -> Json:
        if code is not None and not seating.is_code(context.logbook, seating.TELEVISION, code):
            return {"closed": seating.OLD_CODE}
        return television(_common(context, shared))

    return View(("television", code), build, has_heartbeat=True)


def television(common: Common) -> Json:
    return {
        "campaign": common.campaign.name,
        "stage": common.stage(Audience.PUBLIC),
        "history": common.history(common.visible(Audience.PUBLIC)),
        "calls": describe_calls(common.calls),
    }


def phone(common: Common, record: SeatRecord) -> Json:
    logbook, campaign, viewer = common.logbook, common.campaign, Player(record.id)
    if record.campaign_id != campaign.id:
        return {"away": OTHER_CAMPAIGN, "open": campaign.table_id}  # it may have a seat there too
    own = list(characters.played_by(record, common.party).values())
    if not own:
        return {"away": permission.NO_CHARACTER}
    seat = PlayerSeat(logbook, campaign, PlayerKeeper(logbook, campaign, record), record)
    draft = drafts.load(logbook.db, campaign.id, seat.draft_name)
    table, visible = with_draft(common.table, draft, own), common.visible(viewer)
    as_now = draft.following(table.next, table.party)
    has_secrets = any(entry.private for entry in visible)
    names = [each.name for each in own]
    own_roll = entries.stage(feed.last_roll_of(logbook, campaign, table, own, viewer))
    undoable = [place for place, sender in common.senders if sender == record.id]
    return {
        "campaign": campaign.name,
        "laptop_table": campaign.table_id,
        "seat": {"id": record.id, "characters": names, "campaign": campaign.table_id},
        "rules": common.rules,
        "table": {
            **{key: common.status[key] for key in _SHARED},
            "seq": max((e.place[1] for e in visible if e.place[0] == table.id), default=None),
            "next": table.next,
            "standing_places": undoable,
            "undo_place": undoable[-1] if undoable else None,
            "characters": [_sheet(common, viewer, each, own) for each in table.party.characters],
        },
        "plan": state.plan(table),
        "notes": as_now.notes,
        "private": "private" in table.next,
        "pinned": table.next.get("private") == next_roll.PINNED,
        "notice": draft.notice,
        "damage": damage.for_others(logbook.folder),
        "other_games": state.games_left_set_up(draft),
        "stage": common.stage(viewer if has_secrets else Audience.PUBLIC),
        "own_roll": own_roll and _uncovered(own_roll),
        "own_undone": seats.undone_since(
            logbook.db, record.id, own_roll["latest"] if own_roll else 0
        ),
        "last_made": seats.last_roll(logbook.db, record.id),
        "history": common.history(visible, record.id),
        "calls": [
            shown | {"taken": _who_has_taken_up(each, as_now, names)}
            for each, shown in zip(common.calls, describe_calls(common.calls), strict=True)
        ]
        + programs.as_calls(common.request, as_now, names),
        "dice": players_dice.describe(seat) if draft.dice else None,
        "throw": _throw(common, record),
        "has_programs": common.has_programs,
        "tray_away": common.is_tray_away,
    }


def _common(context: Context, shared: Shared) -> Common:
    if Common not in shared or shared[Common].context is not context:
        shared[Common] = Common(context)
    common: Common = shared[Common]
    return common


def _uncovered(described: Json) -> Json:
    """A phone is one person's, so what it is sent needs no cover. It is never sent a picture."""
    return described | {"covered": False, "picture": False}


def _sheet(common: Common, viewer: Player, character: Character, own: list[Character]) -> Json:
    """Of the others, only the names: their dice and their choices would tell of their secrets."""
    if character not in own:
        return {
            "name": character.name,
            "id": character.id,
            "pools": [],
            "aid": [],
            "traits": [],
            "rolls": [],
            "open": None,
        }
    sheet = status.describe_character(character)
    where = common.logbook, common.campaign, common.table
    if sheet["open"] and feed.is_choice_covered(*where, character, viewer):
        sheet["open"] = None
    return sheet


def _who_has_taken_up(asked: calls.OpenCall, draft: drafts.Draft, names: list[str]) -> str | None:
    theirs = [(name, call) for name, call in asked.waiting.items() if name in names]
    found = (name for name, call in theirs if call.is_taken_up(draft.setup, draft.notes, name))
    return next(found, None)


def _throw(common: Common, record: SeatRecord) -> Json:
    thrower = common.thrower
    return {
        "camera": common.context.services.camera.is_watching,
        "paused": common.context.services.camera.pause.words(),
        "mine": bool(thrower and thrower.id == record.id),
        "whose": thrower and " and ".join(thrower.characters.values()),
    }
