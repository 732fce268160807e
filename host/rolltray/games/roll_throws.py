"""What thrown dice mean to a roll in notation: which term each is for, and what must be asked."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from rolltray.games import roll_faces, roll_further, roll_shapes
from rolltray.games.roll_shapes import TENS, UNITS, UNKNOWN
from rolltray.games.taught import FATE
from rolltray.games.throws import Begun, Meaning, NextRoll, Wanted
from rolltray.vision.reading import Die
from rolltray_core.next_roll import is_set_up
from rolltray_core.notation.expression import Expression, Term
from rolltray_core.notation.parser import parse
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

if TYPE_CHECKING:
    from rolltray_core.games.roll import RollPlan

GAME = "roll"


def to_throw(roll: NextRoll) -> list[Wanted] | None:
    """None where nothing is set up, and any dice will do."""
    if "notation" not in _command(roll) and not roll.begun:
        return None
    return roll_further.wanted(parse(_plan(roll, _fields(roll))["notation"]), roll.begun)


def continues(begun: Begun, roll: NextRoll) -> bool:
    """The modifier, the target and the label may change, but not the dice."""
    if "notation" not in _command(roll):
        is_for_another_game = roll.command["type"] != GAME and is_set_up(roll.table.next)
        return bool(begun.fields) and not is_for_another_game
    was, now = (parse(each).terms() for each in (begun.notation, _plan(roll, {})["notation"]))
    return [term.text() for term in was] == [term.text() for term in now]


def meaning(thrown: Sequence[Die], roll: NextRoll) -> Meaning:
    if "notation" in _command(roll) or roll.begun:
        return _for_notation(thrown, roll, _fields(roll))
    try:
        return _as_plain_roll(thrown, roll)
    except Refusal as refusal:  # as of more dice than a roll may have
        return replace(_as_plain_roll((), roll), problem=str(refusal))


def placed(meant: Meaning, faces: list[int], roll: NextRoll) -> Begun:
    if meant.any_count and faces and len(faces) != meant.count:
        meant = _recounted(meant, len(faces), roll)
    return roll_further.placed(meant, faces, roll.begun)


def _command(roll: NextRoll) -> Json:
    """With nothing set up, the next roll may be another game's."""
    command = roll.command
    return command if command["type"] == GAME else {"type": GAME}


def _fields(roll: NextRoll) -> Json:
    return roll.begun.fields if roll.begun and "notation" not in _command(roll) else {}


def _plan(roll: NextRoll, fields: Json) -> RollPlan:
    return cast("RollPlan", roll.table.prepared(_command(roll) | fields))


def _plain_roll(shapes: Counter[str], roll: NextRoll, fate: int = 0) -> Json:
    chosen = _command(roll).get("system")
    return roll_shapes.plain_roll(shapes, chosen, roll.table.party.system, fate)


def _as_plain_roll(thrown: Sequence[Die], roll: NextRoll) -> Meaning:
    command, shapes = _command(roll), roll_shapes.of_dice(thrown)
    fields = _plain_roll(shapes, roll, sum(roll.is_fate(e) and e.kind == "d6" for e in thrown))
    meant = _for_notation(thrown, roll, fields)
    system = roll_shapes.system_of(command.get("system"), roll.table.party.system)
    problem = meant.problem
    if shapes[UNKNOWN]:
        problem = "Not every die can be made out."
    elif system and "vs" in command and "system" not in _plan(roll, fields):
        problem = f"A target is set, but these are not the dice of a {system['name']} roll."
    is_all = system and system.get("number") != "dice" and roll_shapes.are_the_usual(shapes, system)
    first, *others = parse(meant.notation).terms()
    is_special = first.fate or first.sides == 100 or first.explode or first.reroll
    return replace(
        meant, problem=problem, open_ended=not is_all, any_count=not (others or is_special)
    )


def _recounted(meant: Meaning, count: int, roll: NextRoll) -> Meaning:
    """A plain roll of which the reader saw a die too few, or too many."""
    fields = _plain_roll(roll_shapes.of_sizes([meant.wanted[0].sides] * count), roll)
    notation = _plan(roll, fields)["notation"]
    wanted = roll_further.wanted(parse(notation), None)
    for at, seen in enumerate(meant.wanted[: len(wanted)]):
        wanted[at] = replace(wanted[at], dice=seen.dice, face=seen.face)
    return replace(meant, fields=fields, notation=notation, wanted=tuple(wanted))


def _for_notation(thrown: Sequence[Die], roll: NextRoll, fields: Json) -> Meaning:
    plan, begun = _plan(roll, fields), roll.begun
    expression = parse(plan["notation"])
    owed = roll_further.wanted(expression, begun)
    wanted = _fate_dice_first(_dealt(owed, thrown), roll)
    if begun and any(each.dice for each in wanted):  # further dice may come one at a time
        wanted = sorted((each for each in wanted if each.dice), key=lambda each: each.face is None)
    dice = tuple(die for each in wanted for die in each.dice)
    missing = roll_shapes.of_sizes(each.sides for each in wanted).total() - len(dice)
    meant = Meaning(
        GAME,
        dice,
        len(wanted),
        wanted=tuple(wanted),
        notation=plan["notation"],
        fields=fields,
        earlier=tuple(roll_further.earlier(expression, begun)) if begun else (),
    )
    if begun and not thrown:
        next_die = roll_further.next_die(expression, begun)
        return replace(meant, problem=next_die["words"], next_die=next_die)
    if problem := roll_shapes.unreadable(expression):
        return replace(meant, problem=f"{problem} Type the faces.")
    if missing or len(dice) < len(thrown):
        short = missing if len(dice) == len(thrown) else 0
        if short and thrown:
            return replace(meant, problem=_dice_to_add(owed, thrown), short=short)
        return replace(meant, problem=_wrong_dice(owed, thrown, bool(begun)), short=short)
    return _with_any_clash(meant, plan, expression, roll)


def _dealt(owed: list[Wanted], thrown: Sequence[Die]) -> list[Wanted]:
    """Each shape's dice go to those that are owed, from left to right."""
    takes, have = roll_shapes.of_sizes(each.sides for each in owed), roll_shapes.of_dice(thrown)
    stand_ins = max(0, min(takes[TENS] - have[TENS], have[UNITS] - takes[UNITS]))
    takes[UNITS] += stand_ins  # a plain d10 may stand in for a tens die
    left = {
        shape: roll_shapes.best_read([die for die in thrown if _shape(die) == shape], count)
        for shape, count in takes.items()
    }
    if stand_ins:
        left[TENS] += [left[UNITS].pop(0) for _ in range(stand_ins)]
    dealt = []
    for each in owed:
        shapes = roll_shapes.of_size(each.sides)
        dice = tuple(left[shape].pop(0) for shape in shapes if left[shape])
        dealt.append(
            replace(each, dice=dice, face=_face(dice) if dice[len(shapes) - 1 :] else None)
        )
    return dealt


def _fate_dice_first(dealt: list[Wanted], roll: NextRoll) -> list[Wanted]:
    """Of the d6s, those that are taught as Fate dice go to the Fate terms."""
    places = [at for at, each in enumerate(dealt) if each.sides == 6 and each.dice]
    shown = sorted((dealt[at] for at in places), key=lambda each: not roll.is_fate(each.dice[0]))
    if not (shown and roll.is_fate(shown[0].dice[0])):
        return dealt
    moved = dict(zip(sorted(places, key=lambda at: not dealt[at].fate), shown, strict=True))
    return [
        replace(each, dice=moved[at].dice, face=moved[at].face) if at in moved else each
        for at, each in enumerate(dealt)
    ]


def _shape(die: Die) -> str:
    return die.result[0] if die.result else UNKNOWN


def _face(dice: Sequence[Die]) -> int:
    """Of one die, or of a d100's two."""
    faces = [die.result[1] for die in dice if die.result]
    if len(faces) == 1:
        return faces[0]
    tens = faces[0] if _shape(dice[0]) == TENS else faces[0] % 10 * 10
    return roll_faces.percentile(tens, faces[1])


def _dice_to_add(owed: list[Wanted], thrown: Sequence[Die]) -> str:
    takes, have = roll_shapes.of_sizes(each.sides for each in owed), roll_shapes.of_dice(thrown)
    lacking = takes - have
    lacking -= Counter({TENS: (have - takes)[UNITS]})  # a plain d10 may stand in for a tens die
    more = f"{roll_shapes.words(lacking)} more"
    if len(thrown) == 1 and lacking == have:
        more = f"the {roll_shapes.words(have).removeprefix('1 ')} again, or another"
    return f"Throw {more}. This roll takes {roll_shapes.words(takes)}, and keeps what you threw."


def _wrong_dice(owed: list[Wanted], thrown: Sequence[Die], is_further: bool) -> str:
    takes, have = roll_shapes.of_sizes(each.sides for each in owed), roll_shapes.of_dice(thrown)
    is_one_shape = len(takes | have) == 1
    instead = str(len(thrown)) if is_one_shape else roll_shapes.words(have)
    return f"This roll {'still ' * is_further}takes {roll_shapes.words(takes)}, not {instead}."


def _with_any_clash(
    meant: Meaning, plan: RollPlan, expression: Expression, roll: NextRoll
) -> Meaning:
    """Asks which die is which, where dice of one shape differ and it matters where each goes."""
    terms = roll_further.terms_by_place(expression)
    by_shape: dict[str, list[tuple[Hashable, Die]]] = defaultdict(list)
    for each in meant.wanted:
        for at, die in enumerate(each.dice):
            alike = _treatment(terms[each.place], plan, expression), each.cause
            kind = FATE if roll.is_fate(die) else _shape(die)
            by_shape[kind].append(((each.place, at) if each.sides == 100 else alike, die))
    clashes = [
        [die for _, die in uses]
        for uses in by_shape.values()
        if len({use for use, _ in uses}) > 1 and len({die.result for _, die in uses}) > 1
    ]
    if not clashes:
        return meant
    first = clashes[0]
    is_a_pair = len(clashes) == 1 and len(first) == 2
    is_one_d100 = is_a_pair and any(list(each.dice) == first for each in meant.wanted)
    name = "tens die" if _shape(first[0]) == TENS else _shape(first[0])
    problem = f"Which {name} is which, in {meant.notation}? Give the faces in its order."
    choices = []
    for one, other in [first, first[::-1]] if is_a_pair else []:
        moved = {first[0]: one, first[1]: other}
        faces = [_face([moved.get(die, die) for die in each.dice]) for each in meant.wanted]
        words = ", ".join(map(str, faces))
        if is_one_d100:
            words += f" (the {one.colour} {_face([one]) % 10} is the tens)"
        choices.append({"faces": ",".join(map(str, faces)), "words": words})
    problem = "Which d10 is the tens?" if is_one_d100 else problem
    return replace(meant, problem=problem, choices=tuple(choices))


def _treatment(term: Term, plan: RollPlan, expression: Expression) -> Hashable:
    """Equal for two terms whose dice could change places with no change to the roll."""
    tokens = expression.tokens
    is_a_sum = {token for token in tokens if isinstance(token, str)} <= {"+", "-"}
    watches_faces = "marks" in plan or any("showing" in each for each in plan.get("outcomes", []))
    if term.picks or not is_a_sum or (watches_faces and term is expression.terms()[0]):
        return term
    sign = ["+", *tokens][tokens.index(term)]
    return sign, term.fate, term.reroll, term.reroll_again, term.explode, term.success
