"""What a game is told about real dice, and what it says that they mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rolltray.games.taught import KnownDie, Owner
from rolltray.vision.reading import Die, Key
from rolltray_core.character import Character
from rolltray_core.table import Table
from rolltray_core.types import Json

# What the reader may call a colour that it has no word for.
SEEN_AS = {"teal": ("green", "blue")}


@dataclass(frozen=True)
class Wanted:
    """One face that a roll takes now, and what was read for it."""

    sides: int
    fate: bool = False
    cause: str = "first"  # or "reroll" or "explosion"
    place: int = 0  # of the die of the first throw that it is, or that called for it
    dice: tuple[Die, ...] = ()  # a d100 has two
    face: int | None = None


@dataclass(frozen=True)
class Shown:
    face: int
    dice: tuple[Die, ...] = ()  # none, if it was typed


@dataclass(frozen=True)
class Begun:
    """A roll whose first dice have fallen, in a game where dice may call for more."""

    game: str
    notation: str
    fields: Json
    """As in `Meaning`."""
    places: tuple[tuple[Shown, ...], ...]
    """Each die of the first throw, followed by those that it called for."""
    is_whole: bool

    @property
    def shown(self) -> list[Shown]:
        return [each for place in self.places for each in place]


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
    wanted: tuple[Wanted, ...] = ()
    """Each of the `count` faces. A game of one kind of die leaves this out, and all below."""
    notation: str = ""
    fields: Json = field(default_factory=dict)
    """What the dice themselves say of the roll's command, where nothing was set up."""
    any_count: bool = False
    """Whether an answer may have another number of faces."""
    choices: tuple[Json, ...] = ()
    """The likely answers, each with `faces` as they are typed, and `words`."""
    earlier: tuple[Json, ...] = ()
    """The dice of the roll's earlier throws."""
    next_die: Json | None = None
    """As `GameView.next_die`, when those call for more and none has been thrown."""

    @property
    def faces(self) -> list[int]:
        if self.wanted:
            return [each.face for each in self.wanted if each.face is not None]
        return [die.value for die in self.dice if die.value is not None]

    def each_wanted(self, sides: int) -> list[Wanted]:
        """`wanted`, even in a game of one kind of die, which has these `sides`."""
        if self.wanted:
            return list(self.wanted)
        read = [Wanted(sides, dice=(die,), face=die.value) for die in self.dice]
        return read + [Wanted(sides)] * (self.count - len(read))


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
    begun: Begun | None = None
    taught: Mapping[Key, KnownDie] = field(default_factory=dict)

    @property
    def command(self) -> Json:
        """With everything that the table would fill in."""
        return dict(self.table.filled(self.asked or {"type": self.table.next["game"]}))

    @property
    def character(self) -> Character:
        return self.table.party.named(self.command.get("character", self.table.next["character"]))

    def known(self, *keys: Key | None) -> list[KnownDie]:
        """The taught dice with these keys, less any that have been forgotten."""
        return [self.taught[key] for key in keys if key is not None and key in self.taught]

    def owners_of(self, die: Die) -> list[Owner]:
        return [owner for each in self.known(die.taught) for owner in each.owners]

    def is_fate(self, die: Die) -> bool:
        return any(each.fate for each in self.known(die.taught))

    def may_be_fate(self, die: Die) -> bool:
        return any(each.fate for each in self.known(*die.maybe_taught))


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
