"""`rolltray campaign`: listing, starting, opening, renaming, archiving and carrying."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from rolltray.app import campaigns, carrying, damage
from rolltray.cli import options, screen
from rolltray.cli.reading import despite_damage
from rolltray.discord import channel
from rolltray.logbook.book import Campaign, Logbook
from rolltray.reports.export import file_stem

app = typer.Typer(
    help="List, start, open, rename, archive and carry campaigns.", rich_markup_mode=None
)

Name = Annotated[str, Argument(help="The campaign's name.")]


@app.command("list")
def list_all(as_json: options.AsJson = False) -> None:
    """List the campaigns, with the archived ones."""
    with Logbook() as logbook:
        opened, archived = logbook.campaign(), logbook.campaigns(archived=True)
        for each in logbook.campaigns():
            mark = " (open)" * (each == opened) + " (archived)" * (each in archived)
            _say(logbook, each, each.name + mark, as_json)


@app.command()
def new(name: Name, as_json: options.AsJson = False) -> None:
    """Start a campaign, and open it."""
    with Logbook() as logbook:
        started = campaigns.start(logbook, name)
        campaigns.wait_for_tray(logbook, started)
        _say(logbook, started, f"{started.name} is a new campaign, and is open.", as_json)


@app.command("open")
def open_one(name: Name, as_json: options.AsJson = False) -> None:
    """Open a campaign. One that was archived comes back."""
    with Logbook() as logbook:
        opened = campaigns.open_campaign(logbook, logbook.played_campaign(name).name)
        campaigns.wait_for_tray(logbook, opened)
        _say(logbook, opened, f"{opened.name} is the open campaign.", as_json)


@app.command()
def rename(
    name: Name,
    new_name: Annotated[str, Argument(help="Its new name.")],
    as_json: options.AsJson = False,
) -> None:
    """Give a campaign another name."""
    with Logbook() as logbook:
        old, renamed = logbook.played_campaign(name), campaigns.rename(logbook, name, new_name)
        _say(logbook, renamed, f"{old.name} is now called {renamed.name}.", as_json)


@app.command()
def archive(name: Name, as_json: options.AsJson = False) -> None:
    """Take a campaign off the page's list. Nothing is deleted."""
    with Logbook() as logbook:
        archived, opened = campaigns.archive(logbook, name), logbook.campaign()
        campaigns.wait_for_tray(logbook, opened)
        _say(logbook, archived, f"{archived.name} is archived. {opened.name} is open.", as_json)


@app.command()
def restore(name: Name, as_json: options.AsJson = False) -> None:
    """Bring an archived campaign back."""
    with Logbook() as logbook:
        restored = campaigns.restore(logbook, name)
        _say(logbook, restored, f"{restored.name} is back among the campaigns.", as_json)


@app.command()
def export(
    name: Annotated[str | None, Argument(help="Default: the open campaign.")] = None,
    output: Annotated[Path, options.OUTPUT] = Path(),
    as_json: options.AsJson = False,
) -> None:
    """Write a whole campaign to one file, to carry it to another laptop."""
    with despite_damage() as read:
        chosen = read(lambda logbook: logbook.played_campaign(name))
        path = output / f"{file_stem(chosen)}.{carrying.ENDING}" if output.is_dir() else output
        count = read(lambda logbook: carrying.pack(logbook, chosen, path))
        if as_json:
            screen.say_json({"name": chosen.name, "file": str(path), "events": count})
        else:
            screen.say(f"Wrote {path}, with {damage.events(count)}. Private rolls are in it too.")
            screen.say(f'On the other laptop, run: rolltray campaign import "{path.name}"')


@app.command("import")
def import_one(
    file: Annotated[Path, Argument(help="A file from rolltray campaign export.")],
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Its name here, if it is new here.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Take in a campaign's file, and open the campaign. Nothing that is here is replaced."""
    with Logbook() as logbook:
        imported = carrying.take_in(logbook, file, name)
        channel.send_in_background(logbook)  # a roll may have been hidden on the other laptop
        campaigns.wait_for_tray(logbook, logbook.campaign())
    if as_json:
        outcome = {"outcome": imported.outcome.value, "events": imported.events}
        screen.say_json({"name": imported.campaign.name} | outcome)
    else:
        screen.say(imported.words())


def _say(logbook: Logbook, campaign: Campaign, words: str, as_json: bool) -> None:
    if as_json:
        is_open, archived = campaign == logbook.campaign(), logbook.campaigns(archived=True)
        screen.say_json({"name": campaign.name, "open": is_open, "archived": campaign in archived})
    else:
        screen.say(words)
