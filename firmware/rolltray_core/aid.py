"""A character's banked aid: a list of `[strength, lasting]`, oldest first."""

from rolltray_core import check, limits
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.types import Row


def strength(value: object) -> int:
    return check.whole(value, "The strength of aid", 1, limits.STRENGTH)


def aid_index(character: "Character", place: object) -> int:
    """The index of a banked aid, from its place counting the oldest as 1."""
    if not character.aid:
        raise Refusal("no_aid", f"{character.name} has no banked aid.")
    return check.whole(place, f"The number of {character.name}'s aid", 1, len(character.aid)) - 1


def spend_aid(character: "Character", place: object) -> "Row":
    index = aid_index(character, place)
    aid = character.aid[index]
    if not aid[1]:
        character.aid = character.aid[:index] + character.aid[index + 1 :]
    return aid


def check_aid_count(character: "Character", count: int) -> None:
    check.at_most(count, limits.BANKED_AIDS, f"banked aids for {character.name}")
