"""`rolltray pair` and `rolltray foundry`: letting other programs use the table."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rolltray.app.programs import foundry as module
from rolltray.app.programs import pairing
from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.logbook import pairings
from rolltray.logbook.book import Logbook
from rolltray.logbook.pairings import Pairing


def pair(
    name: Annotated[
        str | None, Argument(help="What the page is to call it. With none, list those paired.")
    ] = None,
    origin: Annotated[
        str | None,
        Option(metavar="URL", help="The website that it runs on. Leave this out for a script."),
    ] = None,
    revoke: Annotated[bool, Option("--revoke", help="Stop its token from working.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Give another program a token, with which it can read public events and ask for dice."""
    if name is None and (revoke or origin is not None):
        raise RolltrayError("Name the program, as in: rolltray pair Foundry")
    if revoke and origin is not None:
        raise RolltrayError("Give --origin to pair, or --revoke, but not both.")
    with Logbook() as logbook:
        if name is None:
            _list(pairings.current(logbook.db), as_json)
        elif revoke:
            gone = pairing.revoke(logbook, name)
            _say(gone, {"revoked": True}, f"{gone.name}'s token no longer works.", as_json)
        else:
            replaced = " Its earlier token no longer works." * bool(pairing.find(logbook, name))
            paired, token = pairing.pair(logbook, name, origin)
            words = f"{_words(paired)} is paired.{replaced} This token is shown only once:"
            _say(paired, {"token": token}, words, as_json)
            if not as_json:
                screen.say(token)


def foundry(
    target: Annotated[
        Path, Argument(help="Foundry's Data/modules folder, or a .zip file to make.")
    ] = Path("rolltray-foundry.zip"),
    as_json: options.AsJson = False,
) -> None:
    """Write the module that lets Foundry VTT take your real dice."""
    made = module.write(target.expanduser())
    if as_json:
        screen.say_json({"path": str(made)})
        return
    unzip = "Unzip it in Foundry's Data/modules folder. " * made.is_file()
    screen.say(f"Wrote {made}. {unzip}Restart Foundry, and turn Rolltray on in Manage Modules.")
    screen.say("Then pair it, with Foundry's own address: rolltray pair Foundry --origin URL")


def _list(paired: list[Pairing], as_json: bool) -> None:
    for each in paired:
        _say(each, {}, _words(each), as_json)
    if not (paired or as_json):
        screen.say("No program is paired. To pair one: rolltray pair NAME")


def _words(paired: Pairing) -> str:
    return f"{paired.name} ({paired.origin or 'a script, on no website'})"


def _say(paired: Pairing, fields: dict[str, object], words: str, as_json: bool) -> None:
    if as_json:
        screen.say_json({"name": paired.name, "origin": paired.origin, **fields})
    else:
        screen.say(words)
