"""`rolltray dice`: teaching the reader a player's own dice, and saying whose they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from rolltray.app.keepers import keeper_to_read
from rolltray.app.spelling import character_of
from rolltray.app.taught.collection import Collection
from rolltray.capture import learnt
from rolltray.capture.teaching import from_photos
from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.games import taught
from rolltray.logbook.book import Logbook
from rolltray.reports import taught_dice
from rolltray_core.types import Json

app = typer.Typer(help="Teach the camera your own dice, and whose they are.", rich_markup_mode=None)

Name = Annotated[str, Argument(help="The name of a die, or of a matching set.")]
Owner = Annotated[
    str | None, Option("--as", "--owner", metavar="CHARACTER", help="Whose the dice are.")
]
Pool = Annotated[str | None, Option("--pool", metavar="POOL", help="That character's pool.")]
Side = Annotated[
    str | None,
    Option("--side", metavar="NAME", help="A contest's side, or anyone outside the party."),
]
CampaignName = Annotated[
    str | None, Option("--campaign", metavar="NAME", help="The campaign that the owners are in.")
]


@app.command()
def teach(
    name: Name,
    shown: Annotated[
        list[str],
        Argument(metavar="PHOTO=FACE...", help="A photo, and its dice's faces from left to right."),
    ],
    shape: Annotated[str, Option("--shape", metavar="SHAPE", help=f"{', '.join(taught.KINDS)}.")],
    character: Owner = None,
    pool: Pool = None,
    side: Side = None,
    campaign: CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Teach a die from photos, or teach it more. Nothing is rolled."""
    with _collection(campaign, port) as collection:
        lesson = collection.checked(name, shape, collection.owner(character, pool, side))
        count = from_photos.teach(collection, lesson, [_photo(e, lesson.kind) for e in shown])
        if not as_json:
            screen.say(f"{lesson.name} was taught from {_counted(count, 'picture')}.")
        _show(collection, as_json, lesson.name)


@app.command("list")
def list_all(
    character: Annotated[
        str | None, Option("--as", metavar="CHARACTER", help="Only this character's dice.")
    ] = None,
    campaign: CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """List the taught dice, with their owners, their untaught faces and their fairness."""
    with _collection(campaign, port) as collection:
        report, whose = taught_dice.report(collection), character
        if character is not None:
            whose = character_of(collection.table, character).name
    dice = [
        e
        for e in report["dice"]
        if not whose or any(o.get("character") == whose for o in e["owners"])
    ]
    for die in dice:
        (screen.say_json if as_json else _say)(die)
    if not (dice or as_json):
        none = f"{whose} has no taught dice" if whose else "No die is taught"
        screen.say(f"{none}. Teach one: rolltray dice teach NAME --shape d20 photo.jpg=7")
    if (count := report["unnamed"]) and not (as_json or whose):
        screen.say(f"Answers and corrections gave {_counted(count, 'picture')} of other dice.")


@app.command()
def give(
    name: Name,
    character: Owner = None,
    pool: Pool = None,
    side: Side = None,
    nobody: Annotated[bool, Option("--nobody", help="The dice say nothing of who rolls.")] = False,
    campaign: CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Say whose a die is, in one campaign."""
    with _collection(campaign, port) as collection:
        die, owner = collection.named(name), collection.owner(character, pool, side)
        if nobody == bool(owner):
            raise RolltrayError("Give either an owner, with --as, --pool or --side, or --nobody.")
        collection.give(die.id, owner)
        _show(collection, as_json, die.name)


@app.command()
def forget(
    name: Annotated[str | None, Argument(help="The name of a die, or of a matching set.")] = None,
    unnamed: Annotated[
        bool, Option("--unnamed", help="Forget what answers taught about dice with no name.")
    ] = False,
    campaign: CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Forget a die and delete its pictures, in every campaign."""
    if unnamed == (name is not None):
        raise RolltrayError("Give either a die's name or --unnamed.")
    with _collection(campaign, port) as collection:
        if name is None:
            collection.forget_unnamed()
        else:
            die = collection.named(name)
            collection.forget(die.id)
            name = die.name
    if as_json:
        screen.say_json({"name": name, "forgotten": True})
    else:
        screen.say(f"{name or 'What answers taught about dice with no name'} is forgotten.")


@contextmanager
def _collection(campaign: str | None, port: str | None) -> Iterator[Collection]:
    """With a port, the owners are of the party as that tray has it."""
    with Logbook() as logbook:
        played = logbook.played_campaign(campaign)
        with keeper_to_read(logbook, played, port):
            learnt.gather(logbook)
            yield Collection(logbook, played)


def _photo(given: str, kind: str) -> tuple[Path, list[int]]:
    path, _, faces = given.rpartition("=")
    if not path:
        raise RolltrayError(f"Give each photo with its face, as in {given[:200]}=3.")
    return Path(path), [taught.face_named(each, kind) for each in faces.split(",")]


def _show(collection: Collection, as_json: bool, name: str) -> None:
    for die in taught_dice.report(collection)["dice"]:
        if die["name"] == name:
            (screen.say_json if as_json else _say)(die)


def _say(die: Json) -> None:
    screen.say(f"{die['name']}: belongs to {die['owner'] or 'nobody'}", tone="plain")
    for each in die["shapes"]:
        untaught = f"untaught: {', '.join(each['untaught'])}" if each["untaught"] else "every face"
        screen.say(f"  {each['shape']}, {_counted(each['examples'], 'picture')}; {untaught}")
        if fairness := each["fairness"]:
            screen.say(f"    Thrown {_counted(fairness['dice'], 'time')}. {fairness['words']}")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
