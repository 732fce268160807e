"""`rolltray backup` and `rolltray restore`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from rolltray.app.backups import making, restoring
from rolltray.app.backups.precautions import Precautions
from rolltray.app.damage import events
from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook.damage.salvage import Findings

# What a game master must look at, by the table that could not be read whole.
_TO_CHECK = {
    "campaigns": "Check the party with rolltray status, and the names with rolltray campaign list.",
    "preferences": "Check rolltray discord, and the camera. Phones may need a new invitation.",
    "notes": "Some rolls may have lost their notes.",
    "pictures": "Some rolls may have lost their pictures.",
    "seats": "A player whose link no longer works must join again.",
    "pairings": "A program that is no longer let in must be paired again.",
    "die_examples": "Check the taught dice with rolltray dice list.",
}


def backup(as_json: options.AsJson = False) -> None:
    """Check the logbook and back it up now. Rolltray also does so by itself."""
    made = making.back_up(home())
    if as_json:
        screen.say_json({"file": str(made.path)})
    else:
        screen.say(f"The logbook is sound, and is backed up in {made.path}.")


def restore(
    anew: Annotated[
        bool, Option("--anew", help="Move it and its backups aside, and start with an empty one.")
    ] = False,
    yes: Annotated[bool, Option("--yes", help="With --anew, do not ask first.")] = False,
    given_up: Annotated[
        Path | None, Option("--from", metavar="FOLDER", help="Bring back what --anew moved there.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Mend a damaged logbook: keep all that can be read, and take the rest from a backup."""
    if anew and given_up:
        raise RolltrayError("Give --anew or --from, not both.")
    if given_up and (replaced := restoring.bring_back(home(), given_up)):
        words = f"The logbook that was in its place is kept. {_way_back(replaced)}"
        screen.say(words, err=as_json)
    if anew:
        restored = restoring.start_anew(home(), lambda found: _confirm(found, yes, as_json))
    else:
        restored = restoring.restore(home())
    found, kept_in = restored.found, restored.kept_in
    if as_json:
        counts = {
            key: getattr(found, key) * (not anew) for key in ("events", "from_backup", "lost")
        }
        state = {"damaged": not found.is_sound, "kept_in": kept_in and str(kept_in)}
        screen.say_json(counts | state | asdict(restored.precautions))
    elif found.is_sound:
        screen.say(f"The logbook is sound ({events(found.events)}), and was left as it is.")
    elif anew:
        screen.say(f"Rolltray starts anew. What there was is kept. {_way_back(kept_in)}")
    else:
        for line in _report(found, restored.precautions):
            screen.say(line)
        if kept_in:
            screen.say(f"The damaged file is kept in {kept_in}.")


def _confirm(found: Findings, yes: bool, as_json: bool) -> None:
    if yes:
        return
    stake = (
        f"Without --anew, rolltray restore would save {events(found.events)}. Starting anew gives"
        " up every campaign, its backups, the taught dice and the Discord channels."
    )
    if as_json or not screen.is_interactive():
        raise RolltrayError(f"{stake} Add --yes to do so anyway.")
    typer.confirm(f"{stake} Start anew?", abort=True)


def _way_back(kept_in: Path | None) -> str:
    return f'To go back to it, run: rolltray restore --from "{kept_in}"'


def _report(found: Findings, taken: Precautions) -> Iterator[str]:
    part = f", {found.from_backup:,} of them from the backup of {found.backup}"
    yield f"The logbook is restored. It has {events(found.events)}{part * bool(found.from_backup)}."
    if found.lost:
        yield f"Missing: {events(found.lost)}. rolltray log shows where."
    if found.is_end_unknown and found.from_backup == found.events:
        yield f"If anything was played after the backup of {found.backup}, it is lost."
    elif found.is_end_unknown:
        yield "If anything was played after the last event in rolltray log, it is lost."
    if found.lost or found.is_end_unknown:
        yield "If you played on a tray, plug it in: it sends its newest rolls again."
    else:
        yield "No event was lost."
    if taken.discord_off:
        yield (
            "Discord is now off, since you may have turned it off after the backup. Silence again"
            " any campaign that you had, then set the webhook: rolltray discord -"
        )
    if taken.pinned:
        yield (
            "Private is now pinned on in every campaign, since you may have pinned it."
            " To roll in the open, run: rolltray set private off"
        )
    yield from (words for table, words in _TO_CHECK.items() if table in found.tables)
