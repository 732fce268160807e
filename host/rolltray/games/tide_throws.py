"""What thrown d4s mean: how many belong to the roll, and which pool their colour names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rolltray.games.throws import SEEN_AS, Meaning, NextRoll, counted
from rolltray.vision.reading import Die, Key
from rolltray_core import limits
from rolltray_core.games import tide
from rolltray_core.types import Row

# What a colour may turn into under a lamp. These give a best guess, and never a roll.
NEIGHBOURS = (
    "red orange", "red pink", "orange yellow", "orange brown", "blue purple", "purple pink",
    "green blue", "black grey", "grey white", "black brown",
)  # fmt: skip


def expected_count(roll: NextRoll) -> int | None:
    command, character = roll.command, roll.character
    if "pool" in command and "count" not in command:
        return tide.most_dice(character, character.pool_index(command["pool"]))
    return command.get("count")


def meaning(dice: tuple[Die, ...], roll: NextRoll) -> Meaning:
    character, command = roll.character, roll.command
    pool, problem = command.get("pool"), None
    if pool is None:
        pool, problem = _pool_by_look(dice, roll) or _pool_by_colour(dice, roll)
    most = limits.TIDE_DICE
    ready = most if pool is None else character.ready_in(character.pool_index(pool))
    count = command.get("count", max(1, min(len(dice), most, ready or most)))
    meant = counted(Meaning("tide", dice, count, pool), "d4")
    if len(dice) > ready and ready < most and not problem:
        problem = f"{character.name}'s {pool} has {ready} ready, so it cannot roll {len(dice)}."
    elif len(dice) > most and "count" not in command:
        problem = f"A Tidepool roll takes at most {most} d4, not {len(dice)}."
    open_ended = "count" not in command and len(dice) < (most if problem else min(most, ready))
    return replace(meant, problem=problem or meant.problem, open_ended=open_ended)


def _pool_by_look(dice: Sequence[Die], roll: NextRoll) -> tuple[str, str | None] | None:
    """As `_pool_by_colour`, if any of the dice is known to be one of the roller's pools'."""
    own = {die: pools[0] for die in dice if (pools := _pools_of([die.taught], roll))}
    if not own:
        return None
    (pool, _), *others = Counter(own.values()).most_common()
    colours = {colour for die in own for colour in (die.colour, *die.near_colours)}
    strangers = [die for die in dice if die not in own and die.colour not in colours]
    if others or strangers:
        return pool, "The dice are not all of one pool. Which was it?"
    return pool, None


def _pools_of(keys: Iterable[Key | None], roll: NextRoll) -> list[str]:
    owners = (each for die in roll.known(*keys) for each in die.owners)
    return [each.pool for each in owners if each.pool and each.name == roll.character.name]


def _pool_by_colour(dice: Sequence[Die], roll: NextRoll) -> tuple[str | None, str | None]:
    """The pool, or the best guess at it and what to ask."""
    character = roll.character
    if not character.pools:
        return None, f"{character.name} has no pool. Add one, or let another character roll."
    if len(character.pools) == 1:
        return character.pool_name(0), None
    colours = [colour for colour, _ in Counter(die.colour for die in dice).most_common()]
    fitting = [
        name
        for name, _, own in character.pools
        if colours and all(each == own or each in SEEN_AS.get(own, ()) for each in colours)
    ]
    alike = _pools_of((key for die in dice for key in die.maybe_taught), roll)
    near = [
        name
        for name, _, own in character.pools
        if dice and all({own, *SEEN_AS.get(own, ())} & {e.colour, *e.near_colours} for e in dice)
    ]
    possible = list(dict.fromkeys(alike + fitting + near))
    if len(fitting) == 1 and possible == fitting:
        return fitting[0], None
    if possible != fitting:
        return possible[
            0
        ], f"These could be the dice of {' or '.join(possible)}. Which pool was it?"

    def likelihood(row: Row) -> tuple[bool, ...]:
        name, _, ready, own = row
        is_near = any(set(pair.split()) == {own, each} for pair in NEIGHBOURS for each in colours)
        return name in fitting, [own] == colours[:1], is_near, own is None, ready >= len(dice)

    guess = max(character.sheet()["pools"], key=likelihood)[0]
    if len(colours) != 1:
        return guess, "The dice are not of one colour. Which pool was it?"
    several = "Several" if fitting else "None"
    verb = "are" if fitting else "is"
    return guess, f"{several} of {character.name}'s pools {verb} {colours[0]}. Which was it?"
