"""An entry of the logbook as the page and the overlay draw it."""

import pickle
from dataclasses import asdict
from functools import lru_cache
from typing import cast

from rolltray import games
from rolltray.app import feed
from rolltray.app.visibility import Audience, may_see
from rolltray.logbook.entry import Entry
from rolltray.present import bidi, wording
from rolltray_core import games as game_rules
from rolltray_core import next_roll
from rolltray_core.party import Party
from rolltray_core.types import Event, Json

_SPEECH_IF_COVERED = "Something private has happened."
_NUMBERS: Json = {"modifier": None, "total": None, "intent": ""}
_SHOWN = ("title", "results", "details", "intent", "line")


def describe(entry: Entry, party: Party | None = None) -> Json:
    """With the party in play, a roll also has what the form for its correction starts from."""
    set_up = _as_set_up(entry, party) if party and games.is_roll(entry.event) else {}
    return _in_words(pickle.dumps(entry)) | set_up


@lru_cache(maxsize=512)
def _in_words(pickled: bytes) -> Json:
    """Each new event has every screen's history built again, and nearly all of it is as it was."""
    entry: Entry = pickle.loads(pickled)
    event, clock = entry.event, entry.clock()
    is_roll, is_covered = games.is_roll(event), not may_see(Audience.ROOM, entry)
    told = asdict(wording.tell(entry))
    described = {
        **told,
        "results": _with_numbers(entry, told["results"]),
        **{key: event.get(key) for key in ("table", "seq", "type")},
        **{key: getattr(entry, key) for key in ("cursor", "root", "keeper", "undone", "private")},
        "intent": entry.notes.get("intent") or entry.notes.get("conflict", ""),
        "root_table": entry.root_table,
        "seat": entry.seat,
        "replaced": entry.replaced,
        "covered": is_covered,
        "game": game_rules.name_of(event) if is_roll else None,
        "source": _source(entry) if is_roll else event.get("source"),
        "picture": is_roll and event["source"] == "camera",
        "faces": game_rules.faces_of(event) if is_roll else None,
        "line": wording.line(entry),
        "speech": _SPEECH_IF_COVERED if is_covered else wording.speech(entry),
        "evening": f"{entry.evening:%A} {entry.evening.day} {entry.evening:%B %Y}",
        "time": f"{'about ' * entry.estimated}{clock}" if clock else "time unknown",
    }
    return described | _isolated(described, entry)


def stage(last: feed.Shown | None, party: Party | None = None) -> Json | None:
    """A roll as its correction or its choice has left it. `latest` is that one's cursor."""
    if last is None:
        return None
    shown = describe(last[0], party)
    shown["latest"] = (last[1] or last[0]).cursor
    if last[1]:
        chosen = wording.tell(last[1])
        dice = {key: shown["results"][0][key] for key in ("faces", "working", *_NUMBERS)}
        shown |= {"results": [asdict(chosen.results[0]) | dice], "details": chosen.details}
        shown["covered"] |= not may_see(Audience.ROOM, last[1])
        shown |= _isolated(shown, last[0], last[1])
    return shown


def _isolated(described: Json, *entries: Entry) -> Json:
    """The fields stay plain. If right-to-left text would reorder them, the page draws these."""
    plain = {key: described[key] for key in _SHOWN}
    isolated = bidi.isolate_all(plain, *((each.event, each.notes) for each in entries))
    return {"isolated": isolated} if isolated != plain or "isolated" in described else {}


def _with_numbers(entry: Entry, results: list[Json]) -> list[Json]:
    """Each roller's result with what decided it, and what it was for."""
    view = games.view_of(entry.event)
    if not (view and games.is_roll(entry.event)):
        return [_NUMBERS | each | {"intent": entry.notes.get("intent", "")} for each in results]
    return [
        result
        | {key: rolled.part.get(key) for key in ("modifier", "total")}
        | {"intent": view.notes_of(rolled, entry.notes).get("intent", "")}
        for result, rolled in zip(
            results, games.by_roller(view.rules.thrown(entry.event)), strict=True
        )
    ]


def _source(entry: Entry) -> str:
    return "demo clip" if entry.notes.get("demo") and entry.source != "typed" else entry.source


def _as_set_up(entry: Entry, party: Party) -> Json:
    roll = cast("Event", {**entry.event, "type": entry.kind})
    rollers = [each.roller for each in games.by_roller(game_rules.thrown(roll))]
    return {"setup": next_roll.draft_of(party, roll), "rollers": rollers}
