"""What the page can ask for. Each action takes the request's JSON, and runs in a worker thread."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rolltray import names
from rolltray.app import transfer
from rolltray.app.keepers import submit
from rolltray.discord import channel, courier
from rolltray.errors import RolltrayError
from rolltray.logbook import intentions
from rolltray.parse import typed
from rolltray.parse.notes import check_notes
from rolltray.web.services import PageSeat
from rolltray_core import check, dice, limits
from rolltray_core.next_roll import GAMES
from rolltray_core.refusal import Refusal
from rolltray_core.shapes import Json
from rolltray_core.table import Table

Action = Callable[[PageSeat, Json], None]
T = TypeVar("T")


def field(body: Json, name: str, kind: type[T]) -> T:
    value = body.get(name)
    if not isinstance(value, kind):
        raise RolltrayError(f"The request needs {name}, as a {kind.__name__}.")
    return value


def command(visit: PageSeat, body: Json) -> None:
    """Any of the engine's commands. Its `faces` may be text, as a player typed them."""
    keeper, sent = visit.keeper(body.get("table")), dict(field(body, "command", dict))
    if "id" in sent:
        check.name(sent["id"])
    if isinstance(sent.get("faces"), str):
        sent["faces"] = typed.faces(sent["faces"])
    if sent.get("type") == "contest" and "faces" in sent:
        sides = keeper.table().next.get("sides", [])
        faces = dice.checked(sent.pop("faces"), 2 * len(sides), 6)
        sent["sides"] = [side | {"faces": faces[2 * i : 2 * i + 2]} for i, side in enumerate(sides)]
    submit(visit.logbook, keeper, sent, body.get("notes"), bool(body.get("private")))


def set_up(visit: PageSeat, body: Json) -> None:
    """Change the next roll's `fields`, and keep its `notes` and whether it is `private`.

    `seen` is the table's seq on the player's screen. What they wrote for a roll that has been made
    since must not become part of the one after.
    """
    keeper, notes = visit.keeper(body.get("table")), body.get("notes", {})
    check_notes(notes)
    table = keeper.table()
    seen = check.whole(body.get("seen", table.seq), "seen", 0, limits.COUNTER)
    since = (keeper.event(seq) for seq in range(table.seq, seen, -1))
    if any(event is None or event["type"] in GAMES for event in since):
        raise RolltrayError("A roll has just used that set-up. Set the next one up afresh.")
    if body.get("fields"):
        keeper.set_next(names.settle(field(body, "fields", dict), table))
        table = keeper.table()
    if "terms" not in table.next:  # they were another character's, or another game's
        notes.pop("terms", None)
    if "sides" in notes:
        sides = [side["name"] for side in table.next.get("sides", [])]
        notes["sides"] = {names.match(name, sides): each for name, each in notes["sides"].items()}
    waiting = intentions.Intention(table.next, notes, bool(body.get("private")))
    intentions.keep(visit.logbook.db, table.id, waiting)


def campaign(visit: PageSeat, body: Json) -> None:
    visit.room.trays.follow(visit.logbook.open_campaign(field(body, "name", str)))


def tray(visit: PageSeat, body: Json) -> None:
    """Move the party, or stop waiting for a tray. `after` is the target's seq as it was shown."""
    steps = ("push", "pull", "take over", "leave", "dismiss")
    step, post = check.one_of(body.get("step"), "The step", steps), visit.room.trays
    if step == "dismiss":
        post.warning = ""
        return
    theirs, ours = visit.tray_table(), visit.laptop.table()
    if theirs is None:
        raise RolltrayError("No tray is in play.")
    if step != "leave":
        source, target = (ours, theirs) if step == "push" else (theirs, ours)
        if body.get("after") != target.seq:
            raise RolltrayError("That table was played just now. Look at it, then try again.")
        # An unplugged tray cannot settle its open choices, so they do not hold up a take-over.
        move = (
            transfer.Transfer(source, target, played=False)
            if step == "take over"
            else transfer.prepare(visit.logbook, source, target)
        )
        keeper = visit.keeper(theirs.id) if step == "push" else visit.laptop
        move.carry_out(visit.logbook, keeper, "the laptop" if step == "push" else "the tray")
    if step in ("take over", "leave"):
        _bring_next_roll(visit, theirs)
        post.start_afresh()
        if visit.tray_table() and not post.virtual:
            raise RolltrayError("Another rolltray is still waiting for the tray. Stop it as well.")


def _bring_next_roll(visit: PageSeat, theirs: Table) -> None:
    """The roll that was being set up on the tray goes on here, and above all stays private."""
    db, laptop = visit.logbook.db, visit.laptop
    with suppress(Refusal):  # the laptop's party or rules may not allow it
        laptop.set_next(dict.fromkeys(laptop.table().next) | theirs.next)
    if waiting := intentions.find(db, theirs.id):
        intentions.keep(db, visit.campaign.table_id, waiting)
        intentions.forget(db, theirs.id)


def virtual(visit: PageSeat, body: Json) -> None:
    post = visit.room.trays
    if "button" not in body:
        steps = {
            "plug": post.plug_virtual,
            "unplug": post.unplug_virtual,
            "away": post.put_virtual_away,
        }
        steps[check.one_of(body.get("step"), "The step", steps)]()
    elif powered := post.virtual:
        powered.press(field(body, "button", str), bool(body.get("hold")))


def camera(visit: PageSeat, body: Json) -> None:
    lookout = visit.room.lookout
    steps: dict[str, Callable[[], object]] = {
        "start": lambda: lookout.start(field(body, "choice", str) or None),
        "stop": lambda: lookout.stop(forget=bool(body.get("forget"))),
        "rotate": lambda: lookout.rotate(field(body, "degrees", int)),
        "area": lambda: lookout.set_area(body.get("area")),
        "rolling": lambda: lookout.set_rolling(field(body, "on", bool)),
        "dismiss": lambda: lookout.dismiss(field(body, "id", str)),
        "restart": lookout.restart_contest,
        "answer": lambda: lookout.answer(
            field(body, "id", str),
            typed.faces(field(body, "faces", str)),
            field(body, "pool", str) if body.get("pool") else None,
        ),
    }
    steps[check.one_of(body.get("step"), "The step", steps)]()


def discord(visit: PageSeat, body: Json) -> None:
    pictures = bool(body.get("pictures"))
    if body.get("url"):
        courier.connect(visit.logbook, field(body, "url", str), pictures)
    elif body.get("off"):
        channel.turn_off(visit.logbook)
    else:
        channel.update(visit.logbook, pictures=pictures)


ACTIONS: dict[str, Action] = {
    "command": command,
    "next": set_up,
    "campaign": campaign,
    "tray": tray,
    "virtual": virtual,
    "camera": camera,
    "discord": discord,
}
