"""What a 2 Clacky Cubes roll and a contest share: 2d6 and a modifier, against 8."""

from rolltray_core import check, factors, limits
from rolltray_core.aid import aid_index, spend_aid, strength
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TypedDict

    from rolltray_core.character import Character
    from rolltray_core.party import Party
    from rolltray_core.turn import Turn
    from rolltray_core.types import Part, Row

    class Modifiers(TypedDict, total=False):
        """What a command, a set-up or a contest's side may add to its dice."""

        modifier: int
        factors: list[int]
        difficulty: str
        aid: list[int]
        use_aid: int
        use_shared: int
        traits: list[str]
        scene: list[str]

    class Sum(Modifiers, total=False):
        """Modifiers once they are added up, so that `modifier` is the whole of them."""

        banked: Row  # the aid that was used
        shared: Row  # the party's aid that was used
        named: list[Row]  # the traits, then the scene factors
        basic: bool
        total: int


COUNT, DIE = 2, 6
TARGET = 8
DIFFICULTIES = ("very simple", "easy", "risky", "hard", "extremely difficult")
RESOLUTIONS = ("advanced", "basic")
MODIFIER_FIELDS = (
    "modifier",
    "factors",
    "difficulty",
    "aid",
    "use_aid",
    "use_shared",
    "traits",
    "scene",
)


def difficulty_modifier(difficulty: str) -> int:
    return 4 - 2 * DIFFICULTIES.index(difficulty)


def add_up(turn: "Turn", character: "Character | None", command: "Modifiers") -> "Sum":
    """A roll's `modifier` and the parts that made it. The character's aid that it uses is spent."""
    listed = check.row(command["factors"], "The factors") if "factors" in command else []
    helpers = check.row(command["aid"], "The aid") if "aid" in command else []
    parts = _named(turn, character, command) if "traits" in command or "scene" in command else {}
    if listed or helpers or parts:
        check_count(len(listed) + len(helpers) + len(parts.get("named", ())))
    net = check_net(command.get("modifier", 0))
    if listed:
        if net:
            raise Refusal("invalid", "Give factors or one net modifier, not both.")
        parts["factors"] = [factors.value(each) for each in listed]
        net = sum(listed)
    if "difficulty" in command:
        parts["difficulty"] = check.one_of(command["difficulty"], "The difficulty", DIFFICULTIES)
    basic = turn.party.settings["resolution"] == "basic"
    if basic and (net or parts):
        raise basic_refusal()
    if helpers:
        parts["aid"] = [strength(each) for each in helpers]
    if "use_aid" in command or "use_shared" in command:
        if character is None:
            raise Refusal("no_aid", "Only a character of the party can use banked aid.")
        if "use_aid" in command:
            parts["banked"] = spend_aid(character, command["use_aid"])
            parts["use_aid"] = command["use_aid"]
        if "use_shared" in command:
            parts["shared"] = turn.party.aid[aid_index(turn.party, command["use_shared"])]
            parts["use_shared"] = command["use_shared"]
    if basic and parts:
        parts["basic"] = True  # the aid changes the stakes, not the number
    parts["modifier"] = net + beside_net(parts)
    return parts


def beside_net(parts: "Sum") -> int:
    """What a roll adds apart from its net modifier or its unnamed factors."""
    if "basic" in parts:
        return 0
    total = sum(parts.get("aid", ())) + parts.get("banked", [0])[0] + parts.get("shared", [0])[0]
    if "difficulty" in parts:
        total += difficulty_modifier(parts["difficulty"])
    for _, value in parts.get("named", ()):
        total += value
    return int(total)


def spend_shared(party: "Party", rolls: "Iterable[Sum]") -> None:
    """Spend the party's aid that these rolls use. Their places all count in the list as it was."""
    places = [each["use_shared"] for each in rolls if "shared" in each and not each["shared"][1]]
    if len(set(places)) < len(places):
        raise Refusal("no_aid", "Two sides cannot spend the same aid. Take it from one of them.")
    party.aid = [row for index, row in enumerate(party.aid) if index + 1 not in places]


def relied_on(parts: "Sum", who: "int | None") -> "list[Part]":
    """The parts of the state that one roller's modifiers came from."""
    found: list[Part] = [who] if who and ("use_aid" in parts or "traits" in parts) else []
    if "scene" in parts:
        found.append("scene")
    if "shared" in parts:
        found.append("aid")
    if parts["modifier"] or any(key in parts for key in MODIFIER_FIELDS[1:]):
        found.append("resolution")
    return found


def check_net(value: object) -> int:
    return check.whole(value, "A net modifier", -limits.NET_MODIFIER, limits.NET_MODIFIER)


def basic_refusal() -> Refusal:
    return Refusal("basic", "Basic resolution adds no modifier. Switch to advanced.")


def check_count(factors_and_helpers: int) -> None:
    check.at_most(factors_and_helpers, limits.FACTORS_AND_HELPERS, "factors and helpers a roll")


def ways_to_total(total: int, modifier: int) -> int:
    return max(0, 6 - abs(total - modifier - 7))


def ways_below(total: int, modifier: int) -> int:
    return (0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36)[max(0, min(11, total - modifier - 2))]


def _named(turn: "Turn", character: "Character | None", command: "Modifiers") -> "Sum":
    """The traits and scene factors that a roll names. In `named` the traits come first."""
    traits = check.row(command.get("traits", []), "The traits")
    scene = check.row(command.get("scene", []), "The scene factors")
    check_count(len(traits) + len(scene))
    parts: Sum = {}
    rows: list[Row] = []
    if traits:
        if character is None:
            raise Refusal("invalid", "Only a character of the party has traits. Give a factor.")
        rows += [factors.named(character.traits, name, factors.TRAIT) for name in traits]
        parts["traits"] = list(traits)
    if scene:
        rows += [factors.named(turn.party.scene, name, factors.SCENE) for name in scene]
        parts["scene"] = list(scene)
    if len(set(traits)) + len(set(scene)) < len(rows):
        raise Refusal("invalid", "A trait or a scene factor counts once a roll. Name it once.")
    if rows:
        parts["named"] = rows
    return parts
