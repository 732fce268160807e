"""The entries under SETUP for the games' rules.

Those of the built-in games are here and not with their screens, since loading every game to open
SETUP would take over a second.
"""

from rolltray_core import limits
from rolltray_core.games import only_rolls
from rolltray_device.ui import games, results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_device.ui.stage import Entry, Screen, Stage


def entries(stage: "Stage") -> "list[Entry]":
    played = stage.table.party.played()
    found: list[Entry] = []
    if "cubes" in played or "contest" in played:
        found.append(_switch(stage, "resolution", ("advanced", "basic"), ("BASIC\t✗", "BASIC\t✓")))
    for game in played:
        if game == "contest":
            words = ("TIE\tSTILL", "TIE\tRISK")
            found.append(_switch(stage, "deadlock", ("standstill", "risk"), words))
        elif game == "tide":
            allowed = stage.table.settings["rests_per_day"]
            found.append(("RESTS\t" + ("-" if allowed is None else str(allowed)), _rests_per_day))
        elif game != "cubes" and not only_rolls(game):
            found += games.get(game).settings(stage)
    return found


def _switch(
    stage: "Stage", name: str, options: "tuple[str, str]", words: "tuple[str, str]"
) -> "Entry":
    """An entry that flips one of the table's settings between its two options."""
    now = options.index(stage.table.settings[name])

    def flip(stage: "Stage") -> "Screen":
        results.apply(stage, {"type": "set", "name": name, "value": options[1 - now]})
        yield from ()

    return words[now], flip


def _rests_per_day(stage: "Stage") -> "Screen":
    """No limit, then each number of short rests a day."""
    now = stage.table.settings["rests_per_day"]
    picked = yield from stage.pick(
        limits.RESTS_PER_DAY + 2,
        lambda at: stage.canvas.line(f"{at - 1} A DAY" if at else "NO LIMIT"),
        0 if now is None else now + 1,
    )
    allowed = picked - 1 if picked else None
    if picked >= 0 and allowed != now:
        results.apply(stage, {"type": "set", "name": "rests_per_day", "value": allowed})
