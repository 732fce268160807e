"""Which real dice a notation takes, and which notation some real dice are."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rolltray.vision.reading import Die
from rolltray_core import systems
from rolltray_core.games import roll
from rolltray_core.notation.expression import Expression
from rolltray_core.notation.parser import parse
from rolltray_core.types import Json, System

TENS, UNITS = "d100", "d10"  # as the reader calls the two dice of a d100
READABLE = (4, 6, 8, 10, 12, 20, 100)
UNKNOWN = "unknown"


def of_size(sides: int) -> list[str]:
    return [TENS, UNITS] if sides == 100 else [f"d{sides}"]


def of_dice(dice: Iterable[Die]) -> Counter[str]:
    return Counter(die.result[0] if die.result else UNKNOWN for die in dice)


def of_sizes(sizes: Iterable[int]) -> Counter[str]:
    return Counter(shape for sides in sizes for shape in of_size(sides))


def words(shapes: Counter[str]) -> str:
    """Such as "1 d20 and 2 d6"."""
    *others, last = [_counted(shape, count) for shape, count in shapes.items()] or ["no dice"]
    return f"{', '.join(others)} and {last}" if others else last


def unreadable(expression: Expression) -> str:
    """A sentence on any of its dice that the reader does not know."""
    sizes = {term.sides for term in expression.terms() if term.count} - set(READABLE)
    if not sizes:
        return ""
    return (
        f"The camera cannot read {' or '.join(f'a d{sides}' for sides in sorted(sizes))}:"
        " it knows the d4, d6, d8, d10, d12, d20 and d100."
    )


def plain_roll(
    thrown: Counter[str], chosen: System | str | None, own: System | None, fate: int = 0
) -> Json:
    """The fields that make these dice a roll. `chosen` is the roll's system, `own` its campaign's.

    A system's usual roll stands for exactly its dice, and for none at all. Of the d6s, `fate` are
    known to be Fate dice.
    """
    system = system_of(chosen, own)
    shapes = Counter({shape: n for shape, n in thrown.items() if shape != UNKNOWN})
    usual = system.get("roll", roll.USUAL) if system else roll.USUAL
    suits_the_signs = not fate or any(term.fate for term in parse(usual).terms())
    if not shapes or (system and are_the_usual(shapes, system) and suits_the_signs):
        return {"notation": usual}
    shapes.subtract({UNITS: shapes[TENS], "d6": fate})
    sizes = sorted(((int(shape[1:]), n) for shape, n in shapes.items() if n > 0), reverse=True)
    notation = "+".join([f"{count}d{sides}" for sides, count in sizes] + [f"{fate}dF"] * bool(fate))
    is_forced = system and chosen and not roll.suits(system, parse(notation))
    return {"notation": notation} | ({"system": systems.NONE} if is_forced else {})


def system_of(chosen: System | str | None, own: System | None) -> System | None:
    return None if isinstance(chosen, str) else chosen or own


def are_the_usual(shapes: Counter[str], system: System) -> bool:
    terms = parse(system.get("roll", roll.USUAL)).terms()
    usual = of_sizes(term.sides for term in terms for _ in range(term.count))
    with_plain_d10s = Counter(UNITS if shape == TENS else shape for shape in usual.elements())
    return shapes in (usual, with_plain_d10s)


def best_read(dice: Sequence[Die], count: int) -> list[Die]:
    """At most this many, in their order."""
    best = sorted(dice, key=lambda die: (die.sure, die.confidence), reverse=True)[:count]
    return [die for die in dice if die in best]


def _counted(shape: str, count: int) -> str:
    if shape == TENS:
        return f"{count} tens {'die' if count == 1 else 'dice'}"
    return f"{count} that cannot be made out" if shape == UNKNOWN else f"{count} {shape}"
