"""A campaign in one file, for another laptop. docs/reference/formats.md describes the file.

Taking one in never removes what was played here, and never makes more of it public. If both laptops
have played on, the file's story becomes a campaign of its own.
"""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from rolltray.app import campaigns, damage, mending
from rolltray.errors import RolltrayError
from rolltray.logbook import channels, database, drafts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.carrying import copying, lineage, privacy
from rolltray.logbook.damage import salvage
from rolltray.operating_system import files
from rolltray.parse import names
from rolltray.tray.lease import holder_for
from rolltray_core import check
from rolltray_core.refusal import Refusal

FORMAT = 1
ENDING = "rolltray"
MAX_BYTES = 1_000_000_000  # unpacked: ten times the pictures that a logbook keeps
_ABOUT = "campaign.json"
_ABOUT_BYTES = 10_000
_SPOILT_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)


class Outcome(Enum):
    NEW = "new"
    KNOWN = "known"  # the campaign had everything already
    UPDATED = "updated"
    APART = "apart"  # both had been played on, so the file's is a campaign of its own


@dataclass(frozen=True)
class Imported:
    outcome: Outcome
    campaign: Campaign
    events: int  # that came in
    called: str  # in the file; or, if they are apart, the campaign that it parted from
    is_kept_off_discord: bool = False

    def words(self) -> str:
        way = f'rolltray discord shared --campaign "{self.campaign.name}"'
        off = f" It is not posted to Discord. To post it in the shared channel, run: {way}"
        return self._what_came() + off * self.is_kept_off_discord

    def _what_came(self) -> str:
        name, events = self.campaign.name, damage.events(self.events)
        match self.outcome:
            case Outcome.KNOWN:
                return f"{name} has all that is in this file already. Nothing was changed."
            case Outcome.UPDATED:
                return f"{name} is up to date, with {events} more, and is open."
            case Outcome.APART:
                return (
                    f"{self.called} was played both here and there, so the file's story is now"
                    f" {name} ({events}), which is open. Go on with one, and archive the other."
                )
        renamed = f" The file calls it {self.called}." * (name != self.called)
        return f"{name} is here, with {events}, and is open.{renamed}"


def pack(logbook: Logbook, campaign: Campaign, path: Path) -> int:
    """Gives the number of its events. A file of that name is never replaced."""
    with files.writing(path) as part, tempfile.TemporaryDirectory(prefix="rolltray-") as scratch:
        inner = Path(scratch, database.FILE_NAME)
        with Logbook(inner.parent, database.connect_to_copy(inner)) as packed, logbook.db:
            logbook.db.execute("BEGIN")  # so that it is all of one moment
            copying.copy(logbook, campaign, packed, campaign.name)
            count = packed.cursor()
        if not _is_sound(inner.parent):
            raise database.Damaged
        with zipfile.ZipFile(part, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_ABOUT, json.dumps({"format": FORMAT, "name": campaign.name}))
            archive.write(inner, inner.name)
    return count


def take_in(logbook: Logbook, path: Path, name: str | None = None, shown_as: str = "") -> Imported:
    """`name` is for the campaign, if the file starts one."""
    with _unpacked(path, shown_as or str(path)) as source, logbook.transaction():
        (theirs,) = source.campaigns()
        related = sorted(lineage.compare(logbook, source, theirs), key=lambda e: e.only_there)
        if related and not related[0].only_there:
            return Imported(Outcome.KNOWN, related[0].campaign, 0, theirs.name)
        behind = next((each for each in related if not each.only_here), None)
        if behind and holder_for(logbook, behind.campaign):
            raise RolltrayError(
                f"The tray is carrying {behind.campaign.name}. Put it away, or open another"
                " campaign, and then import the file."
            )
        into = behind.campaign if behind else _place_for(logbook, theirs, name)
        before, parted_from = logbook.cursor(), [] if behind else [e.campaign for e in related]
        ours = copying.copy(source, theirs, logbook, into)
        is_off = not behind and _keep_off_discord(logbook, ours, parted_from)
        channels.move_on(logbook.db, ours.id)
        _share_secrets(logbook, source, before)
        for each in parted_from:
            copying.keep_private(logbook, ours, drafts.load(logbook.db, each.id).private)
        campaigns.open_campaign(logbook, ours.name)
        if behind:
            return Imported(Outcome.UPDATED, ours, behind.only_there, theirs.name)
        if parted_from:
            return Imported(Outcome.APART, ours, source.cursor(), parted_from[0].name, is_off)
        return Imported(Outcome.NEW, ours, source.cursor(), theirs.name, is_off)


def _keep_off_discord(logbook: Logbook, arrived: Campaign, parted_from: list[Campaign]) -> bool:
    """The shared channel was chosen without this campaign in mind, unless it serves its story."""
    db = logbook.db
    if parted_from:
        is_off = any(channels.has_own(db, each.id) for each in parted_from)
    else:
        is_off = channels.is_shared_on(db)
    if not is_off or channels.has_own(db, arrived.id):
        return False
    channels.post_nowhere(db, arrived.id)
    return True


def _share_secrets(logbook: Logbook, source: Logbook, before: int) -> None:
    privacy.cover_arrivals(logbook, before)
    for roll in privacy.to_hide(logbook, source):
        hide = {"type": "hide", "of_table": roll.event["table"], "of": roll.event["seq"]}
        mending.mark(logbook, logbook.campaign(roll.campaign), None, hide)


def _place_for(logbook: Logbook, theirs: Campaign, name: str | None) -> Campaign | str:
    wanted = check.name(names.tidy(theirs.name if name is None else name))
    namesake = logbook.find_campaign(wanted)
    if namesake and copying.is_unused(logbook, namesake):
        return namesake
    if namesake and name is not None:
        raise RolltrayError(f"A campaign is called {namesake.name} already. Pick another name.")
    return copying.free_name(wanted, [each.name for each in logbook.campaigns()])


@contextmanager
def _unpacked(path: Path, shown_as: str) -> Iterator[Logbook]:
    """It is read through a salvaged copy, which has today's tables and nothing but checked rows."""
    with tempfile.TemporaryDirectory(prefix="rolltray-") as scratch:
        folder = Path(scratch)
        damaged = RolltrayError(
            f"{shown_as} is damaged or cut short, and nothing was taken from it."
            " Copy it again, or export the campaign again."
        )
        try:
            _extract(path, shown_as, folder / database.FILE_NAME)
        except (*_SPOILT_ZIP, KeyError, ValueError, TypeError) as error:
            raise damaged from error
        try:
            is_sound = _is_sound(folder)
        except (sqlite3.Error, *damage.SPOILT, Refusal) as error:
            raise damaged from error
        except RolltrayError as error:
            raise RolltrayError(
                str(error).replace(str(folder / database.FILE_NAME), shown_as)
            ) from None
        with Logbook(folder, database.connect_to_read(folder / salvage.SALVAGED)) as source:
            if not is_sound or len(source.campaigns()) != 1:
                raise damaged
            yield source


def _extract(path: Path, shown_as: str, target: Path) -> None:
    foreign = RolltrayError(
        f"{shown_as} is not a campaign's file. Make one with: rolltray campaign export"
    )
    if path.is_dir():
        raise RolltrayError(f'"{shown_as}" is a folder. Give a file whose name ends in .{ENDING}.')
    if not path.is_file():
        raise RolltrayError(f"There is no file {shown_as}.")
    with path.open("rb") as file:
        # The first entry's name tells a file that was cut short from one that was never ours.
        is_ours = _ABOUT.encode() in file.read(100)
        with suppress(*_SPOILT_ZIP):
            is_ours |= _ABOUT in zipfile.ZipFile(file).namelist()
        if not is_ours:
            raise foreign
        archive = zipfile.ZipFile(file)
        with archive.open(_ABOUT) as about:
            if json.loads(about.read(_ABOUT_BYTES))["format"] > FORMAT:
                raise RolltrayError(f"{shown_as} is from a newer Rolltray. Upgrade to import it.")
        if archive.getinfo(target.name).file_size > MAX_BYTES:
            raise RolltrayError(f"{shown_as} is over the limit of {MAX_BYTES // 10**6:,} MB.")
        with archive.open(target.name) as packed, target.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)


def _is_sound(folder: Path) -> bool:
    return salvage.salvage(folder, folder, damage.can_be_told).is_sound
