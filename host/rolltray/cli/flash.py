"""`rolltray flash`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from rolltray.cli import screen
from rolltray.errors import RolltrayError
from rolltray.tray.flash import image as flash_image
from rolltray.tray.flash import install, only_pico
from rolltray_core import VERSION


def flash(
    port: Annotated[
        str | None,
        Option("--port", metavar="PORT", help="Default: the one Pico that is plugged in."),
    ] = None,
    to: Annotated[
        Path | None, Option(metavar="DIR", help="Write the board's files into a folder instead.")
    ] = None,
) -> None:
    """Install the firmware on a Pico. The tray's table and journal are kept."""

    if port is not None and to is not None:
        raise RolltrayError("Give --port or --to, not both.")
    if to is not None:
        screen.say(f"Wrote the {len(flash_image.write(to))} files of Rolltray {VERSION} to {to}.")
        return
    install(only_pico() if port in (None, "auto") else str(port), screen.say)
    screen.say(f"Rolltray {VERSION} is installed, and the tray is restarting.")
