"""What a phone can ask for: each request's schema, and the use case that it calls.

`command`, `next` and `camera` have the shapes of the host's, so that both pages share their panels.
"""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from rolltray.app import drafts
from rolltray.app.players import calls, joining, throw_turn
from rolltray.app.players.seat import PlayerSeat
from rolltray.app.programs import set_up
from rolltray.capture import players_dice
from rolltray.errors import RolltrayError
from rolltray.logbook import seats
from rolltray.logbook.book import Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray.web import schema
from rolltray.web.schema import Body, Count, Name, RequestId
from rolltray.web.services import Context
from rolltray_core import limits

Faces = Annotated[list[int], Meta(max_length=100)] | Annotated[str, Meta(max_length=600)]
Pools = Annotated[list[list[Name | int | None]], Meta(max_length=limits.POOLS_A_CHARACTER)]


class Join(Body):
    """Pick a character; or with `new`, make one. Its id is as secret as the token that it earns."""

    id: Annotated[RequestId, Meta(min_length=16)]
    character: Name
    new: bool = False
    pools: Pools | None = None


class Photo(Body):
    """The query of a request whose body is the photo."""

    key: RequestId
    name: str = ""


class Preview(Body):
    fields: dict[str, Any]
    faces: Annotated[str, Meta(max_length=600)] = ""
    table: Name | None = None
    seen: Count | None = None


class Action(Body, kw_only=True):
    """Any of them may come twice, and must then count once.

    `seen` is the last number on `table` that the phone was showing.
    """

    table: Name | None = None
    seen: Count | None = None

    def take(self, seat: PlayerSeat, context: Context) -> None:
        raise NotImplementedError

    def was_taken(self, logbook: Logbook, record: SeatRecord) -> bool:
        """Whether this very request has already given an event."""
        return False

    def seen_on(self, seat: PlayerSeat) -> int | None:
        """A number that was seen on the campaign's other table says nothing about this one."""
        return self.seen if self.table == seat.keeper.table().id else None


class SetUp(Action):
    fields: dict[str, Any] = msgspec.field(default_factory=dict)
    notes: dict[str, Any] = msgspec.field(default_factory=dict)
    private: bool | Literal["pinned"] | None = None
    keep_dice: bool = False
    dismiss_notice: bool = False

    def take(self, seat: PlayerSeat, context: Context) -> None:
        if self.dismiss_notice:
            drafts.tell(seat.logbook, seat.campaign, "", seat.draft_name)
        else:
            seat.set_up(self.fields, self.notes, self.private, self.seen_on(seat), self.keep_dice)


class _AnyCommand(msgspec.Struct):
    """What commands have in common. The engine checks the rest, by the command's type."""

    type: Name
    id: RequestId
    character: Name = ""
    faces: Faces | None = None
    of: Count = 0
    of_table: Name = ""


class Command(Action):
    command: dict[str, Any]
    notes: dict[str, Any] | None = None
    private: bool = False
    ask_first: bool = False

    def take(self, seat: PlayerSeat, context: Context) -> None:
        faces = schema.convert(self.command, _AnyCommand).faces
        command = {key: value for key, value in self.command.items() if key != "faces"}
        seat.play(command, self.notes, self.private, faces, self.seen_on(seat), self.ask_first)

    def was_taken(self, logbook: Logbook, record: SeatRecord) -> bool:
        phones_id = schema.convert(self.command, _AnyCommand).id
        return logbook.answer(seats.command_id(record.id, phones_id)) is not None


class Dice(Action):
    """About the seat's own waiting dice, never the camera itself. `id` is their question's."""

    step: Literal["answer", "dismiss", "restart"]
    id: Name = ""
    faces: Faces | None = None
    pool: Name | None = None

    def take(self, seat: PlayerSeat, context: Context) -> None:
        if self.step == "answer":
            players_dice.answer(seat, self.id, self.faces, self.pool)
        else:
            players_dice.dismiss(seat, self.id if self.step == "dismiss" else None)


class TakeCall(Action):
    """The host's call for a roll, or a program's request for dice."""

    call: Name
    character: Name

    def take(self, seat: PlayerSeat, context: Context) -> None:
        take_up = set_up.take_up if set_up.is_key(self.call) else calls.take_up
        take_up(seat, self.call, self.character)


class MyThrow(Action):
    id: RequestId
    mine: bool = True

    def take(self, seat: PlayerSeat, context: Context) -> None:
        if not self.mine:
            throw_turn.release(seat.logbook, seat.record.id)
        elif context.services.camera.is_watching:
            throw_turn.claim(seat, self.id)
        else:
            raise RolltrayError("The table's camera is off. Take a photo, or tap the faces in.")
        context.services.camera.look_again()


class GiveUp(Action):
    character: Name

    def take(self, seat: PlayerSeat, context: Context) -> None:
        joining.give_up(seat.logbook, seat.campaign, seat.record, self.character)
        context.services.camera.look_again()


ACTIONS: dict[str, type[Action]] = {
    "next": SetUp,
    "command": Command,
    "camera": Dice,
    "call": TakeCall,
    "throw": MyThrow,
    "leave": GiveUp,
}
