"""An event as the logbook keeps it, with what only the laptop knows about it."""

from dataclasses import dataclass, field
from datetime import date, datetime
from time import localtime, strftime

from rolltray_core import games
from rolltray_core.types import Event, Json

_EVENING_ENDS_S = 5 * 3600  # a game that runs past midnight is still one evening


def number(keeper: str, seq: int) -> str:
    """An event as players see it named. A tray numbers its events apart from the laptop's."""
    return f"{'tray ' * (keeper == 'tray')}#{seq}"


@dataclass(slots=True)  # not frozen, which would slow the export of a long log
class Entry:
    """A choice, a correction or an undo has the notes and the privacy of the roll it belongs to.

    `notes` may hold `stakes`, `conflict`, `intent`, `task`, `risk`, `terms`, `effect` and `note`;
    `factors` and `aid` (names, in the order of the event's numbers); `sides` (each side's own
    notes, by its name); `colours` (of a camera roll's dice); `photo` and `demo` (true if
    they were a photo's, or the demo clip's); and `origin` (where a party came from).
    """

    event: Event
    cursor: int = 0  # its place in the whole logbook, which only grows
    campaign: str = ""
    keeper: str = "laptop"  # or "tray"
    time: float | None = None  # Unix time; None when even an estimate is impossible
    estimated: bool = False
    arrived: float = 0.0  # when the logbook got it
    root: int = 0  # the seq of the event that it follows from, or its own
    undone: bool = False
    notes: Json = field(default_factory=dict)
    private: bool = False  # as it stands now, after any hide or reveal
    root_table: str = ""  # the table of the event that it follows from, or its own
    command_id: str | None = None  # under which its notes and its picture are kept
    replaced: bool = False  # a correction that stands has taken its place
    from_draft: bool = False  # it is a roll that used up a draft's set-up, notes or privacy
    seat: int | None = None  # the player's seat that made it, or its roll; None is the host's
    root_keeper: str = "laptop"  # whose table `root_table` is
    corrects: Event | None = None  # of a correction: the roll as it was first made

    @property
    def when(self) -> datetime | None:
        return None if self.time is None else datetime.fromtimestamp(self.time).astimezone()

    @property
    def place(self) -> tuple[str, int]:
        return self.event["table"], self.event["seq"]

    @property
    def number(self) -> str:
        return number(self.keeper, self.event["seq"])

    @property
    def kind(self) -> str:
        """The event's type; for a correction, that of the roll which it corrects."""
        return str(self.event.get("game", self.event["type"]))

    @property
    def source(self) -> str:
        """Where a roll's faces came from.

        To the table, a photo is the camera, and a correction has its roll's source.
        """
        if self.corrects and games.faces_of(self.corrects) != games.faces_of(self.event):
            return "typed"
        source = str(self.event.get("source"))
        return "photo" if source == "camera" and self.notes.get("photo") else source

    def clock(self, pattern: str = "%H:%M") -> str | None:
        """Its local time as text, if it has one."""
        return None if self.time is None else strftime(pattern, localtime(self.time))

    @property
    def evening(self) -> date:
        return date.fromtimestamp((self.time or self.arrived) - _EVENING_ENDS_S)

    def to_json(self) -> Json:
        """The event's own fields, and the logbook's beside them."""
        when = self.when
        return {
            **dict.fromkeys(("table", "seq", "type")),  # so that they come first
            **self.event,
            **games.derived(self.event),
            "keeper": self.keeper,
            "campaign": self.campaign,
            "time": when and when.isoformat(timespec="seconds"),
            "time_estimated": self.estimated,
            "undone_later": self.undone,
            "replaced": self.replaced,
            "private": self.private,
            "notes": self.notes,
        }
