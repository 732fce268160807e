"""`rolltray roll`, and the options that `odds` shares with it."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rolltray import games
from rolltray.app.spelling import respell
from rolltray.cli import options, screen
from rolltray.cli.faces import Camera, Faces
from rolltray.cli.seat import TerminalSeat, given, sit
from rolltray.errors import RolltrayError
from rolltray.parse import system_files
from rolltray_core.party import Party
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

Vs = Annotated[str | None, Option("--vs", metavar="N", help="The target, or the opposition.")]
System = Annotated[
    str | None,
    Option(
        "--system",
        metavar="NAME",
        help="d20, pbta, blades, fate, percentile, pool, one of your own, or none."
        " Default: the campaign's.",
    ),
]
_IN_PLACE_OF = {
    **dict.fromkeys(("--adv", "--advantage"), "Write it after the dice, as in 1d20+5 adv."),
    **dict.fromkeys(("--dis", "--disadvantage"), "Write it after the dice, as in 1d20+5 dis."),
    **dict.fromkeys(("--dc", "--target"), "Give the target with --vs."),
    "--mod": "Add it to the dice, as in 1d20+5.",
}


def roll(
    notation: Annotated[
        list[str] | None,
        Argument(metavar="NOTATION|SAVED", help="Such as 1d20+5 stealth, 4d6kh3, or a saved roll."),
    ] = None,
    dice: options.Dice = None,
    photo: Annotated[
        list[Path] | None,
        Option(
            "--photo",
            metavar="FILE",
            help="Read the dice in a photo. Give another for dice that explode or are rerolled.",
        ),
    ] = None,
    camera: Camera = False,
    vs: Vs = None,
    system: System = None,
    npc: options.Npc = None,
    intent: options.Intent = None,
    risk: options.Risk = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Roll any dice, in dice notation."""
    if npc is not None and character is not None:
        raise RolltrayError("Give --as for a character or --npc for anyone else, not both.")
    fields = {"vs": vs, "system": system, "character": character, "npc": npc}
    command = given({"type": "roll", "notation": _joined(notation), **fields})
    faces = Faces(dice, photo or [], camera)
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        is_said = "notation" in table.filled(respell(command, table)) or table.party.system
        if not (is_said or system or photo or camera):
            raise RolltrayError("Say what to roll, as in: rolltray roll 1d20+5")
        if dice is not None and screen.is_interactive():
            faces = Faces(_with_further_dice(seat, command, dice), [], False)
        faces.roll(seat, command, {"intent": intent, "risk": risk})
        if system is None:
            warn_of_an_edit(table.party)


def warn_of_an_edit(party: Party) -> None:
    if party.system and (file := system_files.edited_since(party.system)):
        screen.say(
            f"{file} differs from the campaign's copy, which still judges its rolls."
            f" To play by the file: rolltray set system {shlex.quote(party.system['name'])}",
            err=True,
        )


def _joined(words: list[str] | None) -> str | None:
    """Unknown options arrive here too, so that notation may start with a minus."""
    for word in words or []:
        if word.startswith("--"):
            way = _IN_PLACE_OF.get(word.partition("=")[0], "See: rolltray roll --help")
            raise RolltrayError(f"No such option: {word[:40]}. {way}")
    return " ".join(words) if words else None


def _with_further_dice(seat: TerminalSeat, command: Json, typed: str) -> str:
    """Ask for each die that an explosion or a reroll calls for."""
    table, view = seat.keeper.table(), games.view(command["type"])
    plan = table.prepared(respell(command, table))
    faces = view.typed_faces(typed, plan)
    while wanted := view.next_die(plan, faces):
        screen.say(f"{wanted['words']} Type its face, or q to give up.", err=True)
        line = sys.stdin.readline()
        if not line or line.strip().casefold() in ("q", "quit"):
            raise RolltrayError("Nothing was rolled.")
        try:
            more = view.typed_faces(f"{typed},{line}", plan)
            view.next_die(plan, more)
        except (RolltrayError, Refusal) as error:
            screen.say(str(error), err=True)
        else:
            typed, faces = f"{typed},{line}", more
    return typed
