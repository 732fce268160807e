"""What a game is told about real dice, and what it says that they mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rolltray.vision.reading import Die
from rolltray_core.character import Character
from rolltray_core.table import Table
from rolltray_core.types import Json

# What the reader may call a colour that it has no word for.
SEEN_AS = {"teal": ("green", "blue")}


@dataclass(frozen=True)
class Meaning:
    game: str
    dice: tuple[Die, ...]
    """The best guess, in the order of the roll's faces. It may be too short."""
    count: int
    """How many faces the roll would take."""
    pool: str | None = None
    sides: tuple[str, ...] = ()
    """In a roll with several rollers, those whom these dice are for. They share them evenly."""
    problem: str | None = None
    """Why the player must be asked."""
    short: int = 0
    """The dice that are still expected."""
    open_ended: bool = False
    """Whether more dice may come, though none need to."""

    @property
    def faces(self) -> list[int]:
        return [die.value for die in self.dice if die.value is not None]


@dataclass(frozen=True)
class NextRoll:
    """The roll that the next dice belong to."""

    table: Table
    asked: Json | None = None
    """A command that waits for faces. With none, the table's next roll stands in."""
    thrown: Sequence[str] = ()
    """The rollers who have had their throw, where there are several."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """The colour of a roller's dice, by their name."""

    @property
    def command(self) -> Json:
        """With everything that the table would fill in."""
        return dict(self.table.filled(self.asked or {"type": self.table.next["game"]}))

    @property
    def character(self) -> Character:
        return self.table.party.named(self.command.get("character", self.table.next["character"]))


def counted(meant: Meaning, kind: str) -> Meaning:
    """Checks the number of dice. Of too many, the best guess keeps those that were read best."""
    if len(meant.dice) == meant.count:
        return meant
    best = sorted(meant.dice, key=lambda die: (die.sure, die.confidence))[-meant.count :]
    return replace(
        meant,
        dice=tuple(die for die in meant.dice if die in best),
        problem=f"This roll takes {meant.count} {kind}, not {len(meant.dice)}.",
        short=max(0, meant.count - len(meant.dice)),
    )
