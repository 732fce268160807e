"""The options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from rolltray.errors import RolltrayError


def place_to_write(typed: str) -> Path:
    """A `Path` drops the last slash, which says that a folder was meant."""
    if str(typed).endswith(("/", os.sep)) and not Path(typed).is_dir():
        raise RolltrayError(f"There is no folder {typed}. Make it first, or give a file's name.")
    return Path(typed)


OUTPUT = Option(
    "--output", "-o", metavar="FILE", parser=place_to_write, help="A new file, or a folder for one."
)

As = Annotated[
    str | None, Option("--as", metavar="CHARACTER", help="Who acts. Default: the active character.")
]
CampaignName = Annotated[
    str | None,
    Option("--campaign", metavar="NAME", help="The campaign. A new name starts a new one."),
]
Port = Annotated[
    str | None,
    Option("--port", metavar="PORT", help="Use a tray's table: a device, a pyserial URL, or auto."),
]
Private = Annotated[bool, Option("--private", help="Keep it off Discord and the stream overlay.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object a line.")]

Dice = Annotated[
    str | None, Option("--dice", metavar="FACES", help="What real dice show, as in 3,5.")
]
Photo = Annotated[Path | None, Option("--photo", metavar="FILE", help="Read the dice in a photo.")]

Mods = Annotated[
    list[str] | None,
    Option(
        "--mod",
        metavar="[NAME=]N",
        help="A factor from -3 to +3; repeat for more. One unnamed net modifier may be -12 to +12.",
    ),
]
Difficulty = Annotated[
    str | None,
    Option(
        "--difficulty",
        metavar="NAME",
        help="very simple (+4), easy (+2), risky (0), hard (-2) or extremely difficult (-4).",
    ),
]
Aid = Annotated[
    list[str] | None,
    Option("--aid", metavar="NAME[=N]", help="An ally who helps, by 1 to 3; repeat for more."),
]
UseAid = Annotated[bool, Option("--use-aid", help="Use the character's oldest banked aid.")]
PickAid = Annotated[
    str | None,
    Option("--pick-aid", metavar="AID", help="Use the banked aid with this number or name."),
]
UsePartyAid = Annotated[bool, Option("--use-party-aid", help="Use the whole party's oldest aid.")]
PickPartyAid = Annotated[
    str | None,
    Option("--pick-party-aid", metavar="AID", help="Use the party's aid with this number or name."),
]
Traits = Annotated[
    list[str] | None,
    Option("--trait", metavar="NAME", help="Count one of the roller's traits; repeat for more."),
]
Scene = Annotated[
    list[str] | None,
    Option("--scene", metavar="NAME", help="Count one of the scene's factors; repeat for more."),
]
Lasting = Annotated[bool, Option("--lasting", help="That aid is never used up.")]
AidName = Annotated[
    str | None, Option("--aid-name", metavar="NAME", help="What that aid is, such as rope.")
]
Deadlock = Annotated[
    str | None,
    Option("--deadlock", metavar="RULE", help="standstill or risk. Default: the table's setting."),
]
Count = Annotated[int | None, Option("--count", metavar="N", help="How many d4s, from 1 to 3.")]
Conflict = Annotated[str | None, Option("--conflict", metavar="TEXT", help="The situation.")]
Intent = Annotated[str | None, Option("--intent", metavar="TEXT", help="What the character wants.")]
Risk = Annotated[str | None, Option("--risk", metavar="TEXT", help="What failure brings.")]
Npc = Annotated[
    str | None, Option("--npc", metavar="NAME", help="Roll for someone who is not in the party.")
]
