"""The core's types, for annotations. They need `typing`, so this module is not put on the tray.

The types here hold what belongs to no game. Each game's module extends them with its own fields.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypedDict

if TYPE_CHECKING:
    from rolltray_core.dice import Need, Rolled
    from rolltray_core.turn import Turn

Json = dict[str, Any]
Row = list[Any]
Draw = Callable[[int], int]  # given a number of sides, gives a face


class _Typed(TypedDict):
    type: str


class Command(_Typed, total=False):
    """What a table is asked to do. Only its fields' names are sure until a rule checks them."""

    id: str
    character: str
    faces: list[int]
    source: str
    of: int  # undo, correct
    name: str  # add, edit, set
    pools: list[Any]  # add, edit
    discard: int  # edit
    grant: Row  # edit
    characters: list[Json]  # party
    after: int  # party
    value: str | int | None  # set


class Setup(TypedDict):
    """The next roll, as far as it has been set up."""

    character: str
    game: str


class Plan(TypedDict, total=False):
    """All that is known of a roll before the dice fall."""

    character: str
    who: int
    source: str


class Facts(Plan, total=False):
    """What a rule says happened. The table makes an event of it."""

    faces: list[int]
    outcome: str
    of: int  # undo, correct
    undone: str  # undo
    game: str  # correct
    was: list[int]  # correct
    ready: list[Row]  # edit
    count: int  # party
    name: str  # set
    value: str | int | None  # set


class _Numbered(_Typed):
    table: str
    seq: int


class Event(_Numbered, Facts, total=False):
    """What happened, as it is logged. `table` and `seq` are its identity."""

    id: str
    at: list[int]  # the tray's boot and uptime
    changes: list[Row]


class _Counted(TypedDict):
    game: str
    out_of: int


class Odds(_Counted, total=False):
    """Exact odds, as whole numbers of ways."""

    outcomes: dict[str, int]  # the ways for each, in a roll with one roller


class Log(Protocol):
    """Where a table's events are kept."""

    def append(self, event: Event) -> None:
        """Return only once the event is safe. If this raises, the table is unchanged."""

    def get(self, seq: int) -> Event | None:
        """The event with this number, or None if it is no longer kept."""


Rule = Callable[["Turn", Any], Facts]  # resolves one type of command
# A setting's values: words, of which the first is the default; or the highest of a whole number
# that may also be null, which is its default.
Values = tuple[str, ...] | int


class Game(Protocol):
    """A game's rules: a module with these members. An `Any` is the game's own type of that thing.

    It may also have any of these:

    - `PERSONAL`: the set-up's fields that mean nothing for another character.
    - `ROLL_FIELDS`: a roll's fields beside `FIELDS`, if not character, faces and source.
    - `SETTINGS`: its settings, as pairs of a name and `Values`.
    - `COMMANDS`: for each of its other types of command, a `Rule` and the command's fields.
    - `prepare(turn, command, rolling)`: the plan for a command, if that asks more than `plan` does.
      `rolling` is false when the table only wants to know which dice the command takes.
    - `replan(turn, roll, faces)`: the plan for a correction, if not the roll's own fields.
    - `overridden(setup, command)`: the set-up's fields that a command overrules without naming.
    - `fits(setup, plan)`: false if the party has changed so that a valid set-up should be cleared.
    - `relies_on(event)`: the numbers of the characters whose state an event of the game read.
    """

    @property
    def FIELDS(self) -> tuple[str, ...]:
        """The fields of a set-up beside `character` and `game`. A roll's command has them too."""

    @property
    def TONES(self) -> dict[str, str]:
        """Whether each outcome is `good`, `mixed` or `bad`."""

    def plan(self, turn: "Turn", setup: Any) -> Plan:
        """Check a set-up or a roll's command, and change nothing."""

    def dice(self, plan: Any) -> "list[Need]":
        """Who throws how many of what."""

    def with_faces(self, command: Any, faces: list[int]) -> Command:
        """A copy of a roll's command, with the faces of real dice in the order of `dice`."""

    def resolve(self, turn: "Turn", plan: Any, faces: list[int]) -> Facts:
        """Apply checked faces to `turn.party`. A roll and a correction both use it."""

    def thrown(self, event: Any) -> "list[Rolled]":
        """The dice of a roll or a correction, by roller."""

    def odds(self, plan: Any) -> Odds: ...
