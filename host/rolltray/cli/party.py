"""`rolltray party`: characters and pools, and moving them between tables and files."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from rolltray.app import transfer
from rolltray.app.keepers import LaptopKeeper
from rolltray.app.spelling import character_of
from rolltray.cli import options, screen
from rolltray.cli.seat import sit
from rolltray.errors import RolltrayError
from rolltray.parse import names, party_file, typed
from rolltray.present import changes
from rolltray_core import roster
from rolltray_core.character import NAME, Character
from rolltray_core.party import Party
from rolltray_core.types import Json, Row

app = typer.Typer(help="Make, change and move characters.", rich_markup_mode=None)

Yes = Annotated[bool, Option("--yes", help="Replace a party that was played since, unasked.")]
TrayPort = Annotated[
    str, Option("--port", metavar="PORT", help="A device, a pyserial URL, or auto.")
]
File = Annotated[Path, Argument(help="A TOML file.")]


@app.command()
def add(
    name: Annotated[str, Argument(help="The new character's name.")],
    pools: Annotated[
        list[str] | None,
        Argument(metavar="[POOL=SIZE]...", help="Default: Hands=2 Heart=3 Mind=4."),
    ] = None,
    rolled: Annotated[
        bool, Option("--rolled", help="Roll each size that is not given: half of 2d4.")
    ] = False,
    dice: Annotated[
        str | None, Option(metavar="FACES", help="With --rolled: two real d4s for each pool.")
    ] = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Add a character."""
    if dice is not None and not rolled:
        raise RolltrayError("--dice goes with --rolled.")
    if rolled and not pools:
        pools = [pool for pool, _ in roster.SUGGESTED_POOLS]
    rows = [[each, None] if rolled and "=" not in each else _sized(each) for each in pools or []]
    if rolled and all(size is not None for _, size in rows):
        raise RolltrayError("--rolled needs a pool with no size, as in: Grit Wits --rolled")
    faces = None if dice is None else typed.faces(dice)
    with sit(campaign, port, as_json, private) as seat:
        seat.play({"type": "add", "name": name, "pools": rows or None, "faces": faces})


@app.command()
def edit(
    who: Annotated[
        list[str] | None,
        Argument(metavar="[CHARACTER] [POOL=SIZE]...", help="A size for a new name adds a pool."),
    ] = None,
    name: Annotated[str | None, Option(metavar="NEW", help="Rename the character.")] = None,
    ready: Annotated[list[str] | None, Option(metavar="POOL=N", help="Set ready dice.")] = None,
    colour: Annotated[
        list[str] | None,
        Option("--colour", "--color", metavar="POOL=COLOUR", help="Its dice's colour, or none."),
    ] = None,
    rename: Annotated[list[str] | None, Option(metavar="POOL=NEW", help="Rename a pool.")] = None,
    remove_pool: Annotated[list[str] | None, Option(metavar="POOL", help="Remove a pool.")] = None,
    add_aid: Annotated[int | None, Option(metavar="N", help="Bank aid of this strength.")] = None,
    lasting: Annotated[bool, Option("--lasting", help="That aid is never used up.")] = False,
    discard_aid: Annotated[
        int | None, Option(metavar="N", help="Discard the banked aid with this number.")
    ] = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Change a character's name, pools, ready dice, colours or banked aid."""
    sizes = list(who or [])
    if character is None and sizes and "=" not in sizes[0]:
        character = sizes.pop(0)
    if lasting and add_aid is None:
        raise RolltrayError("--lasting goes with --add-aid N.")
    with sit(campaign, port, as_json, private) as seat:
        edited = character_of(seat.keeper.table(), character)
        pools = [{"pool": pool, "remove": True} for pool in remove_pool or []]
        pools += [_resize(edited, *_sized(each)) for each in sizes]
        for pool, count in (typed.pair(each, "POOL=N") for each in ready or []):
            pools.append({"pool": pool, "ready": typed.number(count, f"{pool}'s ready dice")})
        for pool, word in (typed.pair(each, "POOL=COLOUR") for each in colour or []):
            pools.append({"pool": pool, "colour": None if word.lower() in ("", "none") else word})
        for pool, new in (typed.pair(each, "POOL=NEW") for each in rename or []):
            pools.append({"pool": pool, "name": new})
        grant = None if add_aid is None else [add_aid, lasting]
        fields = {"name": name, "pools": pools, "discard": discard_aid, "grant": grant}
        seat.play({"type": "edit", "character": edited.name} | fields)


@app.command()
def remove(
    name: Annotated[str | None, Argument(help="Who leaves.")] = None,
    character: Annotated[str | None, Option("--as", hidden=True)] = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Remove a character. Undo brings them back."""
    if (name is None) == (character is None):
        raise RolltrayError("Name the character to remove, once: rolltray party remove NAME")
    with sit(campaign, port, as_json, private) as seat:
        seat.play({"type": "remove", "character": character if name is None else name})


@app.command()
def push(
    yes: Yes = False,
    campaign: options.CampaignName = None,
    port: TrayPort = "auto",
    as_json: options.AsJson = False,
) -> None:
    """Copy the laptop's party to the tray. Undo on the tray brings the old one back."""
    _move("laptop", "tray", yes, campaign, port, as_json)


@app.command()
def pull(
    yes: Yes = False,
    campaign: options.CampaignName = None,
    port: TrayPort = "auto",
    as_json: options.AsJson = False,
) -> None:
    """Copy the tray's party to the laptop. Undo on the laptop brings the old one back."""
    _move("tray", "laptop", yes, campaign, port, as_json)


@app.command()
def save(
    file: File,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Write the party to a file that you can edit."""

    with sit(campaign, port, as_json) as seat:
        table = seat.keeper.table()
    party_file.save(table.party, file)
    if as_json:
        screen.say_json(seat.where(table) | {"file": str(file)})
    else:
        _list(f"Saved to {file}:", table.party)


@app.command()
def load(
    file: File,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Replace the party with the one in a file. Undo brings the old one back."""

    command = {"type": "party", "characters": party_file.load(file)}
    with sit(campaign, port, as_json, private) as seat:
        before = seat.keeper.table().party
        seat.play(command, {"origin": "a file"})
        if not as_json:
            _list("It was:", before)
            _list("It is now:", seat.keeper.table().party)


def _move(
    source: str, target: str, yes: bool, campaign: str | None, port: str, as_json: bool
) -> None:
    with sit(campaign, port, as_json) as seat:
        keepers = {"laptop": LaptopKeeper(seat.logbook, seat.campaign), "tray": seat.keeper}
        move = transfer.prepare(seat.logbook, keepers[source].table(), keepers[target].table())
        if not as_json:
            _list(f"The {target}'s party, to be replaced:", move.target.party)
            _list(f"The {source}'s party, to take its place:", move.source.party)
        if move.played and not yes:
            played = f"The {target}'s table has been played since the two last agreed."
            if as_json or not screen.is_interactive():
                raise RolltrayError(f"{played} Add --yes to replace its party anyway.")
            typer.confirm(f"{played} Replace its party?", abort=True)
        seat.show(move.carry_out(seat.logbook, keepers[target], f"the {source}"))


def _list(heading: str, party: Party) -> None:
    screen.say(heading)
    for line in changes.party_lines(party):
        screen.say(f"  {line}")


def _sized(text: str) -> Row:
    pool, size = typed.pair(text, "POOL=SIZE")
    return [pool, typed.number(size, f"{pool}'s size")]


def _resize(character: Character, pool: str, size: int) -> Json:
    known = [each[NAME] for each in character.pools]
    return {"pool" if names.match(pool, known) in known else "name": pool, "size": size}
