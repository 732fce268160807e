"""What the page can ask for. Each action takes the request's JSON, and runs in a worker thread."""

from collections.abc import Callable
from typing import TypeVar

from rolltray.app import drafts, moves
from rolltray.discord import channel, courier
from rolltray.errors import RolltrayError
from rolltray.parse import typed
from rolltray.web.services import Context
from rolltray_core import check
from rolltray_core.types import Json

Action = Callable[[Context, Json], None]
T = TypeVar("T")


def field(body: Json, name: str, kind: type[T]) -> T:
    value = body.get(name)
    if not isinstance(value, kind):
        raise RolltrayError(f"The request needs {name}, as a {kind.__name__}.")
    return value


def command(context: Context, body: Json) -> None:
    """Any of the engine's commands. Its `faces` may be text, as a player typed them."""
    sent = dict(field(body, "command", dict))
    faces = sent.pop("faces", None)
    faces = typed.faces(faces) if isinstance(faces, str) else faces
    context.seat(body.get("table")).send(sent, body.get("notes"), bool(body.get("private")), faces)


def set_up(context: Context, body: Json) -> None:
    fields = field(body, "fields", dict) if body.get("fields") else {}
    notes, private = body.get("notes", {}), bool(body.get("private"))
    drafts.set_up(context.seat(body.get("table")), fields, notes, private, body.get("seen"))


def campaign(context: Context, body: Json) -> None:
    context.services.trays.follow(context.logbook.open_campaign(field(body, "name", str)))


def tray(context: Context, body: Json) -> None:
    step = check.one_of(body.get("step"), "The step", (*moves.STEPS, "dismiss"))
    trays = context.services.trays
    if step == "dismiss":
        trays.warning = ""
    else:
        moves.move(context.logbook, context.campaign, trays, step, body.get("after"))


def virtual(context: Context, body: Json) -> None:
    trays = context.services.trays
    if "button" not in body:
        steps = {
            "plug": trays.plug_virtual,
            "unplug": trays.unplug_virtual,
            "away": trays.put_virtual_away,
        }
        steps[check.one_of(body.get("step"), "The step", steps)]()
    elif powered := trays.virtual:
        powered.press(field(body, "button", str), bool(body.get("hold")))


def camera(context: Context, body: Json) -> None:
    service = context.services.camera
    steps: dict[str, Callable[[], object]] = {
        "start": lambda: service.start(field(body, "choice", str) or None),
        "stop": lambda: service.stop(forget=bool(body.get("forget"))),
        "rotate": lambda: service.rotate(field(body, "degrees", int)),
        "area": lambda: service.set_area(body.get("area")),
        "rolling": lambda: service.set_rolling(field(body, "on", bool)),
        "dismiss": lambda: service.dismiss(field(body, "id", str)),
        "restart": service.restart_contest,
        "answer": lambda: service.answer(
            field(body, "id", str),
            typed.faces(field(body, "faces", str)),
            field(body, "pool", str) if body.get("pool") else None,
        ),
    }
    steps[check.one_of(body.get("step"), "The step", steps)]()


def discord(context: Context, body: Json) -> None:
    pictures = bool(body.get("pictures"))
    if body.get("url"):
        courier.connect(context.logbook, field(body, "url", str), pictures)
    elif body.get("off"):
        channel.turn_off(context.logbook)
    else:
        channel.update(context.logbook, pictures=pictures)


ACTIONS: dict[str, Action] = {
    "command": command,
    "next": set_up,
    "campaign": campaign,
    "tray": tray,
    "virtual": virtual,
    "camera": camera,
    "discord": discord,
}
