"""The newest party and rules go where play goes.

A campaign has the laptop's table, and a table for each time that a tray has carried it. They are
never merged. Each tray's table is compared with the laptop's, and with how the two stood when they
last agreed. If only one has changed since, the other takes its contents. If both have, they are
*apart*, and the player chooses.

The laptop takes them when it is next played on, so that merely looking changes nothing. A tray
takes them as soon as it is connected, since its buttons may be pressed at any moment.
"""

from collections.abc import Callable, Iterator
from enum import Enum

from rolltray.app import feed
from rolltray.logbook import ownership, tables, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.ownership import TrayTable
from rolltray.tray import older_firmware
from rolltray.tray.link import TrayLink
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table, new_snapshot
from rolltray_core.types import Json


class Newest(Enum):
    EITHER = "neither has anything that the other lacks"
    LAPTOP = "only the laptop's table has changed"
    TRAY = "only the tray's table has changed"
    APART = "both have changed"


def newest(laptop: Table, tray: TrayTable) -> Newest:
    ours, theirs = laptop.party.contents(), _contents(tray.mirror)
    if ours == theirs:
        return Newest.EITHER
    if tray.pending == ownership.FILL:
        return Newest.LAPTOP
    if tray.apart:  # even if one side has since come back to how it was
        return Newest.APART
    ours_changed = ours != _contents(tray.agreed_laptop)
    if theirs != _contents(tray.agreed_tray):
        return Newest.APART if ours_changed else Newest.TRAY
    return Newest.LAPTOP if ours_changed else Newest.EITHER


def apart(logbook: Logbook, campaign: Campaign) -> Table | None:
    """A tray's table that was played apart from the laptop's, until the player has chosen."""
    unsettled = ownership.unsettled(logbook, campaign)
    laptop = preview(logbook, campaign, tables.laptop_table(logbook, campaign))
    found = (tray for tray in unsettled if newest(laptop, tray) is Newest.APART)
    return next((tables.mirror_of(logbook, campaign, tray.id) for tray in found), None)


def preview(logbook: Logbook, campaign: Campaign, laptop: Table) -> Table:
    """The laptop's table as it will be once it has caught up. Nothing is written."""
    for tray in ownership.unsettled(logbook, campaign):
        if newest(laptop, tray) is Newest.TRAY:
            seq, laptop = laptop.seq, tables.scratch_copy(logbook, campaign, laptop)
            laptop.apply(_from_tray(logbook, tray, laptop))
            laptop.seq = seq
    return laptop


def catch_up(logbook: Logbook, campaign: Campaign, laptop: Table, but: str = "") -> None:
    """Give the laptop's table what was played on a tray. The caller holds a transaction."""
    for tray in ownership.unsettled(logbook, campaign):
        standing = None if tray.id == but else newest(laptop, tray)
        if standing is Newest.TRAY:
            take(logbook, campaign, laptop, tray)
        elif standing is Newest.EITHER:
            ownership.agree(logbook, tray.id, laptop.snapshot())
        elif standing is Newest.APART:
            ownership.mark_apart(logbook, tray.id)


def take(logbook: Logbook, campaign: Campaign, laptop: Table, tray: TrayTable) -> None:
    """Give the laptop's table this tray's contents, whatever it had."""
    command_id = tables.new_command_id()
    logbook.attach(command_id, {"origin": "the tray"}, False)
    laptop.apply(_from_tray(logbook, tray, laptop) | {"id": command_id})
    tables.keep_laptop_table(logbook, campaign, laptop)
    ownership.agree(logbook, tray.id, laptop.snapshot())


def overrule(logbook: Logbook, tray: TrayTable) -> None:
    """Let the laptop's contents count as the newer, so that the tray takes them when it can."""
    ownership.agree(logbook, tray.id, tray.mirror)


class ToTray:
    """What a follower calls whenever it has heard all that its tray has to say.

    `wanted` gives the campaign that the tray should carry. Unless `follows_play`, a party moves
    only onto a table that was just started for it.
    """

    def __init__(self, wanted: Callable[[Logbook], Campaign], follows_play: bool = True) -> None:
        self._wanted, self._follows_play = wanted, follows_play
        self._refused: tuple[str, Json] | None = None  # not to be tried again and again

    def wanted(self, logbook: Logbook) -> Campaign:
        return self._wanted(logbook)

    def __call__(self, link: TrayLink) -> None:
        logbook, wanted = link.logbook, self.wanted(link.logbook)
        pending = ownership.pending(logbook, link.table_id)
        if link.campaign != wanted or pending == ownership.REPLACE:
            link.start_table(wanted)
        with logbook.transaction():
            laptop = tables.laptop_table(logbook, wanted)
            catch_up(logbook, wanted, laptop, but=link.table_id)
            tray = ownership.tray_table(logbook, link.table_id)
            assert tray is not None
            standing = newest(laptop, tray)
            moved = _contents(tray.agreed_laptop) != laptop.party.contents()
            if standing is Newest.EITHER and (moved or pending or tray.apart):
                ownership.agree(logbook, tray.id, laptop.snapshot())
            elif standing is Newest.APART:
                ownership.mark_apart(logbook, tray.id)
        left_apart = apart(logbook, wanted) if pending else None
        if left_apart and left_apart.id != tray.id:
            # The tray goes on with the party that it had when it last carried this campaign.
            if self._hand_over(link, left_apart, tray):
                with logbook.transaction():
                    ownership.agree(logbook, left_apart.id, laptop.snapshot())
                    ownership.mark_apart(logbook, tray.id)
        elif standing is Newest.LAPTOP and (self._follows_play or pending):
            self._hand_over(link, laptop, tray)

    def _hand_over(self, link: TrayLink, source: Table, tray: TrayTable) -> bool:
        attempt = tray.id, source.party.contents()
        if attempt == self._refused:
            return False
        try:
            for command in _to_tray(link, source, tray):
                command_id = tables.new_command_id()
                link.logbook.attach(command_id, {"origin": "the laptop"}, False)
                seq = link.carry_out(command | {"id": command_id})
        except Refusal as refusal:
            if refusal.code != "stale":  # else a button was quicker, and the two are compared again
                self._refused = attempt
                link.warn(f"The tray could not take {link.campaign.name}'s party. {refusal}")
            return False
        ownership.agree(link.logbook, tray.id, source.snapshot(), link.snapshot_after(seq))
        return True


def _contents(snapshot: Json | None) -> Json:
    return tables.read_only(snapshot or new_snapshot("new")).party.contents()


def _command(logbook: Logbook, source: Table, contents: Json, after: int) -> Json:
    campaign = ownership.campaign_of(logbook, source.id)
    assert campaign is not None
    choosing = [each for each in source.party.characters if each.open]
    is_secret = any(feed.is_choice_covered(logbook, campaign, source, each) for each in choosing)
    return {"type": "handover", **contents, "after": after} | (
        {"private": True} if is_secret else {}
    )


def _from_tray(logbook: Logbook, tray: TrayTable, laptop: Table) -> Json:
    source = tables.read_only(tray.mirror)
    contents = source.party.contents()
    if "handover" not in trays.abilities(logbook.db, tray.id):
        contents = older_firmware.with_what_it_lacks(contents, laptop.party.contents())
    return _command(logbook, source, contents, laptop.seq)


def _to_tray(link: TrayLink, source: Table, tray: TrayTable) -> Iterator[Json]:
    command = _command(link.logbook, source, source.party.contents(), tray.mirror["seq"])
    if link.can("handover"):
        yield command
        return
    link.warn(older_firmware.NOTICE)
    yield older_firmware.command_for(command | {"type": "party"})
    yield from older_firmware.rules_for(command, tray.mirror["settings"])
