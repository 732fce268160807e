"""`rolltray party`: characters and pools, and moving them between tables and files."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from rolltray.app.spelling import character_of
from rolltray.cli import options, screen
from rolltray.cli.moves import move_party
from rolltray.cli.seat import sit
from rolltray.errors import RolltrayError
from rolltray.parse import banked, names, party_file, typed
from rolltray_core import roster
from rolltray_core.character import Character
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
    lasting: options.Lasting = False,
    discard_aid: Annotated[
        str | None, Option(metavar="AID", help="Discard the banked aid with this number or name.")
    ] = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
    trait: Annotated[
        list[str] | None, Option(metavar="NAME=N", help="A trait from -3 to +3; none removes it.")
    ] = None,
    aid_name: options.AidName = None,
    roll: Annotated[
        list[str] | None,
        Option(metavar="NAME=NOTATION", help="Save a roll, as in sword=1d8+3; none removes it."),
    ] = None,
) -> None:
    """Change a character's name, pools, ready dice, colours, traits, saved rolls or banked aid."""
    sizes, grant = list(who or []), _grant(add_aid, lasting, aid_name)
    traits = [typed.factor(each, "acrobat=+1") for each in trait or []]
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        party = names.of_party(table.party)
        if (
            character is None
            and sizes
            and ("=" not in sizes[0] or typed.known_name(sizes[0], party))
        ):
            character = sizes.pop(0)
        edited = character_of(table, character)
        pools = [{"pool": pool, "remove": True} for pool in remove_pool or []]
        pools += [_resize(edited, *_sized(each)) for each in sizes]
        for pool, count in (typed.pair(each, "POOL=N") for each in ready or []):
            pools.append({"pool": pool, "ready": typed.number(count, f"{pool}'s ready dice")})
        for pool, word in (typed.pair(each, "POOL=COLOUR") for each in colour or []):
            pools.append({"pool": pool, "colour": None if word.lower() in ("", "none") else word})
        for each in rename or []:
            pool, new = typed.name_and_value(each, names.of_rows(edited.pools), "POOL=NEW")
            pools.append({"pool": pool, "name": new})
        discard = None if discard_aid is None else banked.place(discard_aid, edited)
        fields: Json = {"name": name, "pools": pools, "discard": discard, "grant": grant}
        fields["rolls"] = [_saved_roll(each) for each in roll or []] or None
        seat.play({"type": "edit", "character": edited.name, "traits": traits or None} | fields)


@app.command()
def aid(
    add_aid: Annotated[
        int | None, Option("--add", "--add-aid", metavar="N", help="Bank aid of this strength.")
    ] = None,
    aid_name: Annotated[
        str | None,
        Option("--name", "--aid-name", metavar="NAME", help="What that aid is, such as rope."),
    ] = None,
    lasting: options.Lasting = False,
    discard_aid: Annotated[
        str | None,
        Option("--discard", "--discard-aid", metavar="AID", help="Discard one, by number or name."),
    ] = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Show, grant or discard the aid that anyone in the party can use."""
    grant = _grant(add_aid, lasting, aid_name)
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        discard = None if discard_aid is None else banked.place(discard_aid, table.party)
        if grant or discard is not None:
            seat.play({"type": "party_aid", "grant": grant, "discard": discard})
        elif as_json:
            screen.say_json(seat.where(table) | {"aid": party_file.named_aid(table.party.aid)})
        elif table.party.aid:
            screen.show_party_aid(table.party)
        else:
            screen.say("The party has no aid. Grant some: rolltray party aid --add 1 --name rope")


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
    move_party("laptop", "tray", yes, campaign, port, as_json)


@app.command()
def pull(
    yes: Yes = False,
    campaign: options.CampaignName = None,
    port: TrayPort = "auto",
    as_json: options.AsJson = False,
) -> None:
    """Copy the tray's party to the laptop. Undo on the laptop brings the old one back."""
    move_party("tray", "laptop", yes, campaign, port, as_json)


@app.command()
def save(
    file: Annotated[Path, Argument(help="A TOML file.", parser=options.place_to_write)],
    campaign: options.CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Write the party to a file that you can edit."""

    with sit(campaign, port, as_json, only_reads=True) as seat:
        table = seat.keeper.table()
    party_file.save(table.party, file)
    if as_json:
        screen.say_json(seat.where(table) | {"file": str(file)})
    else:
        screen.show_party(f"Saved to {file}:", table.party)


@app.command()
def load(
    file: File,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Replace the party with the one in a file. Undo brings the old one back."""
    contents = party_file.read(file)
    with sit(campaign, port, as_json, private) as seat:
        before = seat.keeper.table().party
        contents["characters"] = party_file.with_distinct_ids(contents["characters"], before)
        seat.play({"type": "party"} | contents, {"origin": "a file"})
        if not as_json:
            screen.show_party("It was:", before)
            screen.show_party("It is now:", seat.keeper.table().party)
    for doubt in party_file.doubts(contents):
        screen.say(f"{doubt} Rename it in the file, and load that again.", err=True)


def _grant(strength: int | None, lasting: bool, name: str | None) -> Row | None:
    if strength is not None:
        return [strength, lasting] if name is None else [strength, lasting, name]
    if lasting or name is not None:
        raise RolltrayError(f"{'--lasting' if lasting else '--aid-name'} goes with --add-aid N.")
    return None


def _saved_roll(text: str) -> Row:
    name, equals, notation = text.partition("=")  # the notation may have one too
    if not equals or not name.strip():
        raise RolltrayError(f"Cannot read {typed.quoted(text)}. Write it as in sword=1d8+3.")
    return [name, None if notation.strip().casefold() == "none" else notation]


def _sized(text: str) -> Row:
    pool, size = typed.pair(text, "POOL=SIZE")
    return [pool, typed.number(size, f"{pool}'s size")]


def _resize(character: Character, pool: str, size: int) -> Json:
    known = names.of_rows(character.pools)
    return {"pool" if names.match(pool, known) in known else "name": pool, "size": size}
