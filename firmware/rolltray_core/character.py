"""One character: pools, ready dice, banked aid, rests and an open choice."""

from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Json, Row

FIELDS = ("name", "pools", "ready", "aid", "rests", "open")
NAME, SIZE, COLOUR = 0, 1, 2  # the places in a pool's row
COLOURS = (
    "red", "orange", "yellow", "green", "teal", "blue",
    "purple", "pink", "brown", "black", "grey", "white",
)  # fmt: skip


class Character:
    """Its values are replaced, never changed in place, so copies and events may share them."""

    def __init__(self, who: int, record: "Row") -> None:
        self.who = who  # outlasts a change of name
        self.name: str = record[0]
        self.pools: list[Row] = record[1]  # [name, size, colour or None]
        self.ready: str = record[2]  # a digit for each pool, which keeps a party's sleep small
        self.aid: list[Row] = record[3]  # [strength, lasting], oldest first
        self.rests: int = record[4]  # short rests since the last sleep
        self.open: Row | None = record[5]  # [seq, successes, pool, cost or None, terms]

    def record(self) -> "Row":
        return [self.name, self.pools, self.ready, self.aid, self.rests, self.open]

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
        return {"name": self.name, "pools": pools, "aid": self.aid, "rests": self.rests}
