"""Prints for people at a table. Names and notes go out as plain text, never as markup."""

import json
import os
import sys

import typer

from rolltray.cli import dice_art
from rolltray.games.telling import Result, aid_words, factors_words
from rolltray.logbook.entry import Entry
from rolltray.present import bidi, changes, status, wording
from rolltray_core.character import Character
from rolltray_core.party import Party
from rolltray_core.types import Json

_TONES = {"good": "green", "mixed": "yellow", "bad": "red"}
# A note must not be able to move the cursor or ring the bell.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def say(text: str = "", *, tone: str | None = None, err: bool = False) -> None:
    text = bidi.isolate(text.translate(_CONTROLS).rstrip())
    if tone and not os.environ.get("NO_COLOR"):
        text = typer.style(text, fg=_TONES.get(tone), bold=True)
    typer.echo(text, sys.stderr if err else sys.stdout)


def say_json(value: Json) -> None:
    typer.echo(json.dumps(value))


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def table_name(keeper: str, campaign: str) -> str:
    return f"the {keeper}'s table, {campaign}"


def show_entry(entry: Entry) -> None:
    telling = wording.tell(entry)
    source = {"typed": ", typed", "camera": ", camera", "photo": ", camera"}.get(entry.source, "")
    where = table_name(entry.keeper, entry.campaign) + source + ", private" * entry.private
    say(f"#{entry.event['seq']}  {wording.isolated(telling.title, entry)}  ({where})")
    for result in telling.results:
        _show_result(result, entry)
    for detail in telling.details:
        say(wording.isolated(detail, entry))


def show_line(entry: Entry) -> None:
    """An entry as one line of a history. A time that is only estimated starts with ~."""
    clock = entry.clock()
    time = "~" * entry.estimated + clock if clock else "?"
    marks = "[undone] " * entry.undone + "[replaced] " * entry.replaced
    marks += "[private] " * entry.private
    line = wording.isolated(wording.line(entry), entry)
    say(f"{time:>6}  {entry.keeper} #{entry.event['seq']}  {marks}{line}")


def show_character(character: Character, active: bool = False, pools: bool = True) -> None:
    say(bidi.whole(character.name) + " (active)" * active, tone="plain")
    rows = character.sheet()["pools"] if pools else []
    width = max((len(row[0]) for row in rows), default=0)
    for name, size, ready, colour in rows:
        dice = dice_art.glyphs(" ".join("●" * ready + "○" * (size - ready)))
        say(f"  {name:<{width}}  {dice:<7}  {ready} of {size} ready  {colour or ''}")
    if character.traits:
        say(f"  Traits: {factors_words(character.traits)}")
    for name, notation in character.sheet().get("rolls", []):
        say(f"  Saved roll: {name} = {notation}")
    for place, aid in enumerate(character.aid, 1):
        say(f"  Banked aid {place}: {aid_words(aid)}")
    if character.rests:
        say(f"  Short rests today: {character.rests}")
    if character.open:
        say(f"  A choice is open from #{character.open[0]}:")
        show_options(character)


def show_party_aid(party: Party) -> None:
    for place, aid in enumerate(party.aid, 1):
        say(f"The party's aid {place}: {aid_words(aid)}")


def show_party(heading: str, party: Party) -> None:
    say(heading)
    for line in changes.party_lines(party):
        say(f"  {line}")


def show_options(character: Character) -> None:
    options = status.describe_character(character)["open"]["options"]
    width = max(len(option["label"]) for option in options)
    for place, option in enumerate(options, 1):
        say(f"  {place}. {option['label']:<{width}}  {option['effect']}")


def _show_result(result: Result, entry: Entry) -> None:
    art = dice_art.of_result(result)
    words = [
        (result.name, "plain"),
        (result.working, None),
        (result.verdict.upper(), result.tone),
        (result.meaning, None),
    ]
    lines = [(wording.isolated(text, entry), tone) for text, tone in words if text]
    if not art:
        for text, tone in lines:
            say(text, tone=tone)
        return
    lines = [("", None), *lines] + [("", None)] * len(art)
    for row, (text, tone) in zip(art, lines, strict=False):
        sys.stdout.write(f"{row}   " if text else row.rstrip())
        say(text, tone=tone)
