"""The steps that set up a roll of Dice: what each shows, and how LEFT and RIGHT change it.

The set-up is only notation, so each step reads its value from there and writes new notation. Those
that concern dice change the first term, which lets them work on any roll from a laptop too.
"""

from rolltray_core import check, limits, saved_rolls, systems
from rolltray_core.games import roll as rules
from rolltray_core.notation.expression import Expression
from rolltray_core.refusal import Refusal
from rolltray_device.ui import characters, font, labels, pictures
from rolltray_device.ui.canvas import WIDTH
from rolltray_device.ui.games.generic import WHO, explain_ready, has_who

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.notation.expression import Term
    from rolltray_core.types import Json
    from rolltray_device.ui.stage import Stage

SAVED, DIE, COUNT, HIT, MODIFIER, ADVANTAGE, TARGET, ONES = range(1, 9)  # the steps after WHO
_NAMES = {MODIFIER: "modifier", COUNT: "dice", TARGET: "target"}
_FIRST = {"modifier": MODIFIER, "dice": COUNT, "target": TARGET}  # by a system's `number`
_DIES = ("D4", "D6", "D8", "D10", "D12", "D20", "D100", "DF")
_EDGES = ("NO ADV", "ADV", "DIS")  # by 0, 1 and -1
_FATE_DICE, _LOWEST_FATE_TARGET = 4, -4
_MOST_SIDES_BY_ONES = 20  # a larger die's target is set by tens, and then by ones
_LEAST_NAME_WIDTH = 7
_MOST_TALL = 999


def die_name(term: "Term") -> str:
    return "DF" if term.fate else f"D{term.sides}"


def fields_for(stage: "Stage", notation: str, label: str, others: "Json") -> "Json":
    """The usual roll is left unsaid, so that BACK has nothing unseen to clear."""
    system = stage.table.party.system
    labelled = f"{notation} # {label}"
    if label and len(labelled) <= limits.NOTATION_CHARACTERS:
        notation = labelled
    is_usual = notation == (system.get("roll", rules.USUAL) if system else rules.USUAL)
    is_unsaid = is_usual and not others.get("system", stage.table.next.get("system"))
    return dict(others, notation=None if is_unsaid else notation)


class NextRoll:
    """The next roll as it is now. Make another after any change."""

    def __init__(self, stage: "Stage") -> None:
        self._stage, self._plan = stage, stage.plan()
        self._setup: Json = dict(stage.table.next)
        self._expression = rules.read(self._plan["notation"])
        self._term = term = self._expression.terms()[0]
        self._system: Json = {}
        if "system" in self._plan:
            self._system = check.narrowed(self._setup.get("system") or stage.table.party.system)
        self._first = _FIRST[self._system.get("number", "modifier")]
        self._better = "kl" if self._first == TARGET else "kh"  # a skill is rolled under
        # Advantage is one more die, with the worst left out.
        is_plain = self._first != COUNT and not (term.fate or term.success or term.explode)
        picked = [how for how, kept in term.picks if how[0] == "k" and 0 < kept == term.count - 1]
        self._may_have_edge = is_plain and not term.reroll and len(picked) == len(term.picks)
        self._edge = 0
        if self._may_have_edge and picked:
            self._edge = 1 if picked[0] == self._better else -1
        has_no_dice = self._plan["notation"] == self._system.get("no_dice")
        self._count = 0 if has_no_dice else term.count - abs(self._edge)

    def steps(self) -> "list[int]":
        """Those that suit this roll. After the roller comes the number that its system asks for."""
        term, table, first = self._term, self._stage.table, self._first
        is_npc = "npc" in self._setup
        has_target = systems.needs_target(self._plan.get("outcomes", [{"beats_by": 0}]))
        offered = (
            (SAVED, table.active.rolls and not is_npc),
            (DIE, True),
            (COUNT, True),
            (HIT, term.success and term.success[1] == term.sides),
            (MODIFIER, first == MODIFIER or term.success),
            (ADVANTAGE, self._may_have_edge),
            (TARGET, has_target),
            (ONES, has_target and self._is_by_tens()),
        )
        leading = [first, ONES] if first == TARGET and self._is_by_tens() else [first]
        leading = [WHO] * has_who(self._stage) + leading
        return leading + [step for step, suits in offered if suits and step not in leading]

    def draw(self, step: int) -> None:
        """Draw a step, or with 0 the whole roll."""
        canvas, term, vs = self._stage.canvas, self._term, self._plan.get("vs")
        if not step:
            self._draw_whole()
        elif step == SAVED:
            names = [row[0] for row in saved_rolls.rows(self._stage.table.active.rolls)]
            at = self._saved_at(self._saved())
            canvas.line("SAVED?" if at < 0 else labels.label(names, at, WIDTH))
            if at >= 0:
                canvas.place(at, len(names))
                canvas.meaning = ("text", names[at], ": ", self._plan["notation"])
        elif step == DIE:
            canvas.line("DIE", "FATE" if term.fate else die_name(term))
        elif step == COUNT:
            canvas.line("DICE", str(self._count))
        elif step == HIT and term.success:
            canvas.line("HIT", f"{term.success[0]}+")
        elif step == MODIFIER:
            canvas.line("MOD", pictures.signed(self._expression.modifier()))
        elif step == ADVANTAGE:
            canvas.line(_EDGES[self._edge])
        else:
            canvas.line("VS", "-" if vs is None else str(vs))
            self._underline(step)

    def turn(self, step: int, by: int) -> None:
        if step == WHO:
            # The roll stays, so that everyone can make one check, unless its label makes it theirs.
            kept = () if "label" in self._plan else ("notation", "vs", "system")
            characters.turn_character(self._stage, by, kept)
        elif step == SAVED:
            for notation in self._saved_in_turn(by):
                try:
                    self._stage.set_next({"notation": notation, "vs": None, "system": None})
                except Refusal:  # they are read only now, and a bad one must not hide the rest
                    continue
                return
            raise Refusal("notation", "None of these saved rolls can be rolled.")
        else:  # set from here and no deeper, since reading notation takes much of the stack
            self._stage.set_next(self._turned(step, by))

    def _turned(self, step: int, by: int) -> "Json":
        """The set-up's fields, once a step has moved."""
        term, expression = self._term, self._expression
        if step == DIE:
            return self._turned_die(by)
        if step == COUNT:
            return self._turned_count(by)
        if step == HIT and term.success:
            lowest = max(2, min(term.sides, term.success[0] + by))
            dice = term.text().rstrip("0123456789").rstrip(">=")
            return self._with_term(f"{dice}>={lowest}")
        if step == MODIFIER:
            return self._with(expression.with_modifier(expression.modifier() + by).text())
        if step == ADVANTAGE:
            return self._with_term(self._with_edge(self._count, (self._edge + by + 1) % 3 - 1))
        return self._turned_target(by * (10 if step == TARGET and self._is_by_tens() else 1))

    def plain(self) -> "Json":
        """The same dice, added up and not judged by the system."""
        term, others = self._term, {"system": systems.NONE, "vs": None}
        if self._first == COUNT:
            return self._with_term(f"{max(1, self._count)}d{term.sides}", others)
        return self._with(self._plan["notation"], others)

    def _draw_whole(self) -> None:
        """The roller and the dice, then the first step's number, tall, against the right edge."""
        stage, plan, expression = self._stage, self._plan, self._expression
        vs, modifier = plan.get("vs"), expression.modifier()
        if self._first == COUNT:
            number = font.tall(str(self._count)) + font.render(die_name(self._term), 1, 2)
        elif self._first == TARGET and abs(vs or 0) <= _MOST_TALL:
            number = font.tall("-" if vs is None else str(vs))
        elif abs(modifier) <= _MOST_TALL:
            number, expression = font.tall(pictures.signed(modifier)), expression.with_modifier(0)
        else:
            number = b""
        stage.canvas.clear()
        stage.canvas.put_right(number)
        dice, room, name = self._dice_text(expression), WIDTH - len(number) - 1, b""
        sprite = font.render(dice)
        if "npc" in self._setup or has_who(stage):
            width = max(_LEAST_NAME_WIDTH, room - len(sprite) - 2)
            name = font.render(self._roller(width)) + b"\0\0"
        room -= len(name)
        if len(sprite) > room:
            sprite = font.render(font.fit(dice, room - 5) + "..")[: max(0, room)]
        stage.canvas.put(name + sprite, 0)
        edge = ("text", (_EDGES[self._edge],), " ") if self._edge else ""
        label = plan["label"] + " " if "label" in plan else ""
        notation = plan["notation"]
        if self._edge and self._count == 1:  # "advantage d20" says all that 2d20kh1 does
            notation = notation.replace(self._term.text(), die_name(self._term), 1)
        whole = ("text", label, edge, notation, "" if vs is None else f" vs {vs}")
        explain_ready(stage, whole, _NAMES[self._first])

    def _dice_text(self, expression: Expression) -> str:
        if self._first == COUNT:
            return ""
        if self._edge and self._count == 1:
            expression = self._replaced(expression, f"1d{self._term.sides}")
        text = expression.text().upper()
        text = text[1:] if text.startswith("1D") else text
        return "D%" if text == "D100" else text

    def _underline(self, step: int) -> None:
        """Mark the digit of the target that this step turns."""
        if self._is_by_tens() and "vs" in self._plan:
            self._stage.canvas.put(b"\x80" * 3, WIDTH - (7 if step == TARGET else 3))

    def _is_by_tens(self) -> bool:
        return self._term.sides > _MOST_SIDES_BY_ONES and not self._term.success

    def _roller(self, width: int) -> str:
        if "npc" in self._setup:
            return font.fit(labels.spell(self._setup["npc"]) or "NPC", width)
        return labels.of_character(self._stage.table.party, self._stage.table.active, width)

    def _saved(self) -> "list[str]":
        """The roller's saved rolls as notation, each with its name at the start of its label."""
        found = []
        for name, notation in saved_rolls.rows(self._stage.table.active.rolls):
            dice, _, label = notation.partition(" # ")
            named = f"{dice} # {name} {label}".rstrip()
            found.append(named if len(named) <= limits.NOTATION_CHARACTERS else notation)
        return found

    def _saved_at(self, saved: "list[str]") -> int:
        notation = self._setup.get("notation")
        return saved.index(notation) if notation in saved else -1

    def _saved_in_turn(self, by: int) -> "list[str]":
        """All of them, in the order in which this button comes to them."""
        saved = self._saved()
        at = self._saved_at(saved)
        at = 0 if at < 0 and by < 0 else at
        return [saved[(at + by * (1 + count)) % len(saved)] for count in range(len(saved))]

    def _turned_die(self, by: int) -> "Json":
        """Another die is another roll, which keeps only the number of dice and the modifier."""
        term, name = self._term, die_name(self._term)
        if name in _DIES:
            name = _DIES[(_DIES.index(name) + by) % len(_DIES)]
        else:
            smaller = [each for each in _DIES[:-1] if int(each[1:]) < term.sides]
            name = _DIES[len(smaller) - (by < 0)]
        if name == "DF":
            dice = f"{_FATE_DICE}dF"
        else:
            sides = int(name[1:])
            dice = f"{1 if term.fate else max(1, self._count)}d{sides}"
            if term.success:  # about the top third, as on a d6 that counts 5 and 6
                dice += f">={sides - sides // 3 + 1}"
        notation = Expression([dice]).with_modifier(self._expression.modifier()).text()
        unjudged = systems.NONE if self._setup.get("system") == systems.NONE else None
        return fields_for(self._stage, notation, "", {"vs": None, "system": unjudged})

    def _turned_count(self, by: int) -> "Json":
        count = max(0 if "no_dice" in self._system else 1, self._count + by)
        if self._edge:
            return self._with_term(self._with_edge(count, self._edge))
        dice = self._term.text() if self._count else self._system.get("roll", self._term.text())
        return self._with_term(str(count) + dice.lstrip("0123456789"))

    def _turned_target(self, by: int) -> "Json":
        """It starts near the middle of the dice. Below the lowest target there is none."""
        term, vs = self._term, self._plan.get("vs")
        if vs is None:
            middle = self._count * (term.sides + 1) // 2
            vs = 0 if term.fate else 1 if term.success else middle
        elif by < 0 and vs + by < (_LOWEST_FATE_TARGET if term.fate else 1):
            return self._with(self._plan["notation"], {"vs": None})
        else:
            vs += by
        return {"vs": vs}

    def _with_edge(self, count: int, edge: int) -> str:
        if not edge:
            return f"{count}d{self._term.sides}"
        how = "kh" if (edge > 0) == (self._better == "kh") else "kl"
        return f"{count + 1}d{self._term.sides}{how}{count}"

    def _replaced(self, expression: Expression, dice: str) -> Expression:
        return Expression([dice if each is self._term else each for each in expression.tokens])

    def _with_term(self, dice: str, others: "Json | None" = None) -> "Json":
        return self._with(self._replaced(self._expression, dice).text(), others)

    def _with(self, notation: str, others: "Json | None" = None) -> "Json":
        fields = others or {"vs": self._plan.get("vs")}  # it may have been part of the notation
        return fields_for(self._stage, notation, self._plan.get("label", ""), fields)
