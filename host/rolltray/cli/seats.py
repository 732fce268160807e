"""`rolltray seats`: each character's link, for a player who cannot scan the table's code."""

from typing import Annotated

from typer import Option

from rolltray.app.players import seating
from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook


def seats(
    revoke: Annotated[
        str | None,
        Option(metavar="CHARACTER", help="First put their phone out, and give them a new link."),
    ] = None,
    character: Annotated[
        str | None, Option("--as", metavar="CHARACTER", help="Only their seat.")
    ] = None,
    campaign: options.CampaignName = None,
    as_json: options.AsJson = False,
) -> None:
    """Show the link to each character's seat. Whoever has a link can play that character."""
    with Logbook() as logbook:
        chosen, address = logbook.played_campaign(campaign), seating.address(logbook)
        if address is None:
            raise RolltrayError("Phones have no address yet. First run: rolltray --lan")
        if revoke is not None:
            seating.revoke(logbook, chosen, seating.for_character(logbook, chosen, revoke).id)
        found = seating.for_everyone(logbook, chosen)
        if character is not None:
            theirs = seating.for_character(logbook, chosen, character)
            found = [(name, seat) for name, seat in found if seat.id == theirs.id]
    width = max(len(name) for name, _ in found)
    for name, seat in found:
        url, is_taken = seating.link(address, "seat", seat.token), seat.taken_by is not None
        if as_json:
            screen.say_json({"character": name, "url": url, "taken": is_taken})
        else:
            screen.say(f"{name:<{width}}  {url}  {'(on a phone)' * is_taken}")
