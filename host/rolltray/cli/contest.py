"""`rolltray contest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rolltray.app import side_colours
from rolltray.app.spelling import respell
from rolltray.cli import options
from rolltray.cli.faces import Camera, Faces
from rolltray.cli.seat import sit
from rolltray.errors import RolltrayError
from rolltray.parse import names, typed
from rolltray_core import check
from rolltray_core.character import COLOURS
from rolltray_core.types import Json


def contest(
    side: Annotated[
        list[str] | None,
        Argument(metavar="SIDE...", help="Two to eight of NAME[+MOD][:FACES], as in elf+1:4,3."),
    ] = None,
    deadlock: options.Deadlock = None,
    dice: Annotated[
        str | None, Option(metavar="FACES", help="Two faces for each side that has none, in order.")
    ] = None,
    photo: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A photo for each side that has no faces.")
    ] = None,
    camera: Camera = False,
    colour: Annotated[
        list[str] | None,
        Option(metavar="SIDE=COLOUR", help="A side's dice, for one throw under --camera."),
    ] = None,
    aid: Annotated[
        list[str] | None, Option(metavar="[SIDE:]NAME[=N]", help="An ally who helps a side.")
    ] = None,
    use_aid: Annotated[
        list[str] | None, Option(metavar="SIDE[=N]", help="That character uses their banked aid.")
    ] = None,
    conflict: options.Conflict = None,
    intent: Annotated[
        list[str] | None, Option(metavar="[SIDE:]TEXT", help="What a side wants.")
    ] = None,
    risk: Annotated[
        list[str] | None, Option(metavar="[SIDE:]TEXT", help="What failure brings a side.")
    ] = None,
    character: Annotated[
        str | None,
        Option("--as", metavar="SIDE", help="The side meant where SIDE: is left out."),
    ] = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Roll 2d6 for each side, and compare the totals."""
    faces = Faces(dice, photo or [], camera)
    if colour and not camera:
        raise RolltrayError("--colour goes with --camera.")
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        set_up = table.filled({"type": "contest"}).get("sides", [])
        listed = [typed.side(each) for each in side] if side else set_up
        sides: list[Json] = respell({"type": "contest", "sides": listed}, table)["sides"]
        usual = None if character is None else _side(sides, character)["name"]
        notes: dict[str, Json] = {each["name"]: {} for each in sides}
        for label, texts in (("intent", intent), ("risk", risk)):
            for name, theirs in _by_side(sides, texts, usual, label).items():
                notes[name][label] = " ".join(theirs)
        for name, helpers in _by_side(sides, aid, usual, "aid").items():
            fields, helper_names = typed.helpers(helpers)
            _side(sides, name).update(fields)
            notes[name] |= helper_names
        for each in use_aid or []:
            name, place = typed.pair(each, "SIDE=N") if "=" in each else (each, "1")
            _side(sides, name)["use_aid"] = typed.number(place, "The aid's number")
        if colour:
            side_colours.keep(seat.logbook, _colours(sides, colour))
        command = {"type": "contest", "sides": sides, "deadlock": deadlock}
        noted = {name: theirs for name, theirs in notes.items() if theirs} or None
        faces.roll(seat, command, {"conflict": conflict, "sides": noted})


def _side(sides: list[Json], name: str) -> Json:
    by_name = {side["name"]: side for side in sides}
    found = by_name.get(names.match(name, by_name))
    if found is None:
        raise RolltrayError(f"{typed.quoted(name)} is not one of the sides: {', '.join(by_name)}.")
    return found


def _by_side(
    sides: list[Json], texts: list[str] | None, usual: str | None, option: str
) -> dict[str, list[str]]:
    """Sort values of the form `SIDE:TEXT` by their side."""
    known = [side["name"] for side in sides]
    found: dict[str, list[str]] = {}
    for text in texts or []:
        splits = (
            (names.match(text[:at], known), text[at + 1 :])
            for at, letter in enumerate(text[:100])
            if letter in ":="
        )
        name, rest = next((split for split in splits if split[0] in known), (usual, text))
        if name is None:
            raise RolltrayError(
                f"Say whose --{option} that is, as SIDE:..., with one of: {', '.join(known)}."
            )
        found.setdefault(name, []).append(rest.strip())
    return found


def _colours(sides: list[Json], pairs: list[str]) -> dict[str, str]:
    colours = {}
    for each in pairs:
        name, word = typed.pair(each, "SIDE=COLOUR")
        colour = check.one_of(names.colour(word), "A colour", COLOURS)
        colours[_side(sides, name)["name"]] = colour
    if len(set(colours.values())) < len(colours):
        raise RolltrayError("Give each side a colour of its own, or let them throw in turn.")
    return colours
