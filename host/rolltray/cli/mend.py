"""Commands that mend a slip: `undo`, `redo`, `correct`, `hide` and `reveal`."""

from typing import Annotated

from typer import Argument, Option

from rolltray.app import mending, numbering
from rolltray.cli import options, screen
from rolltray.cli.seat import TerminalSeat, given, sit
from rolltray.cli.tide import offer_choice
from rolltray.errors import RolltrayError
from rolltray.parse import names, typed
from rolltray.present import wording
from rolltray_core.types import Json

Whose = Annotated[
    str | None, Option("--as", metavar="CHARACTER", help="Refuse unless the event is theirs.")
]
Roll = Annotated[str, Argument(help="The roll's number, or one such as laptop:7 or tray:7.")]
_NO_COST = ("none", "no cost")


def undo(
    character: Whose = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
    seq: Annotated[
        str | None, Argument(help="Take back this event alone. Default: the newest.")
    ] = None,
) -> None:
    """Take back one of the last 20 events, if nothing later rests on it."""
    with sit(campaign, port, as_json, private) as seat:
        place = None if seq is None else numbering.to_mend(seat, seq, character)
        if meant := place or mending.to_undo(seat.logbook, seat.campaign, seat.keeper.table()):
            seat.require_theirs(meant, character)
        entry = mending.undo(seat, place or meant, private)
        seat.show(entry)
        _recall(seat, (entry.event["table"], entry.event["of"]), "It was")


def redo(
    character: Whose = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Put back the event that was undone last, with the same dice."""
    with sit(campaign, port, as_json, private) as seat:
        if place := mending.to_redo(seat.logbook, seat.campaign, seat.keeper.table()):
            seat.require_theirs(place, character)
        entry = mending.redo(seat, private)
        seat.show(entry)
        _recall(seat, (entry.event["table"], entry.event["of"]), "It is")


def correct(
    seq: Roll,
    faces: Annotated[
        list[str] | None, Argument(help="All its faces; a contest's, side by side.")
    ] = None,
    character: Whose = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
    roller: Annotated[str | None, Option(metavar="CHARACTER", help="Who really rolled.")] = None,
    pool: Annotated[str | None, Option("--pool", metavar="POOL", help="The pool rolled.")] = None,
    cost: Annotated[str | None, Option(metavar="POOL", help="The pool that pays, or none.")] = None,
    mod: Annotated[str | None, Option(metavar="N", help="The net modifier.")] = None,
    deadlock: Annotated[str | None, Option(metavar="RULE", help="standstill or risk.")] = None,
    side: Annotated[
        str | None, Option(metavar="NAME", help="In a contest, whose --roller or --mod that is.")
    ] = None,
    vs: Annotated[str | None, Option(metavar="N", help="The target, or none.")] = None,
    dice: Annotated[
        str | None, Option("--dice", metavar="FACES", help="The faces, as a roll takes them.")
    ] = None,
) -> None:
    """Change an earlier roll's faces, roller, pool, cost, modifier, target or deadlock rule."""
    if faces and dice is not None:
        raise RolltrayError("Give the faces once: after the roll's number, or with --dice.")
    is_no_target = vs is not None and names.keyword(vs, ["none"]) == "none"
    changes: Json = given(
        {
            "faces": " ".join(faces) if faces else dice,
            "modifier": None if mod is None else typed.number(mod, "The modifier"),
            "roller": roller,
            "pool": pool,
            "cost": cost,
            "deadlock": deadlock,
            "side": side,
            "vs": None if vs is None or is_no_target else typed.number(vs, "The target"),
        }
    )
    changes |= {"vs": None} if is_no_target else {}
    if not changes.keys() - {"side"}:
        raise RolltrayError(
            "Say what to change: the faces, --roller, --pool, --cost, --mod, --vs or --deadlock."
        )
    if cost is not None and names.keyword(cost, _NO_COST) in _NO_COST:
        changes["cost"] = None
    with sit(campaign, port, as_json, private) as seat:
        place = numbering.to_mend(seat, seq, character)
        seat.require_theirs(place, character)
        command = {"type": "correct", "of_table": place[0], "of": place[1], **changes}
        entry = mending.send(seat, command, private)
        seat.show(entry)
        offer_choice(seat, entry)


def hide(
    seq: Roll,
    character: Whose = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: Annotated[bool, Option("--private", hidden=True)] = False,
    as_json: options.AsJson = False,
) -> None:
    """Make a roll private after all. Its Discord post is deleted."""
    _mark("hide", seq, character, campaign, port, as_json)


def reveal(
    seq: Roll,
    character: Whose = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: Annotated[bool, Option("--private", hidden=True)] = False,
    as_json: options.AsJson = False,
) -> None:
    """Make a private roll public."""
    if private:
        raise RolltrayError("A revealed roll is public. Leave out --private.")
    _mark("reveal", seq, character, campaign, port, as_json)


def _mark(
    kind: str,
    seq: str,
    character: str | None,
    campaign: str | None,
    port: str | None,
    as_json: bool,
) -> None:
    with sit(campaign, port, as_json) as seat:
        place = numbering.to_mark(seat, seq, character, private=kind == "hide")
        seat.require_theirs(place, character)
        seat.show(mending.send(seat, {"type": kind, "of_table": place[0], "of": place[1]}))
        _recall(seat, _as_it_stands(seat, place), "It is")


def _as_it_stands(seat: TerminalSeat, roll: mending.Place) -> mending.Place:
    """The place of the roll's newest correction that stands, or else its own."""
    family = seat.logbook.family(*roll)
    standing = [
        each.place for each in family if each.event["type"] == "correct" and not each.undone
    ]
    return standing[-1] if standing else roll


def _recall(seat: TerminalSeat, place: mending.Place, lead: str) -> None:
    """Say which event that was, so that a wrong number is noticed."""
    entry = seat.logbook.entry(*place)
    if entry and not seat.as_json:
        screen.say(f"{lead}: {wording.isolated(wording.line(entry), entry)}")
