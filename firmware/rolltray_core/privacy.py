"""Which events are private, and the commands that change that afterwards.

A roll, its choices and its corrections are one family, known by the roll's `seq`. To hide or
reveal one is to hide or reveal them all. A table remembers this only for the events that a command
can still reach: those that stand, those that redo can put back, and those with a choice open.
"""

from rolltray_core import check
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Event, Facts, Row, Rule


class Secrets:
    """Its lists are replaced, never changed in place, so a snapshot may share them."""

    def __init__(self, private: "list[int]", families: "list[Row]") -> None:
        self.private = private
        self.families = families  # [a choice's or a correction's seq, its roll's]

    def family_of(self, seq: int) -> int:
        for member, roll in self.families:
            if member == seq:
                return int(roll)
        return seq

    def any_in_family(self, seq: int) -> bool:
        family = self.family_of(seq)
        return any(self.family_of(each) == family for each in self.private)

    def take_in(self, event: "Event", in_reach: "list[int]") -> None:
        """`in_reach` is the events that a command can reach, once this one has happened."""
        seq, private, families = event["seq"], self.private, self.families
        if event["type"] in COMMANDS:
            is_here = event.get("of_table", event["table"]) == event["table"]
            if is_here or "carried" in event:
                family = self.family_of(event["of"] if is_here else event["carried"])
                private = [each for each in private if self.family_of(each) != family]
                if event["type"] == "hide":
                    private += [each for each in set(in_reach) if self.family_of(each) == family]
        elif "of" in event:
            families = families + [[seq, self.family_of(event["of"])]]
        if event.get("private"):
            private = private + [seq]
        self.private = sorted([each for each in private if each in in_reach])
        self.families = [row for row in families if row[0] in in_reach]


def mark(turn: "Turn", command: "Command") -> "Facts":
    event: Facts = {"of": check.seq(command.get("of"))}
    if "of_table" in command:
        event["of_table"] = check.name(command["of_table"])
    if "carried" in command:
        event["carried"] = check.seq(command["carried"])
    if event.get("of_table", turn.table) == turn.table and event["of"] >= turn.seq:
        raise Refusal("unknown", f"There is no #{event['of']} yet. Look up the roll's number.")
    return event


COMMANDS: "dict[str, tuple[Rule, tuple[str, ...]]]" = {
    "hide": (mark, ("of", "of_table", "carried")),
    "reveal": (mark, ("of", "of_table", "carried")),
}
