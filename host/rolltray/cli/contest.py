"""`rolltray contest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rolltray.app import side_colours
from rolltray.cli import options
from rolltray.cli.faces import Camera, Faces
from rolltray.cli.seat import sit
from rolltray.cli.sides import Sides, read_sides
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
        list[str] | None, Option(metavar="SIDE[=AID]", help="That character uses their banked aid.")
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
    trait: Annotated[
        list[str] | None, Option(metavar="[SIDE:]NAME", help="Count one of that side's traits.")
    ] = None,
    scene: Annotated[
        list[str] | None, Option(metavar="[SIDE:]NAME", help="Count a scene factor for that side.")
    ] = None,
    use_party_aid: Annotated[
        list[str] | None, Option(metavar="SIDE[=AID]", help="That character uses the party's aid.")
    ] = None,
) -> None:
    """Roll 2d6 for each side, and compare the totals."""
    faces = Faces(dice, photo or [], camera)
    if colour and not camera:
        raise RolltrayError("--colour goes with --camera.")
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        sides, party = read_sides(side, table), names.of_party(table.party)
        if character is not None:
            sides.usual = sides.named(character)["name"]
        notes: dict[str, Json] = {name: {} for name in sides.names}
        for label, texts in (("intent", intent), ("risk", risk)):
            for name, theirs in sides.sort(texts, label).items():
                notes[name][label] = " ".join(theirs)
        for name, helpers in sides.sort(aid, "aid").items():
            fields, helper_names = typed.helpers(helpers, party)
            sides.named(name).update(fields)
            notes[name] |= helper_names
        sides.add_factors(trait, scene)
        sides.add_banked_aid(use_aid, use_party_aid)
        if colour:
            side_colours.keep(seat.logbook, _colours(sides, colour))
        command = {"type": "contest", "sides": sides.entries, "deadlock": deadlock}
        noted = {name: theirs for name, theirs in notes.items() if theirs} or None
        faces.roll(seat, command, {"conflict": conflict, "sides": noted})


def _colours(sides: Sides, pairs: list[str]) -> dict[str, str]:
    colours = {}
    for each in pairs:
        name, word = typed.pair(each, "SIDE=COLOUR")
        colour = check.one_of(names.colour(word), "A colour", COLOURS)
        colours[sides.named(name)["name"]] = colour
    if len(set(colours.values())) < len(colours):
        raise RolltrayError("Give each side a colour of its own, or let them throw in turn.")
    return colours
