"""`rolltray campaign`: listing, starting, opening, renaming and archiving."""

from typing import Annotated

import typer
from typer import Argument

from rolltray.app import campaigns
from rolltray.cli import options, screen
from rolltray.logbook.book import Campaign, Logbook

app = typer.Typer(help="List, start, open, rename and archive campaigns.", rich_markup_mode=None)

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


def _say(logbook: Logbook, campaign: Campaign, words: str, as_json: bool) -> None:
    if as_json:
        is_open, archived = campaign == logbook.campaign(), logbook.campaigns(archived=True)
        screen.say_json({"name": campaign.name, "open": is_open, "archived": campaign in archived})
    else:
        screen.say(words)
