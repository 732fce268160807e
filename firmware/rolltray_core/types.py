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
Part = int | str  # of the state: a character's number, or a setting's name, or one of `SHARED`


class _Typed(TypedDict):
    type: str


class Command(_Typed, total=False):
    """What a table is asked to do. Only its fields' names are sure until a rule checks them."""

    id: str
    character: str
    faces: list[int]
    source: str
    private: bool
    complete: bool  # a roll
    of: int  # undo, redo, correct, hide, reveal
    of_table: str  # hide, reveal
    carried: int  # hide, reveal
    alone: bool  # undo
    roller: str  # correct
    side: str  # correct
    name: str  # add, edit, set
    pools: list[Any]  # add, edit
    discard: int  # edit, party_aid
    grant: Row  # edit, party_aid
    characters: list[Json]  # party, handover
    after: int  # party, handover
    value: str | int | None  # set


class _Judged(TypedDict):
    name: str
    tone: str


class Outcome(_Judged, total=False):
    """One of a system's outcomes, and the conditions for it."""

    words: str
    at_least: int
    at_most: int
    beats_by: int
    under_by: int
    dice: int
    showing: int


class _Named(TypedDict):
    name: str
    outcomes: list[Outcome]


class System(_Named, total=False):
    roll: str
    number: str
    no_dice: str
    marks: list[int]


class EditCommand(Command, total=False):
    traits: list[Row]
    rolls: list[Row]


class PartyCommand(Command, total=False):
    """`party`, `handover` or `play`."""

    settings: Json
    scene: list[Row]
    aid: list[Row]
    games: list[str]
    system: System | None


class SceneCommand(Command, total=False):
    factors: list[Row]
    clear: bool


class _Chosen(TypedDict):
    character: str
    game: str


class Setup(_Chosen, total=False):
    """The next roll, as far as it has been set up."""

    private: bool | str  # true, or `pinned`


class Plan(TypedDict, total=False):
    """All that is known of a roll before the dice fall."""

    character: str
    who: int
    source: str


class Facts(Plan, total=False):
    """What a rule says happened. The table makes an event of it."""

    faces: list[int]
    outcome: str
    set_up: bool  # a roll
    complete: bool  # a roll, and its undo or redo
    of: int  # undo, redo, correct, hide, reveal
    of_table: str  # hide, reveal
    carried: int  # hide, reveal
    undone: str  # undo
    alone: bool  # undo
    redone: str  # redo
    draft: Json  # undo, redo
    amended: Json  # correct
    discard: int  # edit, party_aid
    game: str  # correct
    was: list[int]  # correct
    ready: list[Row]  # edit
    count: int  # party, handover
    name: str  # set
    value: str | int | None  # set


class SceneFacts(Facts):
    factors: list[Row]  # the scene as it now stands


class PlayFacts(Facts):
    games: list[str]
    system: str | None


class PartyAidFacts(Facts, total=False):
    granted: Row
    discarded: Row


class _Numbered(_Typed):
    table: str
    seq: int


class Event(_Numbered, Facts, total=False):
    """What happened, as it is logged. `table` and `seq` are its identity."""

    id: str
    private: bool
    at: list[int]  # the tray's boot and uptime
    changes: list[Row]


class _Counted(TypedDict):
    game: str
    out_of: int


class Odds(_Counted, total=False):
    """Exact odds, as whole numbers of ways."""

    outcomes: dict[str, int]  # the ways for each, in a roll with one roller


class Log(Protocol):
    """Where a table's events are kept.

    A log that is short of memory may leave the values out of a large event's changes. It then has
    an attribute `ABRIDGES`, and its `get` takes a second argument, true when they are needed.
    """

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

    - `OUTSIDER`: the field that names a roller from outside the party.
    - `CORRECTABLE`: what a correction can change beside the faces, if not just `roller`.
    - `ROLL_FIELDS`: a roll's fields beside `FIELDS`, if not character, faces and source.
    - `SETTINGS`: its settings, as pairs of a name and `Values`.
    - `COMMANDS`: for each of its other types of command, a `Rule` and the command's fields.
    - `prepare(turn, command, rolling)`: the plan for a command, if that asks more than `plan` does.
      `rolling` is false when the table only wants to know which dice the command takes.
    - `draw(plan, draw)`: faces for a roll in which one die may call for another. `dice` is then the
      first throw alone, and `resolve` checks the faces that were given.
    - `derived(event)`: fields that programs are given with an event, though they are not stored.
    - `replan(turn, roll, faces)`: the plan for a correction, if not the roll's own fields.
    - `overridden(setup, command)`: the set-up's fields that a command overrules without naming.
    - `fits(setup, plan)`: false if the party has changed so that a valid set-up should be cleared.
    - `relies_on(event)`: each `Part` of the state that an event of the game read.
    - `amend(turn, roll, command)`: make a correction's changes to a copy of the roll's fields, and
      give the earlier value of each that changed.
    - `earns(event)`: the shared parts that a roll's outcome changes. A correction takes back only
      what the roll did to characters, so `replan` takes back the rest.
    - `setup_of(party, event)`: the set-up that would make a roll again, if not its own `FIELDS`.
    - `follow(setup, event, before, party)`: the set-up once an event has changed the party.
    - `checked_choice(character, value)`: an open choice from another table, without its `seq`.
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
