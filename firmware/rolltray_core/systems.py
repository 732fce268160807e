"""A system is data: a usual roll, and how dice become an outcome. See docs/guide/dice.md."""

from rolltray_core import check, limits
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Outcome, System

NONE = "none"  # in place of a system, for a roll that the campaign's must not judge
USUAL = "1d20"  # the roll of a system that names none
_FIELDS = ("name", "roll", "number", "no_dice", "marks", "outcomes")
_NUMBERS = ("modifier", "dice", "target")
_CONDITIONS = ("at_least", "at_most", "beats_by", "under_by", "dice", "showing")


def checked(value: object) -> "System":
    """Its notation is read when it is rolled, so that a party can arrive without the parser."""
    system = check.fields(value, "A system", _FIELDS)
    check.name(system.get("name"))
    for key in ("roll", "no_dice"):
        if key in system:
            check.name(system[key])
    check.one_of(system.get("number", _NUMBERS[0]), "A system's number", _NUMBERS)
    for face in check.row(system.get("marks", [1]), "A system's marks", 1, limits.OUTCOMES):
        check.whole(face, "A marked face", 1, limits.DIE_SIDES)
    outcomes = check.row(system.get("outcomes"), "A system's outcomes", 1, limits.OUTCOMES)
    for each in outcomes:
        outcome = check.fields(each, "An outcome", ("name", "tone", "words") + _CONDITIONS)
        name = check.name(outcome.get("name"))
        check.name(outcome.get("words", name))
        check.one_of(outcome.get("tone"), f"The tone of {name}", ("good", "mixed", "bad"))
        given = [key for key in _CONDITIONS if key in outcome]
        for key in given:
            check.whole(outcome[key], f"{name}'s {key}", -limits.TOTAL, limits.TOTAL)
        if ("dice" in outcome) != ("showing" in outcome):
            raise Refusal("invalid", f"The outcome {name} needs both dice and showing, or neither.")
        if bool(given) == (each is outcomes[-1]):
            raise Refusal(
                "invalid", "Each outcome needs a condition, but the last, which has none."
            )
    check.distinct([each["name"] for each in outcomes], "outcomes")
    sound: System = check.narrowed(system)
    return sound


def judge(
    outcomes: "list[Outcome]", total: int, vs: "int | None", faces: "list[int]"
) -> "Outcome | None":
    """The first outcome whose conditions all hold. None if one needs a target, and has none."""
    if vs is None and needs_target(outcomes):
        return None
    margin = total - (vs or 0)
    for outcome in outcomes:
        if (
            outcome.get("at_least", total) <= total <= outcome.get("at_most", total)
            and outcome.get("beats_by", margin) <= margin <= -outcome.get("under_by", -margin)
            and faces.count(outcome.get("showing", 0)) >= outcome.get("dice", 0)
        ):
            return outcome
    return None


def needs_target(outcomes: "list[Outcome]") -> bool:
    return any("beats_by" in each or "under_by" in each for each in outcomes)
