"""Notation once it is read: a flat list of tokens, in the order in which they were written.

A token is a number, a `Term` of dice, a parenthesis or an operator. Nothing here recurses, since
the chip's stack holds only about thirty calls.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Value = TypeVar("Value")
    Faces = tuple[int, int]  # the lowest and the highest of a run of faces

NEGATE = "negate"
FATE_SIDES = 6  # a d6 stands in for a Fate die: 1 and 2 are minus, 5 and 6 are plus
_PRECEDENCE = {"(": 0, "+": 1, "-": 1, "*": 2, "/": 2, NEGATE: 3}


class Term:
    """Dice of one size. Each is rerolled, then explodes; then some are picked, then counted."""

    # As the class's, these take none of the chip's memory in a term that has no rules.
    reroll: "Faces | None" = None
    reroll_again = False
    explode: "Faces | None" = None
    picks: "tuple[tuple[str, int], ...]" = ()  # `kh`, `kl`, `dh` or `dl`, and how many
    success: "Faces | None" = None

    def __init__(self, count: int, sides: int, fate: bool = False) -> None:
        self.count, self.sides, self.fate = count, sides, fate

    def worth(self, face: int) -> int:
        """What a kept die adds to the total."""
        if self.success:
            return int(among(face, self.success))
        return (face - 1) // 2 - 1 if self.fate else face

    def kept(self, thrown: int) -> "tuple[int, int]":
        """The slice that is kept of this many dice, once they are sorted from the lowest."""
        start, stop = 0, thrown
        for how, count in self.picks:
            if how == "kh":
                start = max(0, thrown - count)
            elif how == "kl":
                stop = min(thrown, count)
            elif how == "dl":
                start = count
            else:
                stop = max(0, thrown - count)
        return min(start, stop), stop

    def size(self) -> int:
        """How many of its dice count."""
        start, stop = self.kept(self.count)
        return stop - start

    def text(self) -> str:
        text = "%dd%s" % (self.count, "F" if self.fate else self.sides)
        if self.reroll:
            text += ("rr" if self.reroll_again else "ro") + self._faces(self.reroll, "")
        if self.explode:
            only_top = self.explode == (self.sides, self.sides)
            text += "!" if only_top else "!" + self._faces(self.explode, "")
        text += "".join(["%s%d" % pick for pick in self.picks])
        if self.success:  # straight after a `!`, a comparison would say when to explode
            low, high = self.success
            is_top = low == high == self.sides
            faces = ">=%d" % low if is_top else self._faces(self.success, "=")
            text += ("cs" if text.endswith("!") else "") + faces
        return text

    def _faces(self, faces: "Faces", equals: str) -> str:
        low, high = faces
        if low == high:
            return equals + str(low)
        return "<=%d" % high if low == 1 else ">=%d" % low


class Expression:
    def __init__(self, tokens: "list[Any]", vs: "int | None" = None, label: str = "") -> None:
        self.tokens, self.vs, self.label = tokens, vs, label

    def terms(self) -> "list[Term]":
        return [token for token in self.tokens if isinstance(token, Term)]

    def text(self) -> str:
        """Its one spelling, without the target and the label."""
        return "".join(
            [
                each.text() if isinstance(each, Term) else "-" if each == NEGATE else str(each)
                for each in self.tokens
            ]
        )

    def is_like(self, usual: Term, is_pool: bool) -> bool:
        """Whether it starts with a system's usual dice. A pool may have any number of them."""
        term = self.terms()[0]
        is_same_die = (term.sides, term.fate) == (usual.sides, usual.fate) and not term.success
        if not is_pool:
            return is_same_die and term.size() == usual.size()
        is_same_pool = is_same_die and term.size() in (term.count, usual.size())
        return bool(term.success and usual.success) or (is_same_pool and len(self.tokens) == 1)

    def modifier(self) -> int:
        """The number that it ends by adding, or 0."""
        if len(self.tokens) < 3 or not isinstance(self.tokens[-1], int):
            return 0
        return self.tokens[-1] * {"+": 1, "-": -1}.get(self.tokens[-2], 0)

    def with_modifier(self, modifier: int) -> "Expression":
        tokens = self.tokens[:-2] if self.modifier() else self.tokens
        added = ["-" if modifier < 0 else "+", abs(modifier)] if modifier else []
        return Expression(tokens + added, self.vs, self.label)

    def work_out(
        self, value_of: "Callable[[Any], Value]", operate: "Callable[[str, Value, Value], Value]"
    ) -> "Value":
        """Its value, given that of each number and term. They are asked for from left to right."""
        values: list[Value] = []
        waiting: list[str] = []
        for token in ["("] + self.tokens + [")"]:
            if not isinstance(token, str):
                values.append(value_of(token))
                continue
            if token == NEGATE:
                values.append(value_of(0))
            elif token != "(":
                while _PRECEDENCE[waiting[-1]] >= _PRECEDENCE.get(token, 1):
                    operator, right = waiting.pop(), values.pop()
                    values[-1] = operate("-" if operator == NEGATE else operator, values[-1], right)
            if token == ")":
                waiting.pop()
            else:
                waiting.append(token)
        return values[0]


def among(face: int, faces: "Faces | None") -> bool:
    return faces is not None and faces[0] <= face <= faces[1]


def operate(operator: str, left: "Any", right: "Any") -> "Any":
    """Division rounds down."""
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    return left * right if operator == "*" else left // right
