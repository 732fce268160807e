"""`rolltray` with no command: the table page."""

from importlib import import_module
from typing import Annotated

import typer
from typer import Option

from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray_core import VERSION

HTTP_PORT = 8765  # fixed, since OBS remembers the overlay's address


def page(
    context: typer.Context,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    http_port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help=f"Default: {HTTP_PORT}.")
    ] = None,
    port: Annotated[
        str | None, Option("--port", metavar="PORT", help="The tray's port. Default: auto.")
    ] = None,
    virtual: Annotated[bool, Option("--virtual", help="Plug in the virtual tray.")] = False,
    campaign: options.CampaignName = None,
    version: Annotated[bool, Option("--version", help="Show the version.")] = False,
    lan: Annotated[bool, Option("--lan", help="Also serve seats to players' phones.")] = False,
    listen: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="This machine's address for phones. Default: its LAN's."),
    ] = None,
) -> None:
    """A dice tray for 2 Clacky Cubes, Tidepool Resolution and any other game's dice.

    With no command, it opens the table page.
    """
    if version:
        screen.say(f"rolltray {VERSION}")
        raise typer.Exit
    if command := context.invoked_subcommand:
        for name, value in context.params.items():
            if value is not None and value is not False:
                raise RolltrayError(
                    f"Before a command, --{name.replace('_', '-')} is the page's option."
                    f" Put a command's options after it; see: rolltray {command} --help"
                )
        return
    if virtual and port is not None:
        raise RolltrayError("Give --port or --virtual, not both.")
    if campaign is not None:
        with Logbook() as logbook:
            logbook.open_campaign(campaign)
    serve = import_module("rolltray.cli.serve").serve  # loaded when it is run, like any command
    http_port = HTTP_PORT if http_port is None else http_port
    serve(http_port, port or "auto", virtual, not no_browser, lan, listen)
