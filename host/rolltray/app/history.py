"""Filtering and searching a campaign's whole history.

That a private entry matches would itself tell of it: whose it is, or how it went. So a filter looks
either at public entries or, when the host asks, at private ones alone.
"""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from rolltray import games
from rolltray.errors import RolltrayError
from rolltray.logbook import search
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.present import wording
from rolltray_core import check
from rolltray_core import games as rules

TONES = ("good", "mixed", "bad")
MOST_CHARACTERS = 200
_NUMBER = re.compile(r"(?i)(\btray *)?#(\d{1,10})")


@dataclass(frozen=True)
class Filter:
    """An entry must satisfy every part that is given."""

    words: str = ""  # each in a name, a note, an outcome or a game's title; or "#61"
    who: str = ""  # under any name that they have had
    game: str = ""
    tone: str = ""
    rolls: bool = False
    private: bool = False

    def __bool__(self) -> bool:
        return any((self.words.strip(), self.who, self.game, self.tone, self.rolls, self.private))


def find(
    logbook: Logbook, campaign: Campaign, wanted: Filter, count: int, before: int | None = None
) -> list[Entry]:
    """The last entries that match before a cursor, oldest first. An empty filter takes them all."""
    if not wanted:
        return logbook.latest(campaign, count, before)
    _check(wanted)
    number = _NUMBER.search(wanted.words)
    words = search.folded(_NUMBER.sub(" ", wanted.words)).replace('"', " ").split()
    texts = [[_escaped(word), *_codes_shown_as(word)] for word in words]
    known_as = _names_over_time(logbook, campaign, wanted.who) if wanted.who else []
    if known_as:
        texts.append([name for _, name in known_as])
    if wanted.tone:
        texts.append(_outcomes_of(wanted.tone))
    candidates = search.newest_first(
        logbook,
        campaign,
        texts,
        private=wanted.private,
        before=before,
        types=_types(wanted),
        seq=int(number[2]) if number else None,
    )
    with closing(candidates):
        return list(islice((each for each in candidates if _fits(each, wanted, known_as)), count))[
            ::-1
        ]


def _check(wanted: Filter) -> None:
    if max(len(wanted.words), len(wanted.who)) > MOST_CHARACTERS:
        raise RolltrayError(f"A search takes at most {MOST_CHARACTERS} characters. Shorten it.")
    if wanted.game:
        check.one_of(wanted.game, "The game", rules.NAMES)
    if wanted.tone:
        check.one_of(wanted.tone, "The tone", TONES)


def _names_over_time(logbook: Logbook, campaign: Campaign, name: str) -> list[tuple[int, str]]:
    """A character's names, newest first: each one's first cursor, and the name `_quoted`."""
    known_as, name = [], _quoted(name)
    for entry in logbook.newest_first(campaign, "edit"):
        for _, field, old, new, *_ in entry.event.get("changes", []):
            if field == "name" and _quoted(new) == name:
                known_as.append((entry.cursor, name))
                name = _quoted(old)
    return [*known_as, (0, name)]


def _types(wanted: Filter) -> list[str]:
    if wanted.game:
        return ["correct", wanted.game, *(() if wanted.rolls else rules.commands(wanted.game))]
    return ["correct", *rules.NAMES] if wanted.rolls else []


def _codes_shown_as(word: str) -> list[str]:
    """The stored names of the games and outcomes whose words have this one."""
    shown = [(view.name, view.title) for view in games.views()]
    shown += [pair for view in games.views() for pair in view.verdicts.items()]
    return [_quoted(code) for code, words in shown if word in search.folded(words)]


def _outcomes_of(tone: str) -> list[str]:
    """Where a system names the outcomes, the event holds the tone itself."""
    tones = [pair for view in games.views() for pair in view.rules.TONES.items()]
    return [_quoted(tone), *(_quoted(outcome) for outcome, its in tones if its == tone)]


def _quoted(text: str) -> str:
    return f'"{_escaped(search.folded(" ".join(text.split())))}"'


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _fits(entry: Entry, wanted: Filter, known_as: list[tuple[int, str]]) -> bool:
    """What the stored text alone cannot tell."""
    if wanted.game and rules.owner(entry.kind) != wanted.game:
        return False
    if (number := _NUMBER.search(wanted.words)) and number[1] and entry.keeper != "tray":
        return False
    name = next((name for since, name in known_as if since <= entry.cursor), None)
    if name and name not in map(_quoted, _people(entry)):
        return False
    return not wanted.tone or any(each.tone == wanted.tone for each in wording.tell(entry).results)


def _people(entry: Entry) -> list[str]:
    if games.is_roll(entry.event):
        return [each.roller for each in rules.thrown(entry.event)]
    fields = entry.to_json()
    return [fields.get("character", ""), *(row[0] for row in fields.get("rested", []))]
