"""Which die it is, and of what colour, from several frames' readings of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rolltray.vision.reading import Die


def known_as(die: Die, votes: Sequence[Die]) -> Die:
    """It is a taught die if most frames say so and none names another."""
    colour, *others = (word for word, _ in Counter(each.colour for each in votes).most_common())
    near = Counter(word for each in votes for word in each.near_colours)
    others += [word for word, count in near.items() if 2 * count >= len(votes)]
    near_colours = tuple(word for word in dict.fromkeys(others) if word != colour)
    die = replace(die, colour=colour, near_colours=near_colours)

    named = [each for each in votes if each.taught is not None]
    if len({each.taught for each in named}) == 1 and 2 * len(named) > len(votes):
        return replace(die, taught=named[-1].taught, name=named[-1].name, maybe_taught=())
    keys = [each.taught for each in named if each.taught is not None]
    keys += [key for each in votes for key in each.maybe_taught]
    likeliest = tuple(key for key, _ in Counter(keys).most_common())
    return replace(die, taught=None, name=None, maybe_taught=likeliest)
