"""What thrown d6s mean to a contest: whose pair each is, by taught dice or else by colour."""

from collections import Counter
from dataclasses import replace

from rolltray.games.throws import SEEN_AS, Meaning, NextRoll, counted
from rolltray.parse import names
from rolltray.vision.reading import Die
from rolltray_core.games.two_d6 import COUNT

GAME, KIND = "contest", "d6"


def meaning(thrown: tuple[Die, ...], sides: list[str], roll: NextRoll) -> Meaning:
    """One side's pair, or every side's at once. `sides` are those who have yet to throw."""
    coloured = {name: roll.colours[name] for name in sides if name in roll.colours}
    owners = {seen: name for name, own in coloured.items() for seen in SEEN_AS.get(own, ())}
    owners |= {own: name for name, own in coloured.items()}
    taught = {die: side for die in thrown if (side := _side_of(die, sides, roll))}
    # A die's mark is its colour, unless it is known to be a side's own.
    marks = {die: f"{taught[die]}'s own" if die in taught else die.colour for die in thrown}
    owners = {mark: name for mark, name in owners.items() if name not in taught.values()}
    owners |= {marks[die]: side for die, side in taught.items()}
    seen = list(dict.fromkeys(marks.values()))
    is_borderline = any(
        owners.get(near) not in (None, owners.get(die.colour))
        for die in thrown
        for near in die.near_colours
        if die not in taught
    )
    several = len({owners[mark] for mark in seen if mark in owners}) > 1
    if len(sides) == 1 or (len(thrown) <= COUNT and not several):
        by_colour = owners.get(seen[0]) if len(seen) == 1 and sides[0] in owners.values() else None
        side = next(iter(taught.values()), by_colour or sides[0])
        meant = counted(Meaning(GAME, thrown, COUNT, sides=(side,)), KIND)
        if is_borderline and not (taught or meant.problem) and sides[0] in owners.values():
            return replace(meant, problem=f"Their colour is hard to tell. Are they {side}'s?")
        return meant
    meant = counted(Meaning(GAME, thrown, COUNT * len(sides), sides=tuple(sides)), KIND)
    if meant.problem:
        problem = f"This roll takes 2 d6 for {sides[0]}, or {meant.count} for all sides."
        return replace(meant, problem=problem)
    if set(Counter(marks[die] for die in thrown).values()) != {COUNT}:
        return replace(meant, problem="The dice are not in pairs of a colour. Whose is which?")
    known = {owners[mark]: mark for mark in seen if mark in owners}
    unknown = [mark for mark in seen if mark not in known.values()]
    sure = len(unknown) <= 1 and not (is_borderline and len(set(taught.values())) < len(sides) - 1)
    order = [known.get(side) or unknown.pop(0) for side in sides]
    guess = ", ".join(f"{mark} for {side}" for side, mark in zip(sides, order, strict=True))
    return replace(
        meant,
        dice=tuple(sorted(thrown, key=lambda die: order.index(marks[die]))),
        problem=None if sure else f"Whose colour is which? Is it {guess}?",
    )


def _side_of(die: Die, sides: list[str], roll: NextRoll) -> str | None:
    found = {names.match(owner.name, sides) for owner in roll.owners_of(die)} & set(sides)
    return found.pop() if len(found) == 1 else None
