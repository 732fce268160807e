"""What the API takes and gives. The OpenAPI description is made from these.

A field that does not apply is left out. Fields may be added, and none is ever taken away.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rolltray.web.schema import Body
from rolltray_core import limits

LONGEST_WAIT_S = 60
Cursor = Annotated[int, Meta(ge=0, lt=2**53)]
RequestId = Annotated[
    str,
    Meta(pattern=r"^[\w-]{1,64}$(?!\n)", description="Make up a new one for each request."),
]
Sides = Annotated[int, Meta(ge=2, le=limits.DIE_SIDES)]
Wait = Annotated[
    float,
    Meta(ge=0, le=LONGEST_WAIT_S, description="Seconds to hold the reply until there is news."),
]


class EventsQuery(Body):
    after: Annotated[
        Cursor | Literal["now"], Meta(description="The last cursor that you have dealt with.")
    ] = 0
    logbook: Annotated[
        str | None, Meta(description="The `logbook` that came with that cursor.")
    ] = None
    limit: Annotated[int, Meta(ge=1, le=1000)] = 200
    wait: Wait = 0


class RequestQuery(Body):
    id: RequestId
    wait: Wait = 0


class Greeting(Body):
    """A browser's first message on the WebSocket, since it cannot send a header."""

    token: str


class Asking(Body):
    """A request for dice."""

    dice: Annotated[
        list[Sides],
        Meta(min_length=1, max_length=limits.DICE_A_ROLL, description="The sides of each die."),
    ]
    purpose: Annotated[str, Meta(max_length=100, description="Shown to the player.")] = ""
    character: Annotated[
        str | None, Meta(description="Who is to roll. By default, the active character.")
    ] = None
    expires_in: Annotated[float, Meta(ge=1, le=3600, description="Seconds.")] = 300


class Reply(Struct, omit_defaults=True):
    pass


class Place(Reply):
    """An event's identity."""

    table: str
    seq: int


class Face(Reply):
    sides: int
    face: int


class Die(Face):
    kept: Annotated[bool, Meta(description="False if it was dropped or rerolled.")]
    roller: Annotated[str | None, Meta(description="Given where a roll has several.")] = None
    fate: Annotated[int | None, Meta(description="A Fate die's worth: -1, 0 or 1.")] = None


class Result(Reply):
    """How a roll went for one roller."""

    roller: str
    total: int | None = None
    outcome: str | None = None


class Event(Reply):
    """A public event. A hide has no more than its identity, its words and `of`."""

    cursor: Cursor
    table: str
    seq: int
    type: Annotated[
        str, Meta(description="A game's name; or correct, undo, redo, hide, reveal, and others.")
    ]
    words: Annotated[str, Meta(description="Plain text. It may hold whatever players typed.")]
    of: Annotated[
        Place | None, Meta(description="The roll, or other first event, that it follows from.")
    ] = None
    campaign: str | None = None
    time: Annotated[str | None, Meta(description="ISO 8601. A tray's may be unknown.")] = None
    late: Annotated[bool, Meta(description="True if a tray brought it across later.")] = False
    demo: Annotated[bool, Meta(description="True if its dice were the demo clip's.")] = False
    game: str | None = None
    dice: Annotated[
        list[Die] | None,
        Meta(description="The roll's dice as this event leaves them. Left out once it is undone."),
    ] = None
    results: list[Result] | None = None
    notation: str | None = None
    source: Annotated[str | None, Meta(description="camera, photo, typed or rolled.")] = None
    asked_by: Annotated[
        str | None, Meta(description="The program whose request the roll answered.")
    ] = None
    request: Annotated[str | None, Meta(description="That request's id, if it was yours.")] = None
    isolated_words: Annotated[
        str | None,
        Meta(description="If `words` has right-to-left text: the same, marked to show in order."),
    ] = None


class Events(Reply):
    events: list[Event]
    cursor: Annotated[Cursor, Meta(description="The next call's `after`.")]
    more: Annotated[bool, Meta(description="Whether further events are ready now.")]
    logbook: Annotated[str, Meta(description="Names the logbook that these cursors belong to.")]
    warning: Annotated[str, Meta(description="Given while the logbook is damaged.")] = ""


class DiceRequest(Reply):
    id: str
    state: Annotated[
        Literal["waiting", "answered", "hidden", "cancelled", "expired"],
        Meta(description="`hidden` is an answered request whose roll was then made private."),
    ]
    ahead: Annotated[int | None, Meta(description="How many wait before it, if it waits.")] = None
    dice: Annotated[list[Face] | None, Meta(description="In the order asked for.")] = None
    source: Annotated[str | None, Meta(description="camera, photo, typed or rolled.")] = None
    roll: Annotated[Place | None, Meta(description="The event that answered it.")] = None
    reason: Annotated[str | None, Meta(description="Why it was cancelled, or expired.")] = None


class Error(Reply):
    error: Annotated[str, Meta(description="The cause and the way out, in a sentence.")]
    code: str
