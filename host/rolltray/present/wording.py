"""An event in words, once, for the terminal, the page and Discord.

Everything here is plain text. Whoever shows it escapes it, since it holds players' names and notes.
"""

from dataclasses import dataclass, field
from itertools import zip_longest

from rolltray.logbook.entry import Entry
from rolltray.present import changes
from rolltray_core import cubes, tide
from rolltray_core.character import Character
from rolltray_core.shapes import Json
from rolltray_core.table import Table

# An outcome's verdict, its tone, and which of the roll's notes comes true.
VERDICTS = {
    "success": ("Success", "good", "intent"),
    "failure": ("Failure", "bad", "risk"),
    "effortless": ("Effortless success", "good", "intent"),
    "exceptional": ("Exceptional success", "good", "intent"),
    "full": ("Full success", "good", "intent"),
    "compromise": ("Compromise", "good", "intent"),
    "partial": ("Partial success", "mixed", "intent"),
    "standstill": ("Standstill", "mixed", ""),
    "risk": ("Suffers the risk", "bad", "risk"),
    "worse": ("Worse than the risk", "bad", "risk"),
}
SHARES = {"compromise": "most of the intent", "partial": "a little of the intent"}
CHOICES = {
    "accept": "take the failure",
    "sacrifice": "give up a pool's ready dice, and succeed",
    "waive": "no terms and no cost",
    "restore": "get a die back; the terms stand",
    "bonus": "no terms, and an extra effect",
    "both": "no terms, and a die back",
}
SOURCES = {"rolled": "rolled by Rolltray", "typed": "typed in", "camera": "read by the camera"}
_CHOSEN = {
    "accept": "The failure stands.",
    "waive": "Any terms are waived.",
    "restore": "One die is restored.",
    "bonus": "Any terms are waived. Agree an extra effect with the GM.",
    "both": "Any terms are waived, and one die is restored.",
}


@dataclass(slots=True)
class Result:
    """How it went for one roller. A contest has one for each side; a choice has no dice."""

    name: str
    sides: int  # of its dice
    faces: list[int]
    working: str  # the sum spelled out
    outcome: str
    verdict: str
    tone: str  # good, mixed or bad
    meaning: str  # the intent or the risk that came true


@dataclass(slots=True)
class Telling:
    title: str
    results: list[Result] = field(default_factory=list)
    details: list[str] = field(default_factory=list)  # whole sentences


def tell(entry: Entry) -> Telling:
    event, notes = entry.event, entry.notes
    kind = entry.kind
    if kind == "cubes":
        title = f"{event['character']} rolls 2d6"
        telling = Telling(title, [_cubes(event, "", notes)], _aid(event) + _banked(event))
    elif kind == "contest":
        telling = _contest(event, notes)
    elif kind in ("tide", "choose"):
        telling = _tide(event, notes)
    else:
        return Telling(changes.title(event, notes), [], changes.details(event, notes))
    if event["type"] == "correct":
        title = f"Correction of #{event['of']}: {telling.title}"
        was = f"The faces were {_listed(event['was'])}."
        return Telling(title, telling.results, [was, *telling.details])
    if notes:
        telling.details[:0] = _noted(notes, "conflict", "task")
    return telling


def line(entry: Entry) -> str:
    """The whole event as one line, for a history or the clipboard."""
    telling = tell(entry)
    results = "; ".join(map(result_line, telling.results))
    sentences = [f"{telling.title}: {results}" if results else telling.title, *telling.details]
    return " ".join(" ".join(map(_stopped, sentences)).split())


def speech(entry: Entry) -> str:
    """What is worth saying aloud: who, the total or the successes, and the verdict."""
    telling = tell(entry)
    parts = [telling.title]
    for result in telling.results:
        parts += [result.name, result.working.rpartition("= ")[2], result.verdict, result.meaning]
    if choices := entry.event.get("choices"):
        parts.append(f"Choose {' or '.join(choices)}")
    return " ".join(_stopped(part) for part in parts if part)


def result_line(result: Result) -> str:
    working = f"{result.name} {result.working}".strip()
    meaning = f" ({result.meaning})" if result.meaning else ""
    return f"{working} -> {result.verdict}{meaning}" if working else result.verdict + meaning


def setup_words(table: Table) -> str:
    """The next roll, such as "Ada, 2d6 -1"."""
    setup, planned = table.next, table.plan()
    if setup["game"] == "contest":
        sides = [f"{side['name']} {side['modifier']:+}" for side in planned.get("sides", [])]
        return " against ".join(sides) or "a contest"
    if setup["game"] == "cubes":
        roll = f"2d6 {planned['modifier']:+}" if planned["modifier"] else "2d6"
        extra = f", to bank aid for {setup['bank']['for']}" if "bank" in setup else ""
    else:
        roll = f"{planned['count']}d4 of {setup['pool']}" if "pool" in setup else "Tidepool"
        extra = f", at the cost of one {setup['cost']} die" if "cost" in setup else ""
    return f"{setup['character']}, {roll}{extra}"


def option_label(option: Json) -> str:
    """What a player types to take one of `tide.options`."""
    return f"sacrifice {option['sacrificed'][0]}" if "sacrificed" in option else option["choice"]


def option_effect(option: Json, character: Character) -> str:
    """What one of `tide.options` would do, with the pools that it would change."""
    after: Character = option["after"]
    moves = [
        f"{after.pool_name(index)} {character.ready_in(index)} -> {after.ready_in(index)}"
        for index in range(len(after.pools))
        if after.ready_in(index) != character.ready_in(index)
    ]
    words = "succeed" if "sacrificed" in option else CHOICES[option["choice"]]
    return f"{words} ({', '.join(moves)})" if moves else words


def _result(roll: Json, name: str, sides: int, working: str, notes: Json) -> Result:
    outcome = roll["outcome"]
    verdict, tone, comes_true = VERDICTS[outcome]
    share, note = SHARES.get(outcome, ""), notes.get(comes_true, "")
    meaning = f"{share}: {note}" if share and note else share or note
    return Result(name, sides, roll.get("faces", []), working, outcome, verdict, tone, meaning)


def _cubes(roll: Json, name: str, notes: Json) -> Result:
    terms = list(zip_longest(roll.get("factors", []), notes.get("factors", [])))
    if "difficulty" in roll:
        terms.append((cubes.difficulty_modifier(roll["difficulty"]), roll["difficulty"]))
    if not roll.get("basic"):
        for strength, helper in zip_longest(roll.get("aid", []), notes.get("aid", [])):
            terms.append((strength, f"aid from {helper}" if helper else "aid"))
        if "banked" in roll:
            terms.append((roll["banked"][0], "banked aid"))
    terms = [(value, label) for value, label in terms if value is not None]
    if net := roll["modifier"] - sum(value for value, _ in terms):
        terms.insert(0, (net, None))
    working = " + ".join(map(str, roll["faces"]))
    for value, label in terms:
        working += f" {'-' if value < 0 else '+'} {abs(value)}" + (f" ({label})" if label else "")
    return _result(roll, name, 6, f"{working} = {roll['total']}", notes)


def _aid(roll: Json, whose: str = "The") -> list[str]:
    details = []
    if roll.get("basic"):
        details.append(f"{whose} help adds no number: it lowers the risk or raises the impact.")
    if "banked" in roll:
        details.append(f"{whose} banked aid {'lasts' if roll['banked'][1] else 'is used up'}.")
    return details


def _banked(roll: Json) -> list[str]:
    if "bank" not in roll:
        return []
    bank = roll["bank"]
    if roll["outcome"] != "success":
        return [f"Nothing is banked for {bank['for']}."]
    aid = changes.aid_words([bank["strength"], bank["lasting"]])
    return [f"Aid of {aid} is banked for {bank['for']}."]


def _contest(event: Json, notes: Json) -> Telling:
    sides, theirs = event["sides"], notes.get("sides", {})
    results = [_cubes(side, side["name"], theirs.get(side["name"], {})) for side in sides]
    details = [each for side in sides for each in _aid(side, f"{side['name']}'s")]
    return Telling("Contest", results, details)


def _tide(event: Json, notes: Json) -> Telling:
    pool, choices, details = event["pool"], event.get("choices"), []
    if event["type"] == "choose":
        title, working = f"{event['character']} chooses {event['choice']} for #{event['of']}", ""
    else:
        title, hits = f"{event['character']} rolls {pool}", event["successes"]
        count = "1 success" if hits == 1 else f"{hits or 'no'} successes"
        working = f"{_listed(event['faces'])} = {count}"
        if event["exhausted"]:
            match = ("A pair exhausts one die", "A triple exhausts two dice")
            details.append(match[event["exhausted"] - 1] + ".")
    if "sacrificed" in event:
        lost, dice = event["sacrificed"]
        details.append(f"{lost} is sacrificed: {changes.dice_words(dice)} exhausted.")
    elif "choice" in event:
        details.append(_CHOSEN[event["choice"]])
    details += _terms(event, notes)
    details.append(changes.left_words(event))
    if choices:
        details.append(f"To choose: {' or '.join(choices)}.")
    elif event["outcome"] == "failure":
        details.append("No second try until circumstances change.")
    return Telling(title, [_result(event, "", 4, working, notes)], details)


def _terms(event: Json, notes: Json) -> list[str]:
    if event.get("choice") in tide.WAIVING:
        return []
    details = _noted(notes, "terms")
    if "paid" in event:
        paid = "is paid: one {} die." if event["paid"] else "takes nothing: {} is empty."
        details.append("The cost " + paid.format(event["cost"]))
    elif "cost" in event:
        details.append(f"The cost, one {event['cost']} die, waits on the choice.")
    return details


def _noted(notes: Json, *keys: str) -> list[str]:
    return [_stopped(f"{key.title()}: {notes[key]}") for key in keys if notes.get(key)]


def _listed(faces: list[int]) -> str:
    return ", ".join(map(str, faces))


def _stopped(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else sentence + "."
