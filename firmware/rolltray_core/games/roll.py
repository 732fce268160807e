"""Any dice, in dice notation, judged by a system or against a target.

An event holds its notation, its faces and the outcomes that judged it. Which dice were kept follows
from those, so a correction and the history need no system's file.
"""

from rolltray_core import check, limits, rolls, systems
from rolltray_core.dice import Need, Rolled
from rolltray_core.dice import with_faces as with_faces
from rolltray_core.notation import throwing
from rolltray_core.notation.expression import Expression
from rolltray_core.notation.parser import parse
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.notation.expression import Term
    from rolltray_core.party import Party
    from rolltray_core.turn import Turn
    from rolltray_core.types import (
        Command,
        Draw,
        Event,
        Facts,
        Json,
        Odds,
        Outcome,
        Part,
        Setup,
        System,
    )

    class RollCommand(Command, total=False):
        notation: str
        vs: int | None
        system: System | str
        npc: str
        modifier: int  # correct

    class RollSetup(Setup, total=False):
        notation: str
        vs: int
        system: System | str
        npc: str

    class RollPlan(Facts, total=False):
        notation: str
        label: str
        vs: int
        system: str
        outcomes: list[Outcome]
        marks: list[int]
        npc: bool
        total: int
        tone: str
        natural: int

    class RollEvent(Event, RollPlan):
        pass


FIELDS = ("notation", "vs", "system", "npc")
OUTSIDER = "npc"
CORRECTABLE = ("roller", "modifier", "vs")
TONES = {"success": "good", "failure": "bad"}  # with no system; an event has its own `tone`
USUAL = systems.USUAL
_AGAINST_A_TARGET: "list[Outcome]" = [
    {"name": "success", "tone": "good", "beats_by": 0},
    {"name": "failure", "tone": "bad"},
]
_MOST_READ = 6  # texts
_LONG = 40  # characters
_read: "dict[str, Expression]" = {}


def read(notation: str) -> Expression:
    """`parse`, which is slow on the chip, remembering the last few. Never change what it gives."""
    expression = _read.get(notation)
    if not expression:
        if len(_read) >= _MOST_READ or len(notation) > _LONG:
            _read.clear()
        expression = parse(notation)
        _read[expression.text()] = Expression(expression.tokens)
        _read[notation] = expression
    return expression


parse_stored = read  # for events; the laptop puts a larger cache in its place


def plan(turn: "Turn", setup: "RollSetup | RollCommand") -> "RollPlan":
    planned = _roller(turn, setup)
    chosen = setup.get("system")
    system = turn.party.system
    if chosen is not None:
        system = None if chosen == systems.NONE else systems.checked(chosen)
    notation = setup.get("notation", system.get("roll", USUAL) if system else USUAL)
    expression = read(check.line(notation, "The notation"))
    label, vs = expression.label, setup.get("vs", expression.vs)
    if system and (chosen or suits(system, expression)):
        expression = shaped(system, expression)
        planned["system"], planned["outcomes"] = system["name"], system["outcomes"]
        if "marks" in system:
            planned["marks"] = system["marks"]
    if not any(term.count for term in expression.terms()):
        raise Refusal("notation", f"{expression.text()} throws no dice. Try 1d6.")
    planned["notation"] = expression.text()
    if label:
        planned["label"] = label
    if vs is not None:
        planned["vs"] = _target(vs)
    return planned


def suits(system: "System", expression: "Expression") -> bool:
    """Whether a roll is the system's usual one. So a roll for damage is not judged as a move."""
    return expression.is_like(_usual(system), is_pool=system.get("number") == "dice")


def shaped(system: "System", expression: "Expression") -> "Expression":
    """Where a system rolls a pool, plain dice take on the rules of its usual roll."""
    if system.get("number") != "dice":
        return expression
    term = expression.terms()[0]
    if term.count and (term.picks or term.success or term.fate):
        return expression
    expression = parse(expression.text())  # a copy to change
    term, usual = expression.terms()[0], _usual(system)
    if not term.count and "no_dice" in system:
        at = expression.tokens.index(term)
        expression.tokens[at] = read(system["no_dice"]).terms()[0]
    elif not (term.picks or term.success or term.fate):
        term.picks, term.success = usual.picks, usual.success
        if term.sides == usual.sides and not (term.explode or term.reroll):
            term.explode, term.reroll = usual.explode, usual.reroll
            term.reroll_again = usual.reroll_again
        if term.success and usual.sides != term.sides:
            raise Refusal("notation", f"Say which faces count, as in {term.count}d10>=8.")
    return read(expression.text())  # which checks the limits again


def prepare(turn: "Turn", command: "RollCommand", rolling: bool) -> "RollPlan":
    """An open choice does not stop it, since it changes nothing about its roller."""
    return plan(turn, command)


def overridden(setup: "RollSetup", command: "RollCommand") -> "tuple[str, ...]":
    """Other dice are another roll, which has nothing of the one that was set up."""
    is_other = command.get("notation", setup.get("notation")) != setup.get("notation")
    return ("vs", "system") if is_other and "notation" in setup else ()


def dice(plan: "RollPlan") -> "list[Need]":
    """The first throw. Rerolls and explosions may call for more."""
    terms = [term for term in read(plan["notation"]).terms() if term.count]
    return [Need(plan["character"], term.sides, term.count, term.count) for term in terms]


def draw(plan: "RollPlan", draw: "Draw") -> "list[int]":
    fallen = throwing.throw(read(plan["notation"]), lambda term, _: draw(term.sides))
    return [face for each in fallen for face in each.faces]


def resolve(turn: "Turn", plan: "RollPlan", faces: "list[int]") -> "RollPlan":
    expression = read(plan["notation"])
    fallen = throwing.with_faces(expression, faces)
    plan["faces"], plan["total"] = list(faces), throwing.total(expression, fallen)
    first = fallen[0]
    standing = [face for at, face in enumerate(first.faces) if at not in first.rerolled]
    outcome = judge(plan, plan["total"], [] if keeps_lowest(first.term) else standing)
    plan.pop("tone", None)
    plan.pop("natural", None)
    plan["outcome"] = check.narrowed(outcome and outcome["name"])
    if outcome:
        plan["tone"] = outcome["tone"]
    if len(first.kept) == 1 and first.faces[first.kept[0]] in plan.get("marks", ()):
        plan["natural"] = first.faces[first.kept[0]]
    return plan


def outcomes_of(plan: "RollPlan") -> "list[Outcome]":
    """All that the roll could come to. There may be none."""
    outcomes = plan.get("outcomes", _AGAINST_A_TARGET)
    return outcomes if "vs" in plan or not systems.needs_target(outcomes) else []


def judge(plan: "RollPlan", total: int, faces: "list[int]") -> "Outcome | None":
    return systems.judge(outcomes_of(plan), total, plan.get("vs"), faces)


def keeps_lowest(term: "Term") -> bool:
    """Matching dice earn nothing in such a roll, as it stands for having too few."""
    return any(how == "kl" for how, _ in term.picks)


def fallen(event: "RollPlan") -> "list[throwing.Fallen]":
    return throwing.with_faces(parse_stored(event["notation"]), event["faces"])


def thrown(event: "RollEvent") -> "list[Rolled]":
    """One for each term, all by the same roller."""
    roller, who = event["character"], event.get("who")
    return [
        Rolled(roller, who, each.term.sides, each.faces, event["source"], event)
        for each in fallen(event)
        if each.faces
    ]


def outcome_of(event: "RollPlan") -> "Outcome | None":
    for outcome in outcomes_of(event):
        if outcome["name"] == event["outcome"]:
            return outcome
    return None


def counting(event: "RollPlan") -> "list[throwing.Fallen]":
    """The dice as they are to be shown: those that matched to earn the outcome count as kept."""
    dice, outcome = fallen(event), outcome_of(event)
    if outcome and "showing" in outcome:
        first = dice[0]
        for at, face in enumerate(first.faces):
            if face == outcome["showing"] and at not in first.kept + first.rerolled:
                first.kept.append(at)
    return dice


def derived(event: "RollEvent") -> "Json":
    return {"dice": each_die(fallen(event))}


def each_die(terms: "list[throwing.Fallen]") -> "list[Json]":
    """Every die in the order thrown, and what became of it."""
    dice = []
    for each in terms:
        for at, face in enumerate(each.faces):
            die: Json = {"sides": each.term.sides, "face": face, "kept": at in each.kept}
            if each.term.fate:
                die["fate"] = each.term.worth(face)
            if each.term.success and die["kept"]:
                die["success"] = bool(each.term.worth(face))
            if at in each.rerolled:
                die["rerolled"] = True
            if each.exploded(at):
                die["exploded"] = True
            dice.append(die)
    return dice


def amend(turn: "Turn", roll: "RollPlan", command: "RollCommand") -> "Json":
    amended = rolls.amend_roller(turn, roll, command)
    if amended:
        roll.pop("npc", None)
    expression = read(roll["notation"])
    if command.get("modifier", expression.modifier()) != expression.modifier():
        modifier = check.whole(command["modifier"], "The modifier", -limits.TOTAL, limits.TOTAL)
        amended["modifier"] = expression.modifier()
        roll["notation"] = expression.with_modifier(modifier).text()
    if command.get("vs", roll.get("vs")) != roll.get("vs"):
        amended["vs"] = roll.pop("vs", None)
        if command["vs"] is not None:
            roll["vs"] = _target(command["vs"])
    return amended


def setup_of(party: "Party", event: "RollEvent") -> "Json":
    label = " # " + event["label"] if "label" in event else ""
    setup: Json = {"notation": event["notation"] + label}
    if "vs" in event:
        setup["vs"] = event["vs"]
    if "npc" in event:
        setup["npc"] = event["character"]
    own = party.system
    is_judged_by_own = own and suits(own, read(event["notation"]))
    if "system" not in event:
        if is_judged_by_own:
            setup["system"] = systems.NONE
    elif not (own and is_judged_by_own and own["name"] == event["system"]):
        setup["system"] = {"name": event["system"], "outcomes": event["outcomes"]}
        if "marks" in event:
            setup["system"]["marks"] = event["marks"]
    return setup


def relies_on(event: "RollEvent") -> "list[Part]":
    return []


def odds(plan: "RollPlan") -> "Odds":
    """None are given here: the laptop works them out, with a library that the chip cannot hold."""
    return {"game": "roll", "out_of": 1}


def _roller(turn: "Turn", setup: "RollSetup | RollCommand") -> "RollPlan":
    if "npc" not in setup:
        character = turn.character(setup)
        return {"character": character.name, "who": character.who}
    if turn.party.find(setup["npc"]):
        raise Refusal("taken", f"{setup['npc']} is in the party: roll as them, not as an NPC.")
    return {"character": check.name(setup["npc"]), "npc": True}


def _target(value: object) -> int:
    return check.whole(value, "The target", -limits.TOTAL, limits.TOTAL)


def _usual(system: "System") -> "Term":
    return read(system.get("roll", USUAL)).terms()[0]
