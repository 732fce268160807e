"""Named factors: a character's traits, and the scene's. Each is a row of `[name, value]`."""

from rolltray_core import check, limits
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Row

TRAIT, SCENE = "trait", "scene factor"
_LIMITS = {
    TRAIT: (limits.TRAITS_A_CHARACTER, "traits a character"),
    SCENE: (limits.SCENE_FACTORS, "scene factors"),
}


def value(given: object, kind: str = "factor") -> int:
    factor = check.whole(given, f"A {kind}", -limits.STRENGTH, limits.STRENGTH)
    if not factor:
        raise Refusal("invalid", f"A {kind} is 1 to 3, for or against. Leave out one that is 0.")
    return factor


def checked(given: object, kind: str) -> "list[Row]":
    """A whole list, as a sheet or a party gives it."""
    rows = _rows(given, kind)
    check.at_most(len(rows), *_LIMITS[kind])
    for row in rows:
        value(row[1], kind)
    check.distinct([row[0] for row in rows], kind + "s")
    return [list(row) for row in rows]


def updated(rows: "list[Row]", changes: object, kind: str) -> "list[Row]":
    """The rows with each named one set, added at the end or, by a null value, removed."""
    rows = list(rows)
    for name, given in _rows(changes, kind):
        names = [row[0] for row in rows]
        if given is None:
            rows.remove(named(rows, name, kind))
        elif name in names:
            rows[names.index(name)] = [name, value(given, kind)]
        else:
            rows.append([name, value(given, kind)])
    check.at_most(len(rows), *_LIMITS[kind])
    return rows


def named(rows: "list[Row]", name: object, kind: str) -> "Row":
    for row in rows:
        if row[0] == name:
            return row
    names = ", ".join([row[0] for row in rows]) or "none"
    which = f"{kind} called {name[:48]}" if isinstance(name, str) else f"such {kind}"
    raise Refusal("unknown", f"There is no {which}. The {kind}s: {names}.")


def _rows(given: object, kind: str) -> "list[Row]":
    rows = check.row(given, f"The {kind}s")
    for row in rows:
        check.name(check.row(row, f"A {kind}", 2, 2)[0])
    return rows
