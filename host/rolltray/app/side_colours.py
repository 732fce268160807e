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
