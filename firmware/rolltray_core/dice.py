"""Dice: which a roll takes, which it threw, and where their faces come from.

Faces are given with the command, or drawn from a source that is passed in.
"""

from collections import namedtuple

from rolltray_core import check
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NamedTuple, TypeVar

    from rolltray_core.types import Command, Draw, Event

    AnyCommand = TypeVar("AnyCommand", bound=Command)

    class Need(NamedTuple):
        """The dice that one roller is to throw."""

        roller: str  # a character's name, or a contender's
        sides: int
        count: int  # type: ignore[assignment]
        least: int  # the fewest that will do

    class Rolled(NamedTuple):
        """The dice that one roller threw."""

        roller: str
        who: int | None  # the roller's number, if they are of the party
        sides: int
        faces: list[int]
        source: str
        part: Any  # the event, or the part of it that has this roller's `outcome`

else:
    Need = namedtuple("Need", ("roller", "sides", "count", "least"))
    Rolled = namedtuple("Rolled", ("roller", "who", "sides", "faces", "source", "part"))


def fair(random_bytes: "Callable[[int], bytes]") -> "Draw":
    """A source of faces on top of something like `os.urandom`."""

    def draw(sides: int) -> int:
        size = 1 if sides <= 256 else 2
        span = 1 << 8 * size
        while True:
            drawn = int.from_bytes(random_bytes(size), "big")
            if drawn < span - span % sides:  # the rest would favour the low faces
                return drawn % sides + 1

    return draw


def checked(faces: object, count: int, sides: int) -> "list[int]":
    given = check.row(faces, "The faces")
    if len(given) != count:
        raise Refusal(
            "faces", f"This roll is {count}d{sides}: give {count} faces, not {len(given)}."
        )
    return [check.whole(face, f"A d{sides}'s face", 1, sides) for face in given]


def each_die(needs: "list[Need]") -> "list[int]":
    """The sides of every die, in the order in which faces are given."""
    return [need.sides for need in needs for _ in range(need.count)]


def checked_for(needs: "list[Need]", faces: object) -> "list[int]":
    """The faces, if there is one that fits for each die."""
    sizes = each_die(needs)
    if len(set(sizes)) == 1:
        return checked(faces, len(sizes), sizes[0])
    given = check.row(faces, "The faces")
    if len(given) != len(sizes):
        raise Refusal("faces", f"Give {len(sizes)} faces for this roll, not {len(given)}.")
    return [check.whole(face, f"A d{sides}'s face", 1, sides) for face, sides in zip(given, sizes)]


def take(command: "Command", count: int, sides: int, draw: "Draw") -> "list[int]":
    """The command's faces if it has any, else drawn ones."""
    if "faces" in command:
        return checked(command["faces"], count, sides)
    return [draw(sides) for _ in range(count)]


def source(command: "Command", given: bool) -> str:
    """An event's `source`, where `given` says whether the command brought its faces."""
    if given:
        return check.one_of(command.get("source", "typed"), "The source", ("typed", "camera"))
    return check.one_of(command.get("source", "rolled"), "With no faces, the source", ("rolled",))


def with_faces(command: "AnyCommand", faces: "list[int]") -> "AnyCommand":
    """`Game.with_faces` for a game with one roller."""
    given: AnyCommand = check.narrowed(dict(command, faces=list(faces)))
    return given


def rolled_by_one(event: "Event", sides: int) -> "list[Rolled]":
    """`Game.thrown` for a game in which one character throws one size of die."""
    who = event.get("who")
    return [Rolled(event["character"], who, sides, event["faces"], event["source"], event)]


def percent(ways: int, out_of: int) -> int:
    """A chance to the nearest whole number, but never 0 or 100 unless it is so."""
    rounded = (200 * ways + out_of) // (2 * out_of)
    return max(1, min(99, rounded)) if 0 < ways < out_of else rounded
