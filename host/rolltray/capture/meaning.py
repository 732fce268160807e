"""What dice mean now: faces for a command, a reason to wait, or a question for the player.

It reads the table and changes nothing. `umpire` keeps what lasts from one throw to the next.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rolltray.errors import RolltrayError
from rolltray.vision.reading import Die, Reading
from rolltray_core import limits, next_roll
from rolltray_core.character import Character
from rolltray_core.shapes import Json, Row
from rolltray_core.table import Table

KINDS = {"cubes": "d6", "contest": "d6", "tide": "d4"}
# What the reader may call a pool's colour that it has no word for.
SEEN_AS = {"teal": ("green", "blue")}
# What a colour may turn into under a lamp. These give a best guess, and never a roll.
NEIGHBOURS = (
    "red orange", "red pink", "orange yellow", "orange brown", "blue purple", "purple pink",
    "green blue", "black grey", "grey white", "black brown",
)  # fmt: skip


@dataclass(frozen=True)
class Meaning:
    game: str
    dice: tuple[Die, ...]
    """The best guess, in the order of the roll's faces. It may be too short."""
    count: int
    """How many faces the roll would take."""
    pool: str | None = None
    sides: tuple[str, ...] = ()
    """The sides of a contest that these dice are for, two dice each."""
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
class Expectation:
    """The roll that the next dice belong to."""

    table: Table
    asked: Json | None = None
    """A command that waits for faces. With none, the table's next roll stands in."""
    thrown: Sequence[str] = ()
    """The sides of a contest that have had their throw."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """The colour of a side's dice, by its name."""

    @property
    def command(self) -> Json:
        """With everything that the table would fill in."""
        setup = self.table.next
        command = {"character": setup["character"], **(self.asked or {"type": setup["game"]})}
        return next_roll.fill(setup, command)

    @property
    def game(self) -> str | None:
        """None when nothing is set up, and any dice will do."""
        setup = self.table.next
        if self.asked is None and (
            len(setup) == 2 or (setup["game"], self.sides) == ("contest", [])
        ):
            return None
        return str(self.command["type"])

    @property
    def character(self) -> Character:
        return self.table.party.named(self.command["character"])

    @property
    def sides(self) -> list[str]:
        """Those that have yet to throw."""
        names = [side["name"] for side in self.command.get("sides", []) if "faces" not in side]
        return [name for name in names if name not in self.thrown]

    @property
    def count(self) -> int | None:
        """The number of dice at which there is no need to wait for more."""
        if self.game != "tide":
            return 2
        command, character = self.command, self.character
        if "pool" in command and "count" not in command:
            return min(character.ready_in(character.pool_index(command["pool"])), limits.TIDE_DICE)
        return command.get("count")

    def words(self) -> str:
        """What to throw, such as "2 d6 for goblin"."""
        name, command = self.character.name, self.command
        if self.game == "contest":
            together = len(self.sides) > 1 and ", or every side's dice, each in its own colour"
            return (
                f"2 d6 for {self.sides[0]}{together or ''}" if self.sides else "a contest's sides"
            )
        if self.game == "tide":
            most = self.count or limits.TIDE_DICE
            count = most if "count" in command or most == 1 else f"1 to {most}"
            return f"{count} d4 from {name}'s {command.get('pool', 'pool of that colour')}"
        return f"2 d6 for {name}" if self.game else f"2 d6, or 1 to 3 d4, for {name}"


def meaning(dice: Sequence[Die], expected: Expectation) -> Meaning:
    kinds = Counter(die.kind for die in dice if die.kind != "other")
    game = expected.game
    natural = "tide" if kinds["d4"] > kinds["d6"] else "cubes"
    other_game = game is not None and bool(kinds) and KINDS[game] not in kinds
    if game is None or (other_game and expected.asked is None):
        game = natural
    usable = tuple(die for die in dice if die.kind == KINDS[game])
    meant = {"cubes": _cubes, "contest": _contest, "tide": _tide}[game](usable, expected)
    if other_game or len(usable) < len(dice) or (expected.game and not dice):
        wanted = expected.words() if expected.game else "2 d6, or 1 to 3 d4"
        return replace(meant, problem=f"This roll takes {wanted}.", short=0)
    if doubts := _doubts(dice):
        return replace(meant, problem=" ".join(filter(None, [meant.problem, doubts])))
    return meant


def _counted(meant: Meaning, kind: str) -> Meaning:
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


def _cubes(dice: tuple[Die, ...], _: Expectation) -> Meaning:
    return _counted(Meaning("cubes", dice, 2), "d6")


def _contest(dice: tuple[Die, ...], expected: Expectation) -> Meaning:
    sides = expected.sides
    colours = list(dict.fromkeys(die.colour for die in dice))
    owned = {name: expected.colours[name] for name in sides if name in expected.colours}
    owners = {seen: name for name, own in owned.items() for seen in SEEN_AS.get(own, ())}
    owners |= {own: name for name, own in owned.items()}
    several = len({owners[colour] for colour in colours if colour in owners}) > 1
    if len(sides) == 1 or (len(dice) <= 2 and not several):
        owner = owners.get(colours[0]) if len(colours) == 1 else None
        side = owner if owner and sides[0] in owners.values() else sides[0]
        return _counted(Meaning("contest", dice, 2, sides=(side,)), "d6")
    meant = _counted(Meaning("contest", dice, 2 * len(sides), sides=tuple(sides)), "d6")
    if meant.problem:
        problem = f"This roll takes 2 d6 for {sides[0]}, or {meant.count} for all sides."
        return replace(meant, problem=problem)
    if set(Counter(die.colour for die in dice).values()) != {2}:
        return replace(meant, problem="The dice are not in pairs of a colour. Whose is which?")
    known = {owners[colour]: colour for colour in colours if colour in owners}
    unknown = [colour for colour in colours if colour not in known.values()]
    sure = len(unknown) <= 1
    order = [known.get(side) or unknown.pop(0) for side in sides]
    guess = ", ".join(f"{colour} for {side}" for side, colour in zip(sides, order, strict=True))
    return replace(
        meant,
        dice=tuple(sorted(dice, key=lambda die: order.index(die.colour))),
        problem=None if sure else f"Whose colour is which? Is it {guess}?",
    )


def _tide(dice: tuple[Die, ...], expected: Expectation) -> Meaning:
    character = expected.character
    command = expected.command if expected.game == "tide" else {}
    pool, problem = command.get("pool"), None
    if pool is None:
        pool, problem = _pool_by_colour(dice, character)
    most = limits.TIDE_DICE
    ready = most if pool is None else character.ready_in(character.pool_index(pool))
    count = command.get("count", max(1, min(len(dice), most, ready or most)))
    meant = _counted(Meaning("tide", dice, count, pool), "d4")
    if len(dice) > ready and ready < most and not problem:
        problem = f"{character.name}'s {pool} has {ready} ready, so it cannot roll {len(dice)}."
    elif len(dice) > most and "count" not in command:
        problem = f"A Tidepool roll takes at most {most} d4, not {len(dice)}."
    open_ended = "count" not in command and len(dice) < (most if problem else min(most, ready))
    return replace(meant, problem=problem or meant.problem, open_ended=open_ended)


def _pool_by_colour(dice: Sequence[Die], character: Character) -> tuple[str | None, str | None]:
    """The pool, or the best guess at it and what to ask."""
    if not character.pools:
        return None, f"{character.name} has no pool. Add one, or let another character roll."
    if len(character.pools) == 1:
        return character.pool_name(0), None
    colours = [colour for colour, _ in Counter(die.colour for die in dice).most_common()]
    fitting = [
        name
        for name, _, own in character.pools
        if colours and all(each == own or each in SEEN_AS.get(own, ()) for each in colours)
    ]
    if len(fitting) == 1:
        return fitting[0], None

    def likelihood(row: Row) -> tuple[bool, ...]:
        name, _, ready, own = row
        near = any(set(pair.split()) == {own, each} for pair in NEIGHBOURS for each in colours)
        return name in fitting, [own] == colours[:1], near, own is None, ready >= len(dice)

    guess = max(character.sheet()["pools"], key=likelihood)[0]
    if len(colours) != 1:
        return guess, "The dice are not of one colour. Which pool was it?"
    several = "Several" if fitting else "None"
    verb = "are" if fitting else "is"
    return guess, f"{several} of {character.name}'s pools {verb} {colours[0]}. Which was it?"


def _doubts(dice: Sequence[Die]) -> str:
    reasons = dict.fromkeys(die.reason for die in dice if not die.sure and die.reason)
    return " ".join(f"{reason[0].upper()}{reason[1:].rstrip('.')}." for reason in reasons)


def photo_faces(reading: Reading, kind: str, counts: Sequence[int]) -> list[int]:
    """The faces in a photo, if it surely shows one of these numbers of this kind of die alone."""
    dice = reading.dice
    saw = f"Nothing was rolled. The photo shows {seen(dice)}"
    doubt = f" {_doubts(dice)}".rstrip()
    if len(dice) not in counts or any(die.kind != kind for die in dice):
        wanted = str(counts[0]) if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise RolltrayError(
            f"{saw}, but this roll takes {wanted} {kind}.{doubt} Take another, or use --dice."
        )
    faces = [die.value for die in dice if die.value is not None]
    if not reading.sure:
        guess = ",".join(map(str, faces))
        raise RolltrayError(f"{saw}.{doubt} If that is right, use --dice {guess}.")
    return faces


def seen(dice: Sequence[Die]) -> str:
    """Such as "a d6 on 3, a d6 on 5 (unsure)"."""
    words = [
        ("another kind of die" if die.kind == "other" else f"a {die.kind} on {die.value}")
        + ("" if die.sure else " (unsure)")
        for die in dice
    ]
    return ", ".join(words) or "no dice"
