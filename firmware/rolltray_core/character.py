"""One character: pools, ready dice, banked aid, traits, saved rolls, rests and an open choice."""

from rolltray_core import saved_rolls
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Json, Row

FIELDS = ("name", "pools", "ready", "aid", "rests", "open", "id", "traits", "rolls")
NAME, SIZE, COLOUR = 0, 1, 2  # the places in a pool's row
COLOURS = (
    "red", "orange", "yellow", "green", "teal", "blue",
    "purple", "pink", "brown", "black", "grey", "white",
)  # fmt: skip
SUGGESTED_POOLS = (("Hands", 2), ("Heart", 3), ("Mind", 4))


class Character:
    """Its values are replaced, never changed in place, so copies and events may share them."""

    def __init__(self, who: int, record: "Row") -> None:
        self.who = who  # outlasts a change of name
        self.name: str = record[0]
        self.pools: list[Row] = record[1]  # [name, size, colour or None]
        self.ready: str = record[2]  # a digit for each pool, which keeps a party's sleep small
        self.aid: list[Row] = record[3]  # [strength, lasting], perhaps with a name; oldest first
        self.rests: int = record[4]  # short rests since the last sleep
        self.open: Row | None = record[5]  # [seq, successes, pool, cost or None, terms]
        self.id: str = record[6] if len(record) > 6 else _fixed_id(who)  # the same on any table
        self.traits: list[Row] = record[7] if len(record) > 7 else []  # [name, value]
        self.rolls: str = record[8] if len(record) > 8 else ""  # as `saved_rolls` keeps them

    def record(self) -> "Row":
        """Its values in the order of `FIELDS`, without the last three while they say nothing."""
        record = [self.name, self.pools, self.ready, self.aid, self.rests, self.open]
        if self.rolls:
            return record + [self.id, self.traits, self.rolls]
        if self.traits:
            return record + [self.id, self.traits]
        return record if self.id == _fixed_id(self.who) else record + [self.id]

    def pool_index(self, name: object) -> int:
        for index, pool in enumerate(self.pools):
            if pool[NAME] == name:
                return index
        names = ", ".join([pool[NAME] for pool in self.pools]) or "none"
        which = f"pool called {name[:48]}" if isinstance(name, str) else "such pool"
        raise Refusal("unknown", f"{self.name} has no {which}. Their pools: {names}.")

    def pool_name(self, index: int) -> str:
        name: str = self.pools[index][NAME]
        return name

    def size_of(self, index: int) -> int:
        size: int = self.pools[index][SIZE]
        return size

    def ready_in(self, index: int) -> int:
        return int(self.ready[index])

    def shift(self, index: int, dice: int) -> int:
        """Restore (+) or exhaust (-) dice as far as the pool allows, and say how many moved."""
        before = self.ready_in(index)
        after = max(0, min(self.size_of(index), before + dice))
        self.ready = self.ready[:index] + str(after) + self.ready[index + 1 :]
        return abs(after - before)

    def require_no_choice(self) -> None:
        if self.open:
            raise Refusal(
                "choice", f"{self.name} has a choice open from #{self.open[0]}: choose, or undo."
            )

    def sheet(self) -> "Json":
        """The form in which the `party` command takes a character."""
        pools = [[p[NAME], p[SIZE], self.ready_in(i), p[COLOUR]] for i, p in enumerate(self.pools)]
        sheet = {
            "id": self.id,
            "name": self.name,
            "pools": pools,
            "aid": self.aid,
            "rests": self.rests,
        }
        if self.traits:
            sheet["traits"] = self.traits
        if self.rolls:
            sheet["rolls"] = saved_rolls.rows(self.rolls)
        return sheet


def _fixed_id(who: int) -> str:
    """The id of a new table's placeholder, and of a character who was stored without one."""
    return f"who-{who}"
