"""A character's saved rolls. Commands and sheets give them as rows of `[name, notation]`.

A character holds them as one text, a line each, since rows would take several times the memory on
the chip. Their notation is read only when it is rolled.
"""

from rolltray_core import check, limits
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Row


def rows(text: str) -> "list[Row]":
    return [line.split("\t") for line in text.split("\n") if line]


def updated(text: str, changes: object) -> str:
    """The text with each named roll set, added at the end or, by a null notation, removed."""
    kept = rows(text)
    for change in check.row(changes, "The saved rolls"):
        name, notation = check.row(change, "A saved roll", 2, 2)
        names = [row[0] for row in kept]
        at = names.index(name) if check.name(name) in names else len(names)
        if notation is not None:
            kept[at : at + 1] = [[name, check.line(notation, "A saved roll")]]
        elif name in names:
            del kept[at]
        else:
            known = ", ".join(names) or "none"
            raise Refusal("unknown", f"There is no saved roll called {name}. There are: {known}.")
        check.at_most(len(kept), 2 * limits.SAVED_ROLLS, "saved rolls in one change")
    check.at_most(len(kept), limits.SAVED_ROLLS, "saved rolls a character")
    text = "\n".join(["\t".join(row) for row in kept])
    check.at_most(len(text.encode()), limits.SAVED_BYTES_A_CHARACTER, "letters of saved rolls each")
    return text
