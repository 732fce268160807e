"""Banked aid, a character's or the whole party's: a list of rows, oldest first.

A row is `[strength, lasting]`, or `[strength, lasting, name]`.
"""

from rolltray_core import check, limits
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.party import Party
    from rolltray_core.types import Row

    Holder = Character | Party


def strength(value: object) -> int:
    return check.whole(value, "The strength of aid", 1, limits.STRENGTH)


def aid_index(character: "Holder", place: object) -> int:
    """The index of a banked aid, from its place counting the oldest as 1."""
    if not character.aid:
        raise Refusal("no_aid", f"{_name(character, 'The')} has no banked aid.")
    return check.whole(place, f"The number of {_name(character)}'s aid", 1, len(character.aid)) - 1


def spend_aid(character: "Holder", place: object) -> "Row":
    aid = character.aid[aid_index(character, place)]
    return aid if aid[1] else discard(character, place)


def discard(holder: "Holder", place: object) -> "Row":
    index, rows = aid_index(holder, place), holder.aid
    holder.aid = rows[:index] + rows[index + 1 :]
    return rows[index]


def grant(holder: "Holder", value: object) -> "Row":
    given = check.row(value, "A banked aid", 2, 3)
    check_aid_count(holder, len(holder.aid) + 1)
    row: Row = [strength(given[0]), check.flag(given[1], "Lasting")]
    row += [check.name(name) for name in given[2:]]
    holder.aid = holder.aid + [row]
    return row


def grant_all(holder: "Holder", rows: object) -> None:
    """Put these rows in the place of all that the holder has."""
    holder.aid = []
    for row in check.row(rows, "The banked aid"):
        grant(holder, row)


def check_aid_count(character: "Holder", count: int) -> None:
    check.at_most(count, limits.BANKED_AIDS, f"banked aids for {_name(character)}")


def followed(place: int, old: "list[Row]", new: "list[Row]", discarded: int) -> "int | None":
    """Where the aid at a place is once its list has changed, or None if it has gone.

    `discarded` is the place that was discarded, or 0. Without it equal rows cannot be told apart,
    so an aid counts as gone if one just like it is.
    """
    if discarded:
        return None if place == discarded else place - (discarded < place)
    row = old[place - 1]
    places = [index + 1 for index, each in enumerate(new) if each == row]
    return places[old[: place - 1].count(row)] if len(places) >= old.count(row) else None


def _name(holder: "Holder", article: str = "the") -> str:
    return getattr(holder, "name", article + " party")
