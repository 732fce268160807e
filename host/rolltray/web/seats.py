"""The host's side of players' phones: what its page shows of them, and what it can ask for."""

import io
from typing import Annotated, Any

import segno
from msgspec import Meta

from rolltray.app.players import calls, characters, seating, throw_turn
from rolltray.app.players.seating import INVITATION, TELEVISION
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, seats
from rolltray.web import schema
from rolltray.web.schema import Body, Count, Name, RequestId
from rolltray.web.services import Context
from rolltray_core import limits
from rolltray_core.table import Table
from rolltray_core.types import Json

_LONGEST_LINK = 200


class Step(Body, tag_field="step", tag=str.lower, kw_only=True):
    table: Name | None = None  # the page says what it was showing with every request
    seen: Count | None = None

    def take(self, context: Context) -> None:
        raise NotImplementedError


class On(Step):
    address: Name | None = None

    def take(self, context: Context) -> None:
        open_to_players(context, self.address)


class Off(Step):
    def take(self, context: Context) -> None:
        context.services.players.stop()
        seating.note_turned_off(context.logbook)


class Renew(Step):
    def take(self, context: Context) -> None:
        for kind in (INVITATION, TELEVISION):
            seating.renew(context.logbook, kind)


class Link(Step):
    character: Name

    def take(self, context: Context) -> None:
        seating.for_character(context.logbook, context.campaign, self.character)


class Assign(Step):
    seat: Count
    character: Name

    def take(self, context: Context) -> None:
        seating.assign(context.logbook, context.campaign, self.seat, self.character)


class Revoke(Step):
    seat: Count

    def take(self, context: Context) -> None:
        seating.revoke(context.logbook, context.campaign, self.seat)


class Ask(Step):
    id: RequestId
    fields: dict[str, Any]
    characters: Annotated[tuple[Name, ...], Meta(max_length=limits.CHARACTERS)] = ()
    stakes: str = ""

    def take(self, context: Context) -> None:
        who = list(self.characters)
        calls.ask(context.logbook, context.campaign, self.id, who, self.fields, self.stakes)


class Withdraw(Step):
    call: RequestId

    def take(self, context: Context) -> None:
        calls.withdraw(context.logbook, context.campaign, self.call)


class Take(Step):
    """Make a call the host's own next roll, for a character who has no phone."""

    call: RequestId
    character: Name

    def take(self, context: Context) -> None:
        calls.take_up(context.seat(), self.call, self.character)


class Reclaim(Step):
    """Take the next throw under the camera back from a player."""

    def take(self, context: Context) -> None:
        throw_turn.release(context.logbook)


_ANY_STEP: Any = On | Off | Renew | Link | Assign | Revoke | Ask | Withdraw | Take | Reclaim


def take(context: Context, body: bytes) -> None:
    step: Step = schema.read(body, _ANY_STEP)
    step.take(context)


def open_to_players(context: Context, address: str | None = None) -> str:
    """Gives the invitation's link. It is new each time, so last week's photo of it is no good."""
    logbook, listener = context.logbook, context.services.players
    if not listener.url:
        seating.renew(logbook, INVITATION)
        seating.code(logbook, TELEVISION)
    url = listener.start(address)
    seating.keep_address(logbook, url)
    return seating.link(url, INVITATION, seating.code(logbook, INVITATION))


def describe(context: Context, table: Table) -> Json:
    """For the host alone, since it holds every secret link."""
    logbook, campaign, listener = context.logbook, context.campaign, context.services.players
    party, url = characters.by_id(logbook, campaign, table), listener.url
    thrower = throw_turn.holder(logbook)
    return {
        "url": url,
        "were_on": not url and seating.were_on_tonight(logbook),
        **{
            kind: url and seating.link(url, kind, logbook.preference(kind))
            for kind in (INVITATION, TELEVISION)
        },
        "seats": [
            {
                "id": seat.id,
                "characters": [each.name for each in characters.played_by(seat, party).values()],
                "were": list(seat.characters.values()),
                "taken": seat.taken_by is not None,
                "connected": listener.connected[seat.id] > 0,
                "link": url and seating.link(url, "seat", seat.token),
            }
            for seat in seats.in_campaign(logbook.db, campaign.id)
        ],
        "throw": thrower and " and ".join(thrower.characters.values()),
        "throw_is_private": bool(
            thrower and drafts.load(logbook.db, campaign.id, seats.draft_name(thrower.id)).private
        ),
    }


def describe_calls(open_calls: list[calls.OpenCall]) -> list[Json]:
    return [
        {
            "id": each.id,
            "words": each.words,
            "stakes": each.stakes,
            "waiting": list(each.waiting),
        }
        for each in open_calls
    ]


def qr_code(link: str) -> bytes:
    """As SVG, dark on white whatever the page's colours."""
    if not 0 < len(link) <= _LONGEST_LINK:
        raise RolltrayError(f"A code holds a link of 1 to {_LONGEST_LINK} characters.")
    drawing = io.BytesIO()
    segno.make_qr(link).save(drawing, kind="svg", light="white", omitsize=True)
    return drawing.getvalue()
