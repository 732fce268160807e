"""What a 2 Clacky Cubes roll and a contest share: 2d6 and a modifier, against 8."""

from rolltray_core import check, limits
from rolltray_core.aid import spend_aid, strength
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from rolltray_core.character import Character
    from rolltray_core.turn import Turn
    from rolltray_core.types import Row

    class Modifiers(TypedDict, total=False):
        """What a command, a set-up or a contest's side may add to its dice."""

        modifier: int
        factors: list[int]
        difficulty: str
        aid: list[int]
        use_aid: int

    class Sum(Modifiers, total=False):
        """Modifiers once they are added up, so that `modifier` is the whole of them."""

        banked: Row  # the aid that was used
        basic: bool
        total: int


COUNT, DIE = 2, 6
TARGET = 8
DIFFICULTIES = ("very simple", "easy", "risky", "hard", "extremely difficult")
RESOLUTIONS = ("advanced", "basic")
MODIFIER_FIELDS = ("modifier", "factors", "difficulty", "aid", "use_aid")


def difficulty_modifier(difficulty: str) -> int:
    return 4 - 2 * DIFFICULTIES.index(difficulty)


def add_up(turn: "Turn", character: "Character | None", command: "Modifiers") -> "Sum":
    """A roll's `modifier` and the parts that made it. Banked aid that it uses is spent."""
    factors = check.row(command["factors"], "The factors") if "factors" in command else []
    helpers = check.row(command["aid"], "The aid") if "aid" in command else []
    if factors or helpers:
        check_count(len(factors) + len(helpers))
    net = check.whole(
        command.get("modifier", 0), "A net modifier", -limits.NET_MODIFIER, limits.NET_MODIFIER
    )
    parts: Sum = {}
    if factors:
        if net:
            raise Refusal("invalid", "Give factors or one net modifier, not both.")
        parts["factors"] = [_factor(each) for each in factors]
        net = sum(factors)
    if "difficulty" in command:
        parts["difficulty"] = check.one_of(command["difficulty"], "The difficulty", DIFFICULTIES)
        net += difficulty_modifier(parts["difficulty"])
    basic = turn.party.settings["resolution"] == "basic"
    if basic and (net or parts):
        raise Refusal(
            "basic", "The setting resolution is basic, which adds nothing. Set it to advanced."
        )
    aid = 0
    if helpers:
        aid = sum([strength(each) for each in helpers])
        parts["aid"] = list(helpers)
    if "use_aid" in command:
        if character is None:
            raise Refusal("no_aid", "Only a character of the party can use banked aid.")
        parts["banked"] = spend_aid(character, command["use_aid"])
        parts["use_aid"] = command["use_aid"]
        aid += parts["banked"][0]
    if basic and aid:
        parts["basic"] = True  # the aid changes the stakes, not the number
    parts["modifier"] = 0 if basic else net + aid
    return parts


def check_count(factors_and_helpers: int) -> None:
    check.at_most(factors_and_helpers, limits.FACTORS_AND_HELPERS, "factors and helpers a roll")


def ways_to_total(total: int, modifier: int) -> int:
    return max(0, 6 - abs(total - modifier - 7))


def ways_below(total: int, modifier: int) -> int:
    return (0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36)[max(0, min(11, total - modifier - 2))]


def _factor(value: object) -> int:
    factor = check.whole(value, "A factor", -limits.STRENGTH, limits.STRENGTH)
    if not factor:
        raise Refusal("invalid", "A factor is 1 to 3, for or against. Leave out one that is 0.")
    return factor
