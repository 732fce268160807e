"""Whose dice are which colour, so that several rollers can share one throw."""

from rolltray.logbook.book import Logbook

PREFERENCE = "side_colours"
MOST_REMEMBERED = 64


def known(logbook: Logbook) -> dict[str, str]:
    return dict(logbook.preference(PREFERENCE, {}))


def keep(logbook: Logbook, colours: dict[str, str]) -> None:
    """A colour has one owner, the latest."""
    others = [
        (side, colour)
        for side, colour in known(logbook).items()
        if side not in colours and colour not in colours.values()
    ]
    logbook.prefer(PREFERENCE, dict(others[-MOST_REMEMBERED:]) | colours)


def learn(logbook: Logbook, thrown: dict[str, set[str]]) -> None:
    """Remember them when several rollers threw at once, each in a colour of their own."""
    owned = {name: min(theirs) for name, theirs in thrown.items() if len(theirs) == 1}
    if len(set(owned.values())) == len(thrown) > 1:
        keep(logbook, owned)
