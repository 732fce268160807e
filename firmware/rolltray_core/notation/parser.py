"""Reads dice notation. docs/guide/dice.md describes it.

It works on bytes, since MicroPython keeps for ever each character that it takes from a str. A
refusal here only names the problem and its place. The laptop words it, with a form that works.
"""

from rolltray_core import limits
from rolltray_core.notation.expression import FATE_SIDES, NEGATE, Expression, Term, among, operate
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.notation.expression import Faces

# In each of these, a word comes before any shorter one that it starts with.
_PICKS = (
    (b"kh", "kh"), (b"kl", "kl"), (b"k", "kh"),
    (b"dl", "dl"), (b"pl", "dl"), (b"dh", "dh"), (b"ph", "dh"),
)  # fmt: skip
_COMPARISONS = (b">=", b"<=", b"==", b"=", b">", b"<")
_ADVANTAGE = (b"advantage", b"adv", b"disadvantage", b"disadv", b"dis")
_AFTER_A_SPACE = (b"kh", b"kl", b"k", b"dl", b"dh", b"pl", b"ph", b"ro", b"rr", b"r", b"cs")
_LIMITS = ("dice", "sides", "size", "terms")


class BadNotation(Refusal):
    """`at` and `end` bound the place, in bytes. `problem` is a word for what is wrong there."""

    def __init__(self, problem: str, at: int, end: int) -> None:
        code = "limit" if problem in _LIMITS else "notation"
        super().__init__(code, f"That notation fails at character {at + 1} ({problem}).")
        self.problem, self.at, self.end = problem, at, end


def parse(text: str) -> Expression:
    """The caller limits its length, since notation may grow a little when it is written out."""
    try:
        return _Parser(text.encode()).expression()
    except UnicodeError:  # half a surrogate pair
        raise BadNotation("unknown", 0, len(text))


class _Parser:
    def __init__(self, written: bytes) -> None:
        self._written, self._text, self._at = written, written.lower(), 0
        self._tokens: list[Any] = []
        self._labels: list[bytes] = []
        self._dice = self._terms = 0

    def expression(self) -> Expression:
        opened: list[int] = []
        while True:
            self._operand(opened)
            operator = self._operator(opened)
            if not operator:
                break
            self._tokens.append(operator.decode())
        expression, end = Expression(self._tokens), self._at
        self._ending(expression)
        if opened:
            raise BadNotation("unclosed", opened[-1], end)
        if not expression.terms():
            raise BadNotation("no dice", 0, end)
        expression.work_out(_bounds, lambda how, left, right: _joined(how, left, right, end))
        return expression

    def _operand(self, opened: "list[int]") -> None:
        while True:
            self._spaces()
            mark = self._take(b"(", b"-", b"+")
            if not mark:
                break
            if mark == b"(":
                opened.append(self._at - 1)
            if mark != b"+":
                self._tokens.append("(" if mark == b"(" else NEGATE)
        start, count = self._at, self._number()
        end = self._at
        self._spaces()
        is_apart = self._at > end  # `2 d6` is dice, but the `d4` in `1d20+5 d4` may be a label
        if self._starts_dice(is_apart) and not (is_apart and self._dice):
            self._tokens.append(self._term(start, 1 if count is None else count))
        elif count is None:
            raise BadNotation("operand", start, len(self._text))
        else:
            self._at = end
            self._tokens.append(count)

    def _operator(self, opened: "list[int]") -> "bytes | None":
        """The next one, after any closing parentheses, advantage and labels in brackets."""
        while True:
            before = self._at
            self._spaces()
            start = self._at
            if self._take(b")"):
                if not opened:
                    raise BadNotation("unopened", start, self._at)
                opened.pop()
                self._tokens.append(")")
            elif self._take(b"["):
                end = self._text.find(b"]", start)
                if end < 0:
                    raise BadNotation("unknown", start, len(self._text))
                self._labels.append(self._written[self._at : end].strip())
                self._at = end + 1
            elif not self._advantage():
                operator = self._take(b"+", b"-", b"*", b"/")
                if not operator:
                    self._at = before
                return operator

    def _starts_dice(self, after_a_space: bool) -> bool:
        """A word such as `damage` or `wf` after a number is a label, and not dice."""
        if self._text[self._at : self._at + 1] not in (b"d", b"w"):
            return False
        size = self._text[self._at + 1 :]
        if after_a_space and size[:1] == b"f":
            return not _is_letter(size[1:2])
        return size[:1] in (b"f", b"%") or size.lstrip()[:1].isdigit()

    def _term(self, start: int, count: int) -> Term:
        self._at += 1
        self._spaces()
        sides_at, kind = self._at, self._take(b"f", b"%")
        sides = (FATE_SIDES if kind == b"f" else 100) if kind else self._number() or 0
        if not 2 <= sides <= limits.DIE_SIDES:
            raise BadNotation("sides", sides_at, self._at)
        self._add_dice(count, start)
        self._terms += 1
        if self._terms > limits.TERMS_A_ROLL:
            raise BadNotation("terms", start, self._at)
        term = Term(count, sides, kind == b"f")
        while self._rule(term):
            pass
        again = term.reroll if term.reroll_again else None
        # Each is one run of faces, so a face that ends the die lies at an edge or beside a run.
        edges = [1, sides] + [run[1] + 1 for run in (again, term.explode) if run]
        if all(f > sides or among(f, again) or among(f, term.explode) for f in edges):
            raise BadNotation("endless", start, self._at)
        return term

    def _add_dice(self, count: int, start: int) -> None:
        self._dice += count
        if self._dice > limits.DICE_A_ROLL:
            raise BadNotation("dice", start, self._at)

    def _rule(self, term: Term) -> bool:
        """Read one rule of a term, if one follows."""
        before = self._at
        self._spaces()
        start = self._at
        if start > before and not self._is_rule_after_a_space():
            self._at = before
            return False
        pick = self._take(*[word for word, _ in _PICKS])
        reroll = None if pick else self._take(b"ro", b"rr", b"r")
        if pick:
            how, count = dict(_PICKS)[pick], self._number()
            is_repeat = any(how[:1] + had[:1] != "dd" or how == had for had, _ in term.picks)
            term.picks += ((how, 1 if count is None else count),)
        elif reroll:
            if reroll == b"r":
                raise BadNotation("r", start, start + 1)
            is_repeat, term.reroll = bool(term.reroll), self._faces(term, start) or (1, 1)
            term.reroll_again = reroll == b"rr"
        elif self._take(b"!", b"x"):
            is_repeat = bool(term.explode)
            term.explode = self._faces(term, start) or (term.sides, term.sides)
        else:
            counts = self._take(b"cs")
            faces = self._faces(term, start, bool(counts), not counts)
            if not faces:
                self._at = before
                return False
            is_repeat, term.success = bool(term.success), faces
        if is_repeat or term.fate:
            raise BadNotation("fate" if term.fate else "twice", start, self._at)
        return True

    def _is_rule_after_a_space(self) -> bool:
        """`4d6 kh3` and `6d6 >= 4` have a rule. `1d20 rope` and `1d20 !` have a label."""
        start = self._at
        word, comparison = self._take(*_AFTER_A_SPACE), self._take(*_COMPARISONS)
        if comparison:
            self._spaces()
        has_number = self._number() is not None
        is_whole = not _is_letter(self._text[self._at : self._at + 1])
        self._at = start
        if comparison:
            return has_number
        return bool(word) and is_whole and (has_number or word in (b"kh", b"kl", b"dl", b"dh"))

    def _faces(
        self, term: Term, start: int, is_strict: bool = False, must_compare: bool = False
    ) -> "Faces | None":
        """Such as `1`, `<=2` or `>=5`. Tools disagree on `>` and `<`, unless `is_strict`."""
        sign_at, sign = self._at, self._take(*_COMPARISONS)
        if sign:
            self._spaces()
        elif must_compare:
            return None
        face = self._number()
        if face is None:
            if sign:
                raise BadNotation("no face", start, self._at)
            return None
        if sign in (b">", b"<") and not is_strict:
            raise BadNotation("strict", sign_at, self._at)
        low = {b">": face + 1, b"<": 1, b"<=": 1}.get(sign or b"", face)
        high = {b"<": face - 1, b">": term.sides, b">=": term.sides}.get(sign or b"", face)
        if not 1 <= low <= high <= term.sides:
            raise BadNotation("fate" if term.fate else "face", start, self._at)
        return low, high

    def _advantage(self) -> bool:
        """It doubles the die just before it, or else the first d20, or else the first die."""
        start, word = self._at, self._take(*_ADVANTAGE)
        if not word or _is_letter(self._text[self._at : self._at + 1]):
            self._at = start
            return False
        terms = Expression(self._tokens).terms()
        twenties = [term for term in terms if term.sides == 20]
        last = self._tokens[-1]
        if not terms:
            raise BadNotation("no dice", 0, self._at)
        is_attached = isinstance(last, Term) and self._text[start - 1] != 0x20
        term = last if is_attached else (twenties or terms)[0]
        if term.count != 1 or term.picks or term.fate or term.explode:
            raise BadNotation("advantage", start, self._at)
        self._add_dice(1, start)
        term.count, term.picks = 2, [("kh" if word.startswith(b"a") else "kl", 1)]
        return True

    def _ending(self, expression: Expression) -> None:
        """A target, and then a label, which must not look like more of the roll."""
        end = self._at
        self._spaces()
        if self._take(b"vs.", b"vs"):
            self._spaces()
            sign, number = self._take(b"-", b"+"), self._number()
            if number is not None:
                expression.vs, end = -number if sign == b"-" else number, self._at
                self._spaces()
                if self._advantage():
                    end = self._at
        self._at = end
        self._spaces()
        if self._at < len(self._text) and not self._take(b"#", b":"):
            if self._at == end and not self._take(b","):
                raise BadNotation("unknown", end, len(self._text))
            self._spaces()
            start = self._at
            if self._starts_like_a_roll():
                raise BadNotation("label", start, len(self._text))
            self._at = start
        labels = self._labels + [self._written[self._at :].strip()]
        expression.label = b" ".join([label for label in labels if label]).decode()

    def _starts_like_a_roll(self) -> bool:
        """`2d6`, `5`, `(1d4)` and `x 2` do. `2nd try`, `(fire)` and `xp` do not."""
        if self._take(b"+", b"-", b"*", b"/", b")", b"<", b">", b"="):
            return True
        if self._take(b"(", b"x"):
            self._spaces()
        start = self._at
        while self._text[self._at : self._at + 1].isdigit():
            self._at += 1
        is_a_number = self._at > start and not _is_letter(self._text[self._at : self._at + 1])
        return is_a_number or self._starts_dice(True)

    def _take(self, *words: bytes) -> "bytes | None":
        for word in words:
            if self._text.startswith(word, self._at):
                self._at += len(word)
                return word
        return None

    def _spaces(self) -> None:
        while self._take(b" "):
            pass

    def _number(self) -> "int | None":
        start, text = self._at, self._text
        while self._at < len(text) and 0x30 <= text[self._at] <= 0x39:
            self._at += 1
        if self._at == start:
            return None
        number = int(text[start : self._at].decode())
        if number > limits.TOTAL:
            raise BadNotation("size", start, self._at)
        return number


def _is_letter(byte: bytes) -> bool:
    """Any byte past ASCII counts, as it is part of a word in some script."""
    return byte.isalpha() or byte > b"\x7f"


def _bounds(token: "Any") -> "tuple[int, int]":
    """No value lies outside these."""
    if not isinstance(token, Term):
        return token, token
    start, stop = token.kept(token.count)
    if token.fate:
        return start - stop, stop - start
    most = limits.DICE_A_ROLL if token.explode else stop - start
    return (0, most) if token.success else (stop - start, most * token.sides)


def _joined(
    how: str, left: "tuple[int, int]", right: "tuple[int, int]", end: int
) -> "tuple[int, int]":
    """Refuses now what could only go wrong once the dice had fallen."""
    if how == "/" and right[0] <= 0 <= right[1]:
        raise BadNotation("zero", 0, end)
    corners = [operate(how, a, b) for a in left for b in right]
    if max(corners) > limits.TOTAL or min(corners) < -limits.TOTAL:
        raise BadNotation("size", 0, end)
    return min(corners), max(corners)
