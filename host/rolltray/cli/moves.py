"""`rolltray party push` and `pull`: one table's party and rules replace the other's."""

import typer

from rolltray.app import transfer
from rolltray.app.keepers import StoredKeeper
from rolltray.cli import screen
from rolltray.cli.seat import sit
from rolltray.errors import RolltrayError


def move_party(
    source: str, target: str, yes: bool, campaign: str | None, port: str, as_json: bool
) -> None:
    with sit(campaign, port, as_json, follows_play=False) as seat:
        keepers = {"laptop": StoredKeeper(seat.logbook, seat.campaign), "tray": seat.keeper}
        move = transfer.prepare(seat.logbook, keepers[source].table(), keepers[target].table())
        if not as_json:
            screen.show_party(f"The {target}'s party, to be replaced:", move.target.party)
            screen.show_party(f"The {source}'s party, to take its place:", move.source.party)
        if move.played and not yes:
            played = f"The {target}'s table has been played since the two last agreed."
            if as_json or not screen.is_interactive():
                raise RolltrayError(f"{played} Add --yes to replace its party anyway.")
            typer.confirm(f"{played} Replace its party?", abort=True)
        seat.show(move.carry_out(seat.logbook, keepers[target], f"the {source}"))
