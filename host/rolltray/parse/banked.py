"""A banked aid as people pick it: by its number in the list, or by its name."""

from rolltray.errors import RolltrayError
from rolltray.parse import names, typed
from rolltray_core.character import Character
from rolltray_core.party import Party


def place(picked: str | int, holder: Character | Party | None) -> int:
    """The aid's place, from 1. Of two with one name it is the older. None holds no aid."""
    if holder is None:
        raise RolltrayError("Only a character of the party can use banked aid.")
    text = names.tidy(str(picked))
    known = [name for aid in holder.aid for name in aid[2:]]
    name = names.match(text, known)
    is_listed = text in [str(at) for at in range(1, len(holder.aid) + 1)]
    if name in known and not is_listed:
        return [aid[2:] for aid in holder.aid].index([name]) + 1
    if typed.is_number(text):
        return typed.number(text, "The aid's number")
    whose = holder.name if isinstance(holder, Character) else "The party"
    raise RolltrayError(
        f"{whose} has no banked aid called {typed.quoted(text)}."
        " Give a name or a number that rolltray status shows."
    )
