"""The form in which any game tells an event, and the words that games have in common.

Everything here is plain text. Whoever shows it escapes it, since it holds players' names and notes.
"""

from dataclasses import dataclass, field

from rolltray_core.types import Json, Row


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
    prompt: str = ""  # what the player must do next, to be said aloud
    brief: str = ""  # for what follows a roll: its heading under that roll


def dice_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count or 'no'} dice"


def aid_words(aid: Row) -> str:
    return f"+{aid[0]} (lasting)" if aid[1] else f"+{aid[0]}"


def ready_words(pool: str, ready: int, size: int) -> str:
    return f"{pool} has {ready} of {size} ready."


def noted(notes: Json, *keys: str) -> list[str]:
    """Those of these notes that were written, each as a sentence."""
    return [with_stop(f"{key.title()}: {notes[key]}") for key in keys if notes.get(key)]


def listed(faces: list[int]) -> str:
    return ", ".join(map(str, faces))


def with_stop(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else sentence + "."
