"""`rolltray virtual`."""

import sys
from typing import Annotated

import typer

from rolltray.errors import RolltrayError
from rolltray.tray.virtual import VirtualTray
from rolltray.tray.virtual import terminal as virtual_terminal


def virtual(
    listen: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="N", help="Its serial side's TCP port; 0 takes a free one."
        ),
    ] = 0,
) -> None:
    """Play the tray's own firmware from the keyboard, with no hardware."""

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise RolltrayError("The virtual tray is played from a keyboard: run it in a terminal.")
    with VirtualTray(port=listen) as tray:
        print(f"The virtual tray is at {tray.url}", flush=True)
        virtual_terminal.play(tray)
