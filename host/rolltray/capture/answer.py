"""Makes a roll's command of the faces that a player gave for a throw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rolltray import games
from rolltray.app import commands
from rolltray.capture.evidence import Witnessed
from rolltray.capture.meaning import Expectation
from rolltray.capture.said import noted
from rolltray.capture.waiting import Dealt
from rolltray.errors import RolltrayError
from rolltray.games.throws import Begun, Meaning
from rolltray_core import check, rolls
from rolltray_core.types import Json


@dataclass(frozen=True)
class Answer:
    command: Json | None  # None while other rollers have yet to throw
    dealt: Dealt
    colours: list[str] | None  # one for each face, if a die was seen for each
    proof: list[Witnessed]
    begun: Begun | None = None  # with no command, a roll that calls for more dice

    def colours_of(self, sides: Sequence[str]) -> dict[str, set[str]]:
        return {name: {each.die.colour for each in self.dealt[name][1]} for name in sides}


def understand(
    expected: Expectation,
    meant: Meaning,
    dice: Sequence[Witnessed],
    dealt: Dealt,
    faces: Sequence[int] | str | None = None,
    pool: str | None = None,
) -> Answer:
    """With no `faces`, the best guess. `dealt` is what other rollers have thrown already.

    `dice` include those of the roll's earlier throws.
    """
    view = games.view(meant.game)
    if isinstance(faces, str):
        faces = view.typed_answer(faces, meant)
    said = list(check.row(meant.faces if faces is None else faces, "The faces"))
    begun = view.placed(meant, said, expected)
    dice = noted(dice, meant, said, expected)
    if begun and not begun.is_whole:
        return Answer(None, dealt, None, list(dice), begun)
    fields = begun.fields if begun else view.answered(meant, said, pool)
    command = {"type": meant.game, **(expected.asked or {}), **fields}
    if rolls.has_one_roller(view.rules) and expected.is_a_characters:
        command["character"] = expected.character.name  # whoever is active when it arrives
    if begun:
        said, colours, proof = _in_their_places(begun, dice)
    else:
        proof = _in_order(said, meant, dice)
        colours = [each.die.colour for each in proof][: len(said)]
    is_all_seen = len(colours) == len(said)
    if meant.sides:
        if not set(meant.sides) <= set(expected.sides):
            raise RolltrayError("The sides have changed. Throw again.")
        share = len(said) // len(meant.sides)
        dealt = dealt | {
            side: (said[at * share :][:share], proof[at * share :][:share])
            for at, side in enumerate(meant.sides)
        }
        if len(meant.sides) < len(expected.sides):
            return Answer(None, dealt, None, [])
        said, colours, proof = _put_together(view.rollers(expected.command), dealt)
    command = commands.with_faces(command, said, expected.table)
    given = {key: value for key, value in command.items() if value is not None}
    return Answer(given, dealt, colours if is_all_seen else None, proof)


def _in_their_places(
    begun: Begun, dice: Sequence[Witnessed]
) -> tuple[list[int], list[str], list[Witnessed]]:
    """The faces, a colour for each if its dice were seen to have one, and the dice in order."""
    order = [die for each in begun.shown for die in each.dice]
    proof = sorted(dice, key=lambda e: order.index(e.die) if e.die in order else len(order))
    colours = [{die.colour for die in each.dice} for each in begun.shown]
    faces = [each.face for each in begun.shown]
    return faces, [min(each) if len(each) == 1 else "" for each in colours], proof


def _in_order(said: list[int], meant: Meaning, dice: Sequence[Witnessed]) -> list[Witnessed]:
    """The dice in the order of the faces that the player gave, and then any others."""
    by_die = {each.die: each for each in dice}
    left = [by_die[die] for die in meant.dice]
    left += [each for each in dice if each not in left]
    if len(meant.sides) > 1 and len(said) == len(left):
        share = len(said) // len(meant.sides)
        groups = [left[at : at + share] for at in range(0, len(left), share)]
        ordered: list[Witnessed] = []
        for at in range(0, len(said), share):  # the player may have swapped whole sides
            faces = Counter[int | None](said[at : at + share])
            group = max(groups, key=lambda g: (Counter(e.die.value for e in g) & faces).total())
            groups.remove(group)
            ordered += group
        return ordered
    placed: list[Witnessed | None] = []
    for face in said:
        placed.append(next((each for each in left if each.die.value == face), None))
        left = [each for each in left if each is not placed[-1]]
    return [each or left.pop(0) for each in placed if each or left] + left


def _put_together(
    rollers: list[tuple[str, int]], dealt: Dealt
) -> tuple[list[int], list[str], list[Witnessed]]:
    """The thrown faces in the rollers' order, a colour for every face of the roll, and the dice."""
    faces, colours, dice = list[int](), list[str](), list[Witnessed]()
    for name, given in rollers:
        said, shown = dealt.get(name, ([], []))
        known = [each.die.colour for each in shown] if len(shown) == len(said) else []
        faces += said
        colours += known or [""] * (given + len(said))
        dice += shown
    return faces, colours, dice
