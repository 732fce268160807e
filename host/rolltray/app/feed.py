"""What the screens that follow the logbook show of it."""

from contextlib import closing

from rolltray import games
from rolltray.app.visibility import Audience, Player, Viewer, may_see
from rolltray.logbook import search, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray_core import games as rules
from rolltray_core.character import Character
from rolltray_core.table import Table

CHOICE = "choose"
Shown = tuple[Entry, Entry | None]  # a roll as it now stands, and the choice that was made for it


def last_roll(logbook: Logbook, campaign: Campaign) -> Shown | None:
    """For the host: the roll that was last made, corrected or chosen for."""
    with closing(logbook.newest_first(campaign, "correct", CHOICE, *rules.NAMES)) as entries:
        found = next((each for each in entries if _has_a_roll(logbook, each)), None)
    return as_it_stands(logbook, found, Audience.HOST) if found else None


def last_public_roll(
    logbook: Logbook, campaign: Campaign, viewer: Viewer = Audience.PUBLIC
) -> Shown | None:
    """For onlookers: the roll last made or chosen for. Correcting an older one does not count."""
    with closing(logbook.newest_first(campaign, CHOICE, *rules.NAMES)) as entries:
        seen = (each for each in entries if may_see(viewer, each))
        found = next((each for each in seen if _has_a_roll(logbook, each)), None)
    return as_it_stands(logbook, found, viewer) if found else None


def last_roll_of(
    logbook: Logbook, campaign: Campaign, table: Table, own: list[Character], player: Player
) -> Shown | None:
    """The last roll of any of these characters that the player may see, whoever made it."""
    people = {each.who: each.name for each in own}

    def is_theirs(roll: Entry) -> bool:
        rollers = [each for each in rules.thrown(roll.event) if each.who is not None]
        if roll.event["table"] == table.id:
            return any(each.who in people for each in rollers)
        # Numbers mean nothing on another table, and a name may have changed since.
        is_as_made = roll.seat == player.seat and roll.event["type"] != "correct"
        return is_as_made or any(each.roller in people.values() for each in rollers)

    with closing(search.perhaps_rolled_by(logbook, campaign, people, player.seat)) as rolls:
        seen = (as_it_stands(logbook, each, player) for each in rolls if may_see(player, each))
        return next((shown for shown in seen if is_theirs(shown[0])), None)


def is_choice_covered(
    logbook: Logbook,
    campaign: Campaign,
    table: Table,
    who: Character,
    viewer: Viewer = Audience.ROOM,
) -> bool:
    """Whether a character's open choice would give a private roll away to this viewer."""
    roll = roll_with_choice(logbook, campaign, who.name)
    if not roll:
        return table.is_choice_private(who)
    # The choice's own roll may be missing, and then this one is older.
    in_doubt = table.is_choice_private(who) and trays.gaps(logbook.db, campaign.id, roll.cursor)
    return not may_see(viewer, roll) or bool(in_doubt and not roll.private)


def roll_with_choice(logbook: Logbook, campaign: Campaign, character: str) -> Entry | None:
    """The last roll or correction that offered this character a choice, on any table."""
    with closing(logbook.newest_first(campaign, "correct", *rules.NAMES)) as entries:
        opening = (e for e in entries if e.event.get("choices") and not e.undone)
        return next((e for e in opening if e.event.get("character") == character), None)


def _has_a_roll(logbook: Logbook, entry: Entry) -> bool:
    """A choice has none if its roll was lost with a tray's old events."""
    if entry.event["type"] == CHOICE:
        entry = logbook.entry(entry.root_table, entry.root) or entry
    return games.is_roll(entry.event)


def as_it_stands(logbook: Logbook, roll: Entry, audience: Viewer) -> Shown:
    family = logbook.family(roll.root_table, roll.root) or [roll]
    seen = [e for e in family if not e.undone and games.view_of(e.event) and may_see(audience, e)]
    roll = next((entry for entry in reversed(seen) if games.is_roll(entry.event)), roll)
    return roll, next((entry for entry in seen if entry.cursor > roll.cursor), None)
