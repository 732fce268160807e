"""Undo, redo, correction and hiding. They reach a campaign's events on either table."""

from contextlib import suppress
from itertools import islice

from rolltray import games
from rolltray.app import commands, drafts, feed, handover, running
from rolltray.app.keepers import Keeper, StoredKeeper
from rolltray.app.seat import Seat
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook import ownership, tables, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import check, limits
from rolltray_core import games as rules
from rolltray_core.next_roll import is_set_up
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json

Place = tuple[str, int]  # an event's table and seq
TYPES = ("undo", "redo", "correct", "hide", "reveal")


def to_undo(logbook: Logbook, campaign: Campaign, table: Table) -> Place | None:
    """What a plain undo takes back. `table` is the one in play."""
    last = logbook.last_standing(campaign)
    if last and last.event["table"] != table.id:
        place = last.place
        return place if place in standing(logbook, campaign, table) else None
    return (table.id, table.standing[-1]) if last and table.standing else None


def why_no_undo(logbook: Logbook, campaign: Campaign, table: Table) -> str:
    """For when `to_undo` finds nothing. It is empty if nothing stands that a player might mean."""
    last = logbook.last_standing(campaign)
    if not last:
        return ""
    if last.keeper == "tray" and table.id == campaign.table_id:
        return "The newest event was made on the tray, so undoing it needs that tray plugged in."
    moved = next(logbook.newest_first(campaign, "handover"), None)
    if last.event["table"] != table.id or (moved and moved.cursor > last.cursor):
        return "Undo stops where the party was last copied to the laptop or the tray."
    return f"Undo cannot reach further back. It goes {limits.UNDO_DEPTH} steps at most."


def to_redo(logbook: Logbook, campaign: Campaign, table: Table) -> Place | None:
    tops = [
        (each.id, each.undone[-1]) for each in _in_reach(logbook, campaign, table) if each.undone
    ]
    last = logbook.last_standing(campaign) if tops else None
    for undo in islice(
        logbook.newest_first(campaign, "undo"), 2 * limits.UNDO_DEPTH if tops else 0
    ):
        place = undo.event["table"], undo.event["of"]
        if place in tops:
            return place if not last or last.cursor < undo.cursor else None
    return None


def standing(logbook: Logbook, campaign: Campaign, table: Table) -> list[Place]:
    """The events that can be reached now, to be undone or corrected."""
    return [(each.id, seq) for each in _in_reach(logbook, campaign, table) for seq in each.standing]


def undo(seat: Seat, place: Place | None = None, private: bool = False) -> Entry:
    """Take back the newest event, or one alone. A roll's set-up comes back."""
    table = seat.keeper.table()
    newest = to_undo(seat.logbook, seat.campaign, table)
    if not (place := place or newest):
        _explain_last(seat, table)
        raise Refusal(
            "nothing", f"There is nothing to undo (it goes back {limits.UNDO_DEPTH} steps)."
        )
    alone = {} if place == newest else {"alone": True}
    return send(seat, {"type": "undo", "of_table": place[0], "of": place[1], **alone}, private)


def redo(seat: Seat, private: bool = False) -> Entry:
    place = to_redo(seat.logbook, seat.campaign, seat.keeper.table())
    if not place:
        raise Refusal("nothing", "There is nothing to redo. It follows straight after an undo.")
    return send(seat, {"type": "redo", "of_table": place[0], "of": place[1]}, private)


def send(seat: Seat, command: Json, private: bool = False, notes: Json | None = None) -> Entry:
    """A command of one of `TYPES`. Its `of_table` is the table in play unless it says otherwise."""
    if command["type"] in ("hide", "reveal"):
        return mark(seat.logbook, seat.campaign, seat.keeper, command)
    table, command = seat.keeper.table(), dict(command)
    if command.get("of") is None:
        return seat.send(command, notes, private)  # for the engine to refuse
    keeper = _keeper_of(seat, table, command.pop("of_table", table.id), check.seq(command["of"]))
    entry = commands.submit(seat.logbook, keeper, command, notes, private)
    if keeper is not seat.keeper:
        running.catch_up(seat.keeper)
    if command["type"] == "undo":
        _give_back(seat, entry, is_here=keeper is seat.keeper)
    elif command["type"] == "redo":
        _take_privacy_again(seat, entry)
    return entry


def mark(logbook: Logbook, campaign: Campaign, keeper: Keeper | None, command: Json) -> Entry:
    """Hide or reveal a roll. With no keeper, or one that cannot, the laptop's table records it."""
    here = keeper.table().id if keeper else campaign.table_id
    seq, hide = check.seq(command.get("of")), command["type"] == "hide"
    if known := isinstance(command.get("id"), str) and logbook.answer(command["id"]):
        return known
    entry = _own_entry(logbook, campaign, str(command.get("of_table", here)), seq)
    roll = entry and logbook.entry(entry.root_table, entry.root)
    if not entry or not roll or not games.is_roll(roll.event):
        raise RolltrayError(
            f"#{seq} is not a roll of {campaign.name}. Look its number up in the log."
        )
    if all(each.private == hide for each in logbook.family(entry.root_table, entry.root)):
        raise RolltrayError(f"#{seq} is {'private' if hide else 'public'} already.")
    if not keeper or "private" not in trays.abilities(logbook.db, here):
        keeper = keeper if keeper and here == campaign.table_id else StoredKeeper(logbook, campaign)
        here = campaign.table_id
    command = {key: value for key, value in command.items() if key != "of_table"}
    if entry.event["table"] != here:
        command["of_table"] = entry.event["table"]
        command |= _carried_choice(logbook, campaign, keeper.table(), roll, hide)
    return commands.submit(logbook, keeper, command)


def _carried_choice(
    logbook: Logbook, campaign: Campaign, table: Table, roll: Entry, hide: bool
) -> Json:
    """Name the handover that brought this roll's open choice, so that the table covers it too."""
    choosing = {each.name: each.open[0] for each in table.party.characters if each.open}
    for name, seq in choosing.items():
        opening = feed.roll_with_choice(logbook, campaign, name)
        is_alone = list(choosing.values()).count(seq) == 1  # or a reveal would uncover another's
        if opening and (opening.root_table, opening.root) == (roll.root_table, roll.root):
            return {"carried": seq} if hide or is_alone else {}
    return {}


def _explain_last(seat: Seat, table: Table) -> None:
    """Raise if play has moved to another table since the newest event, which undo cannot reach."""
    last = seat.logbook.last_standing(seat.campaign)
    if not last:
        return
    _keeper_of(seat, table, last.event["table"], last.event["seq"])
    moved = next(seat.logbook.newest_first(seat.campaign, "handover"), None)
    if moved and moved.cursor > last.cursor:
        raise Refusal(
            "nothing",
            f"There is nothing to undo: #{last.event['seq']} was made before the party came across"
            " from the other table. Mend the party by editing it.",
        )


def _in_reach(logbook: Logbook, campaign: Campaign, table: Table) -> list[Table]:
    """The table in play; and beside a tray's, the laptop's."""
    return [table] + [tables.laptop_table(logbook, campaign)] * (table.id != campaign.table_id)


def _own_entry(logbook: Logbook, campaign: Campaign, table_id: str, seq: int) -> Entry | None:
    entry = logbook.entry(table_id, seq)
    if entry and entry.campaign != campaign.name:
        raise RolltrayError(
            f"#{seq} belongs to the campaign {entry.campaign}, not {campaign.name}."
        )
    return entry


def _keeper_of(seat: Seat, table: Table, table_id: object, seq: int) -> Keeper:
    logbook, campaign = seat.logbook, seat.campaign
    entry = _own_entry(logbook, campaign, str(table_id), seq)
    if table_id == table.id:
        return seat.keeper
    if table_id != campaign.table_id:
        raise RolltrayError(
            f"#{seq} was made on the tray, and can be changed only while the tray is connected and"
            " has not carried another campaign since. In a terminal, --port connects it."
            " Otherwise mend the party by editing it."
        )
    laptop, tray = StoredKeeper(logbook, campaign), ownership.tray_table(logbook, table.id)
    tray_is_ahead = tray and handover.newest(laptop.table(), tray) is handover.Newest.TRAY
    if tray_is_ahead and entry and ("changes" in entry.event or "pool" in entry.event):
        raise Refusal(
            "blocked", f"The party has changed on the tray since #{seq}. Undo back to it first."
        )
    return laptop


def _give_back(seat: Seat, undo: Entry, is_here: bool) -> None:
    """What the table in play cannot give back by itself: another table's set-up, and privacy."""
    draft = stored_drafts.load(seat.logbook.db, seat.campaign.id)
    roll = seat.logbook.entry(undo.event["table"], undo.event["of"])
    if not roll or roll.event["type"] not in rules.NAMES:
        return
    with suppress(RolltrayError, Refusal):  # the undo itself has been done
        if not is_here and draft.is_blank and "draft" in undo.event:
            notes = {k: v for k, v in undo.notes.items() if k not in ("colours", "demo", "photo")}
            drafts.set_up(seat, undo.event["draft"], notes)
        if undo.private and not draft.private and roll.from_draft:
            drafts.set_up(seat, {}, {}, private=True)


def _take_privacy_again(seat: Seat, redo: Entry) -> None:
    """The mark that the undo gave back is used up, unless a roll has been set up under it."""
    draft = stored_drafts.load(seat.logbook.db, seat.campaign.id)
    roll = seat.logbook.entry(redo.event["table"], redo.event["of"])
    is_only_marked = draft.private is True and not (
        draft.notes or draft.dice or is_set_up(seat.keeper.table().next)
    )
    if roll and roll.from_draft and redo.private and is_only_marked:
        with suppress(RolltrayError, Refusal):  # the redo itself has been done
            drafts.set_up(seat, {}, {}, private=False)
