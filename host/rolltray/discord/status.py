"""How every channel is doing, for `rolltray discord` and the doctor."""

from collections.abc import Iterator

from rolltray.discord import channel
from rolltray.logbook.book import Logbook


def of_every_channel(logbook: Logbook) -> Iterator[tuple[str, bool]]:
    """A line for each channel, the shared one first, and whether all is well with it."""
    shared, owners, campaigns = channel.load(logbook), channel.owners(logbook), logbook.campaigns()
    served = [each for each in campaigns if each not in owners]
    names = ", ".join([*(each.name for each in served), "any new campaign"])
    if shared.on:
        words = f"{shared.words()} This is the shared channel, for {names}."
    elif owners[1:]:
        words = f"The shared channel, for {names}, is off. {shared.trouble}".strip()
    else:
        words = shared.words()
    missed = [
        f"In {each.name}: {text}" for each in served if (text := channel.missed(logbook, each))
    ]
    yield " ".join([words, *missed]), not (shared.trouble or missed)
    for campaign in filter(None, owners):
        own = channel.for_campaign(logbook, campaign)
        is_well = not (own.trouble or channel.missed(logbook, campaign))
        yield f"{campaign.name}: {own.words()}", is_well
