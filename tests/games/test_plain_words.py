"""No event or refusal speaks to a player in the engine's own names."""

import random
import re

from rolltray.logbook.entry import Entry
from rolltray.web.entries import describe
from rolltray_core.refusal import Refusal
from tests.support import improvise
from tests.support.tables import Log, command, new_table

ENGINE_WORDS = re.compile(
    r"[a-z]_[a-z]|\b(cubes|tide|seq|None|True|False|UTF|bytes?)\b|[{}]|\[['\"\[]"
)


def test_a_long_game_is_told_in_a_players_words(monkeypatch):
    monkeypatch.setattr(improvise, "_spoil", lambda *_: None)  # no form sends malformed commands
    rng, log = random.Random(1), Log()
    table, told, refusals = new_table(1, log), set(), set()
    slips = [command("add", name="é" * 25), command("set", name="rests_per_day", value=100)]
    for _ in range(2000):
        try:
            event = table.apply(slips.pop() if slips else improvise.improvise(rng, table, log))
            told.add(describe(Entry(event, root_table=table.id), table.party)["line"])
        except Refusal as refusal:
            refusals.add(refusal.message)
    assert min(len(told), len(refusals)) > 100
    assert [words for words in told | refusals if ENGINE_WORDS.search(words)] == []


def test_an_event_that_is_in_no_logbook_still_names_its_roll():
    table = new_table(1, Log())
    table.apply(command("tide", pool="Mind", faces=[3, 3, 1]))
    choice = table.apply(command("choose", of=1, choice="waive"))
    assert describe(Entry(choice))["title"] == "Player chooses waive for #1"
