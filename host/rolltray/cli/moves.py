"""`rolltray party push` and `pull`: one table's party and rules replace the other's."""

import typer

from rolltray.app import transfer
from rolltray.app.keepers import StoredKeeper
from rolltray.cli import screen
from rolltray.cli.seat import TerminalSeat
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook


def move_party(
    source: str, target: str, yes: bool, campaign: str | None, port: str, as_json: bool
) -> None:
    with Logbook() as logbook:
        chosen = logbook.campaign(campaign)
        with transfer.tray_to_move(logbook, chosen, port, to_tray=target == "tray") as tray:
            keepers = {"laptop": StoredKeeper(logbook, chosen), "tray": tray}
            move = transfer.prepare(logbook, keepers[source].table(), keepers[target].table())
            if not as_json:
                screen.show_party(f"The {target}'s party, to be replaced:", move.target.party)
                screen.show_party(f"The {source}'s party, to take its place:", move.source.party)
            if behind := move.left_behind(logbook):
                screen.say(
                    f"The tray has older firmware, so these stay on the laptop:"
                    f" {', '.join(behind)}. Run rolltray flash, and push again.",
                    err=True,
                )
            if move.played and not yes:
                _confirm(target, as_json)
            entry = move.carry_out(logbook, keepers[target], f"the {source}")
            TerminalSeat(logbook, chosen, keepers[target], as_json, private=False).show(entry)


def _confirm(target: str, as_json: bool) -> None:
    played = f"The {target}'s table has been played since the two last agreed."
    if as_json or not screen.is_interactive():
        raise RolltrayError(f"{played} Add --yes to replace its party anyway.")
    typer.confirm(f"{played} Replace its party?", abort=True)
