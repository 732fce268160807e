"""An event in words, once, for the terminal, the page and Discord.

Everything here is plain text. Whoever shows it isolates and escapes it, since it holds players'
names and notes.
"""

from typing import TypeVar, cast

from rolltray import games
from rolltray.games.telling import Result, Telling, noted, with_stop
from rolltray.logbook.entry import Entry, number
from rolltray.present import bidi, changes
from rolltray_core.games import faces_of
from rolltray_core.table import Table
from rolltray_core.types import Json

SOURCES = {"rolled": "rolled by Rolltray", "typed": "typed in", "camera": "read by the camera"}
Words = TypeVar("Words", str, Json)


def tell(entry: Entry) -> Telling:
    event, notes = entry.event, entry.notes
    view = games.view_of(event)
    of = _number_of_earlier(entry) if "of" in event else ""
    telling = view.tell(event, notes) if view else changes.tell(event, notes, of)
    if view and event["type"] == "correct":
        telling.title = f"Correction of {of}: {telling.title}"
        telling.spoken = telling.spoken and f"Correction: {telling.spoken}"
        telling.details[:0] = view.amendments(event.get("amended", {}))
        if event["was"] != faces_of(event):
            telling.details.insert(0, f"The faces were {view.faces_words(event, event['was'])}.")
    elif telling.results:
        telling.title += f" for {of}" * bool(of)
        telling.details[:0] = noted(notes, "stakes", "conflict", "task")
    if notes.get("note"):
        telling.details.append(f"Note: {notes['note']}")
    return telling


def _number_of_earlier(entry: Entry) -> str:
    """The event that this one is about, which may be another table's."""
    event = entry.event
    if entry.root_table in ("", event["table"]):
        return number(entry.keeper, event["of"])
    if games.view_of(event):  # a choice that came across with a handover
        return number(entry.root_keeper, entry.root)
    return number(entry.root_keeper if "of_table" in event else entry.keeper, event["of"])


def line(entry: Entry) -> str:
    """The whole event as one line, for a history or the clipboard."""
    telling = tell(entry)
    results = "; ".join(map(result_line, telling.results))
    sentences = [f"{telling.title}: {results}" if results else telling.title, *telling.details]
    return " ".join(" ".join(map(with_stop, sentences)).split())


def isolated(words: Words, entry: Entry) -> Words:
    """Words about an entry, with each name and note in it kept from reordering the rest."""
    return cast("Words", bidi.isolate_all(words, entry.event, entry.notes))


def speech(entry: Entry) -> str:
    """What is worth saying aloud: who, the total or the successes, and the verdict."""
    telling = tell(entry)
    parts = [telling.spoken or telling.title]
    for result in telling.results:
        parts += [result.name, result.working.rpartition("= ")[2], result.verdict, result.meaning]
    return " ".join(with_stop(part) for part in [*parts, telling.prompt] if part)


def source_words(roll: Entry) -> str:
    return "read from a photo" if roll.source == "photo" else SOURCES[roll.source]


def result_line(result: Result) -> str:
    working = f"{result.name} {result.working}".strip()
    meaning = f" ({result.meaning})" if result.meaning else ""
    return " -> ".join(filter(None, [working, result.verdict])) + meaning


def setup_words(table: Table) -> str:
    """The next roll, such as "Ada, 2d6 -1"."""
    return games.view(table.next["game"]).setup_words(table.next, table.plan())
