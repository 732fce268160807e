"""What the page can ask for. Each action takes the request's JSON, and runs in a worker thread."""

from collections.abc import Callable
from typing import TypeVar

from rolltray.app import campaigns, counted_twice, drafts, mending, moves, rests, roster
from rolltray.app.seat import Seat
from rolltray.discord import channel, courier
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.web import taught
from rolltray.web.services import Context
from rolltray_core import check, next_roll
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
    notes, private, seen = body.get("notes"), bool(body.get("private")), body.get("table")
    if sent.get("type") in mending.TYPES:
        sent = ({"of_table": seen} if seen else {}) | sent
        sent |= {} if faces is None else {"faces": faces}
    if sent.get("type") in ("hide", "reveal"):
        mending.mark(context.logbook, context.campaign, context.keeper_if_any(), sent)
    elif sent.get("type") in mending.TYPES:
        mending.send(context.seat(seen), sent, private, notes)
    elif sent.get("type") in rests.TYPES and faces is None:
        seat = context.seat(seen)
        rests.send(seat, sent, notes, private, _seq_seen(body, seat), bool(body.get("ask_first")))
    elif sent.get("type") == "add" and body.get("first"):
        roster.add_first(context.seat(seen), sent, faces)
    else:
        seat = context.seat(seen)
        with counted_twice.unless_just_read(seat, sent, faces):
            seat.send(sent, notes, private, faces)


def set_up(context: Context, body: Json) -> None:
    """Change some of the next roll's `fields` and `notes`, and whether it is `private`."""
    if body.get("dismiss_notice"):
        drafts.tell(context.logbook, context.campaign, "")
        return
    seat = context.seat(body.get("table"))
    fields = field(body, "fields", dict) if body.get("fields") else {}
    private = body.get("private")
    private = private if private is None or private == next_roll.PINNED else bool(private)
    seen = _seq_seen(body, seat)
    drafts.set_up(seat, fields, body.get("notes", {}), private, seen, bool(body.get("keep_dice")))


def _seq_seen(body: Json, seat: Seat) -> object:
    """A seq that was seen on the campaign's other table says nothing about this one."""
    return body.get("seen") if body.get("table") in (None, seat.keeper.table().id) else None


def campaign(context: Context, body: Json) -> None:
    """With no `step`, it opens the campaign of that name, and starts one if there is none."""
    steps: dict[str, Callable[[Logbook, str], object]] = {
        "open": campaigns.open_campaign,
        "new": campaigns.start,
        "rename": lambda logbook, name: campaigns.rename(logbook, name, field(body, "to", str)),
        "archive": campaigns.archive,
        "restore": campaigns.restore,
    }
    step = steps[check.one_of(body.get("step", "open"), "The step", steps)]
    step(context.logbook, field(body, "name", str))
    campaigns.wait_for_tray(context.logbook, context.campaign)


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
    else:
        down = field(body, "down", bool) if "down" in body else None
        trays.press_virtual(field(body, "button", str), down, bool(body.get("hold")))


def camera(context: Context, body: Json) -> None:
    service = context.services.camera
    steps: dict[str, Callable[[], object]] = {
        "start": lambda: service.start(field(body, "choice", str) or None),
        "stop": lambda: service.stop(forget=bool(body.get("forget"))),
        "rotate": lambda: service.rotate(field(body, "degrees", int)),
        "area": lambda: service.set_area(body.get("area")),
        "rolling": lambda: service.set_rolling(
            field(body, "on", bool), field(body, "tab", str) if body.get("tab") else None
        ),
        "dismiss": lambda: service.dismiss(field(body, "id", str)),
        "restart": service.restart_contest,
        "answer": lambda: service.answer(
            field(body, "id", str),
            field(body, "faces", str),
            field(body, "pool", str) if body.get("pool") else None,
        ),
    }
    steps[check.one_of(body.get("step"), "The step", steps)]()


def discord(context: Context, body: Json) -> None:
    """With `own` it sets the open campaign's channel, and otherwise the one for all."""
    logbook, pictures = context.logbook, bool(body.get("pictures"))
    owner = context.campaign if body.get("own") else None
    if body.get("url"):
        courier.connect(logbook, field(body, "url", str), pictures, owner)
    elif body.get("use_shared"):
        channel.use_shared(logbook, context.campaign)
    elif body.get("off"):
        channel.turn_off(logbook, campaign=owner)
    else:
        channel.update(logbook, owner, pictures=pictures)


ACTIONS: dict[str, Action] = {
    "command": command,
    "next": set_up,
    "campaign": campaign,
    "tray": tray,
    "virtual": virtual,
    "camera": camera,
    "discord": discord,
    "pool-dice": taught.show_pool,
}
