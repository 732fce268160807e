"""The form in which any game tells an event, and the words that games have in common.

Everything here is plain text. Whoever shows it escapes it, since it holds players' names and notes.
"""

from dataclasses import dataclass, field

from rolltray_core.types import Json, Row


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a sum that is spelled out."""

    text: str
    left_out: str = ""  # for a die that does not count: dropped, or rerolled


@dataclass(slots=True)
class Result:
    """How it went for one roller. A contest has one for each side; a choice has no dice."""

    name: str
    sides: int  # of its dice
    faces: list[int]
    working: str  # the sum spelled out
    outcome: str
    verdict: str
    tone: str  # good, mixed or bad; or plain, with no outcome and no verdict
    meaning: str  # the intent or the risk that came true
    dice: list[Json] = field(default_factory=list)  # where they differ in size, or in their fate
    pieces: list[Piece] = field(default_factory=list)  # of `working`, where dice may be left out


@dataclass(slots=True)
class Telling:
    title: str
    results: list[Result] = field(default_factory=list)
    details: list[str] = field(default_factory=list)  # whole sentences
    prompt: str = ""  # what the player must do next, to be said aloud
    brief: str = ""  # for what follows a roll: its heading under that roll
    spoken: str = ""  # the title to say aloud, where the written one has notation


def written(pieces: list[Piece]) -> str:
    return "".join(
        f"{each.text} {each.left_out}" if each.left_out else each.text for each in pieces
    )


def dice_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count or 'no'} dice"


def aid_words(aid: Row) -> str:
    """Such as "+1", or "+2 (rope, lasting)"."""
    remarks = ", ".join(aid[2:] + ["lasting"] * aid[1])
    return f"+{aid[0]} ({remarks})" if remarks else f"+{aid[0]}"


def aid_name(aid: Row) -> str | None:
    return aid[2] if aid[2:] else None


def factors_words(factors: list[Row]) -> str:
    """Traits or scene factors, such as "rain -1, dusk -1"."""
    return ", ".join(f"{name} {value:+}" for name, value in factors)


def ready_words(pool: str, ready: int, size: int) -> str:
    return f"{pool} has {ready} of {size} ready."


def noted(notes: Json, *keys: str) -> list[str]:
    """Those of these notes that were written, each as a sentence."""
    return [with_stop(f"{key.title()}: {notes[key]}") for key in keys if notes.get(key)]


def listed(faces: list[int]) -> str:
    return ", ".join(map(str, faces))


def with_stop(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else sentence + "."
