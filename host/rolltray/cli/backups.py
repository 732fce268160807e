"""`rolltray backup` and `rolltray restore`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Option

from rolltray.app.backups import making, restoring
from rolltray.app.damage import events
from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook.damage.salvage import Findings

# What a game master must look at, by the table that could not be read whole.
_TO_CHECK = {
    "campaigns": "Check the party with rolltray status, and the names with rolltray campaign list.",
    "drafts": "Check the next roll: if it was to be private, set that again.",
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
    as_json: options.AsJson = False,
) -> None:
    """Mend a damaged logbook: keep all that can be read, and take the rest from a backup."""
    restored = restoring.restore(home(), anew)
    found, kept_in = restored.found, restored.kept_in
    if found.is_sound and anew:
        raise RolltrayError(
            "The logbook is sound, and was left as it is. For a new story: rolltray campaign new"
        )
    if as_json:
        counts = {
            key: getattr(found, key) * (not anew) for key in ("events", "from_backup", "lost")
        }
        screen.say_json(
            counts | {"damaged": not found.is_sound, "kept_in": kept_in and str(kept_in)}
        )
    elif found.is_sound:
        screen.say(f"The logbook is sound ({events(found.events)}), and was left as it is.")
    elif anew:
        screen.say(f"Rolltray starts anew. What there was is kept in {kept_in}.")
    else:
        for line in _report(found):
            screen.say(line)
        if kept_in:
            screen.say(f"The damaged file is kept in {kept_in}.")


def _report(found: Findings) -> Iterator[str]:
    taken = f", {found.from_backup:,} of them from the backup of {found.backup}"
    taken *= bool(found.from_backup)
    yield f"The logbook is restored. It has {events(found.events)}{taken}."
    if found.lost:
        yield f"Missing: {events(found.lost)}. rolltray log shows where."
    if found.is_end_unknown:
        yield "Anything later than the last event in rolltray log could not be found."
    if found.lost or found.is_end_unknown:
        yield "If you played on a tray, plug it in: it sends its newest rolls again."
    else:
        yield "No event was lost."
    yield from (words for table, words in _TO_CHECK.items() if table in found.tables)
