"""`rolltray doctor`."""

from dataclasses import asdict
from typing import Annotated

import typer

from rolltray.cli import options, screen
from rolltray.reports.doctor import examine


def doctor(
    port: Annotated[
        str | None, typer.Option("--port", metavar="PORT", help="Default: every Pico plugged in.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Check the data folder, the tray and the camera, and say how to mend each fault."""

    faults = 0
    for finding in examine(port):
        faults += not finding.fine
        if as_json:
            screen.say_json(asdict(finding))
        else:
            mark, tone = ("ok", None) if finding.fine else ("FAULT", "bad")
            screen.say(f"{mark:<5}  {finding.topic:<7}  {finding.text}", tone=tone)
    raise typer.Exit(1 if faults else 0)
