"""Made-up evenings with two campaigns, a tray that comes and goes, restarts, questions and Discord.

The test keeps its own account of which campaign each event is in and which rolls are private.
"""

import io
import random
import threading
from collections import Counter, deque
from contextlib import suppress

import pytest

from rolltray.app import handover, mending
from rolltray.discord import channel, courier
from rolltray.errors import RolltrayError
from rolltray.logbook import tables
from rolltray.present import status
from rolltray.reports import export
from rolltray.tray import connection, follower, ports
from rolltray_core import games
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table, new_snapshot
from tests.support.discord_server import Discord
from tests.support.tables import Log
from tests.support.waiting import until

CAMPAIGNS = ("Main", "Reef")
POOLS = ("Hands", "Heart", "Mind")


class Evening:
    def __init__(self, host, discord, seed):
        self.host, self.discord, self.rng = host, discord, random.Random(seed)
        self.done, self.recent = Counter(), deque(maxlen=12)
        self.open, self.carried = "Main", None  # the campaign on the page, and the tray's
        self.ticked = dict.fromkeys(CAMPAIGNS, False)  # whether the next roll is surely private
        self.campaign_of = {}  # by an event's table and seq
        self.pressed = {}  # the same, for the tray's own events, which may not have come across
        self.secrets = set()  # rolls that are private now
        self.born_secret = {}  # each roll that has never been public, and the words in its notes
        self.cursor = 0
        self.replays = {}  # by table

    @property
    def plugged(self):
        return self.host.tray.cable.plugged

    @property
    def whereabouts(self):
        return self.host.logbook, self.host.logbook.campaign(), self.host.table_in_play()

    @property
    def is_apart(self):
        return handover.apart(self.host.logbook, self.host.logbook.campaign())

    def step(self):
        actions = {
            self.roll: 8, self.secret_roll: 2, self.press: 5, self.tick_private: 2, self.set_up: 3,
            self.choose: 4, self.edit: 3, self.drop: 2, self.answer: 2, self.undo: 3, self.redo: 1,
            self.correct: 1, self.hide_or_reveal: 1, self.switch: 1, self.cable: 2.5,
            self.settle: 2, self.restart: 0.3,
        }  # fmt: skip
        (action,) = self.rng.choices(list(actions), list(actions.values()))
        self.was_live, self.must_hide = self.plugged, False
        self.recent.append(action.__name__)
        with suppress(Refusal, RolltrayError):
            if action() is not False:
                self.done[action.__name__] += 1
        if self.plugged:
            self.host.wait_for_tray()
            self.carried = self.open
        self.take_in_events()

    # What players do

    def someone(self):
        return self.rng.choice(self.host.table_in_play().party.characters).name

    def a_roll(self, name):
        if self.rng.random() < 0.5:
            return {"type": "cubes", "character": name}
        faces = [self.rng.randint(1, 4) for _ in range(self.rng.randint(1, 2))]
        return {"type": "tide", "character": name, "pool": self.rng.choice(POOLS), "faces": faces}

    def roll(self):
        self.must_hide = self.ticked[self.open]
        self.host.post("command", command=self.a_roll(self.someone()))

    def secret_roll(self):
        self.must_hide, words = True, f"secret{self.rng.getrandbits(48)}x"
        command, notes = self.a_roll(self.someone()), {"intent": words, "risk": words}
        self.host.post("command", command=command, notes=notes, private=True)
        self.born_secret[self.place(self.host.last)] = words

    def press(self):
        if self.carried is None:
            return False
        table = self.host.tray.table
        name = self.rng.choice(table.party.characters).name
        command = self.a_roll(name) if self.rng.random() < 0.8 else {"type": "sleep", "all": True}
        self.must_hide = self.plugged and self.ticked[self.open]
        event = self.host.press(**command)
        self.pressed[event["table"], event["seq"]] = self.carried
        if not self.plugged and "faces" in event:
            self.ticked[self.carried] = False  # it may have used the draft, or an older copy of it
        return True

    def tick_private(self):
        self.host.set_up(private=True)
        self.ticked[self.open] = True

    def set_up(self):
        game = self.rng.choice([{"game": "cubes", "modifier": 1}, {"game": "tide", "pool": "Mind"}])
        self.host.set_up({"intent": f"in {self.open}"}, character=self.someone(), **game)

    def choose(self):
        for sheet in status.describe(self.host.table_in_play())["characters"]:
            if sheet["open"]:
                option = self.rng.choice(sheet["open"]["options"])
                answer = {key: option[key] for key in ("choice", "pool") if option[key]}
                return self.host.send(
                    "choose", of=sheet["open"]["of"], character=sheet["name"], **answer
                )
        return False

    def edit(self):
        name, other = f"{self.open}{self.rng.randrange(4)}", self.someone()
        command = self.rng.choice(
            [
                {"type": "add", "name": name},
                {"type": "remove", "character": other},
                {"type": "edit", "character": other, "name": name},
                {"type": "set", "name": "rests_per_day", "value": self.rng.randrange(3)},
                {"type": "sleep", "all": True},
            ]
        )
        self.host.post("command", command=command)

    def drop(self):
        self.must_hide = self.ticked[self.open]
        self.host.drop(self.rng.choice(["d6:3 d6:5?", "d4:3 d4:1?", "d6:2 d6:6"]))

    def answer(self):
        if not (question := self.host.question):
            return False
        self.must_hide = self.ticked[self.open]
        entry = self.host.answer(question)
        assert (entry.campaign, entry.event["character"]) == (self.open, question["character"])
        return True

    def undo(self):
        places = mending.standing(*self.whereabouts)
        if not places:
            return False
        table, seq = mending.to_undo(*self.whereabouts) or self.rng.choice(places)
        return self.host.send("undo", of_table=table, of=seq, alone=True)

    def redo(self):
        place = mending.to_redo(*self.whereabouts)
        if place:
            self.ticked[self.open] = False  # the draft that came back with the undo goes again
        return bool(place) and self.host.send("redo", of_table=place[0], of=place[1])

    def recent_roll(self):
        rolls = [
            e for e in self.host.logbook.latest(self.whereabouts[1], 8) if games.name_of(e.event)
        ]
        if not rolls:
            raise RolltrayError("There is no roll.")
        return self.rng.choice(rolls)

    def correct(self):
        roll = self.recent_roll()
        change = self.rng.choice(
            [{"roller": self.someone()}, {"faces": [self.rng.randint(1, 4), 1]}]
        )
        self.host.send("correct", of_table=roll.event["table"], of=roll.event["seq"], **change)

    def hide_or_reveal(self):
        roll = self.recent_roll()
        place, hide = (roll.root_table, roll.root), not roll.private
        self.host.send(
            "hide" if hide else "reveal", of_table=roll.event["table"], of=roll.event["seq"]
        )
        self.born_secret.pop(place, None)
        self.secrets = self.secrets | {place} if hide else self.secrets - {place}

    def switch(self):
        self.open = CAMPAIGNS[self.open == "Main"]
        self.host.open(self.open)

    def cable(self):
        if not self.plugged:
            self.host.plug(restarted=self.rng.random() < 0.5)
        elif self.rng.random() < 0.8:
            self.host.put_away()
        else:
            self.host.unplug()

    def settle(self):
        if not self.is_apart:
            return False
        return self.host.post("tray", step=self.rng.choice(["push", "pull"]))

    def restart(self):
        self.host.restart()

    # What must hold

    @staticmethod
    def place(entry):
        return entry.event["table"], entry.event["seq"]

    def take_in_events(self):
        for entry in list(self.host.logbook.entries(after=self.cursor)):
            place, self.cursor = self.place(entry), entry.cursor
            assert place not in self.campaign_of
            self.campaign_of[place] = self.pressed.get(place, self.open)
            assert entry.campaign == self.campaign_of[place]
            assert CAMPAIGNS[entry.campaign == "Main"] not in str([entry.event, entry.notes])
            self.replay(entry)
            if entry.event["type"] in games.NAMES:
                self.take_in_roll(entry)
            elif (entry.root_table, entry.root) in self.secrets:
                assert entry.private
        if self.plugged:
            assert self.pressed.keys() <= self.campaign_of.keys()
            self.pressed.clear()
        shown = self.host.overlay["stage"]
        assert not shown or (shown["root_table"], shown["root"]) not in self.secrets
        self.check_party()

    def take_in_roll(self, entry):
        made_away = self.place(entry) in self.pressed and not self.was_live
        if not made_away:
            assert entry.private or not self.must_hide
            self.ticked[entry.campaign] = False
        if entry.private:
            self.secrets.add(self.place(entry))

    def replay(self, entry):
        table = entry.event["table"]
        _, replica = self.replays.pop(table, (None, Table(new_snapshot(table), Log(), None)))
        replica.replay(entry.event)
        self.replays[table] = entry.campaign, replica

    def check_party(self):
        """The party in play is what the campaign's own history makes of a new table."""
        own = [table for name, table in self.replays.values() if name == self.open]
        blank = Table(new_snapshot("new"), Log(), None)
        in_play = self.host.table_in_play().party.contents()
        assert in_play in [table.party.contents() for table in (*own[-6:], blank)]
        if self.plugged and not self.is_apart:
            laptop = tables.laptop_table(self.host.logbook, self.host.logbook.campaign())
            assert (
                laptop.party.contents()
                == self.replays.get(laptop.id, (0, blank))[1].party.contents()
            )
            assert self.host.table_without_tray().party.contents() == in_play, self.recent

    def check_outlets(self):
        logbook = self.host.logbook
        until(lambda: courier.deliver(logbook, threading.Event()) or not channel.is_behind(logbook))
        out = io.StringIO()
        for campaign in logbook.campaigns():
            export.write(logbook, campaign, "markdown", out)
        public = out.getvalue() + "".join(self.discord.ever_said)
        assert not [words for words in self.born_secret.values() if words in public]
        posted = set(logbook.db.execute("SELECT table_id, seq FROM discord_posts"))
        assert not posted & self.secrets
        assert len(self.discord.messages) == len(posted) > 0


class Listening(Discord):
    """It remembers what it was told, even after that is deleted."""

    def __init__(self):
        super().__init__()
        self.ever_said = []

    def answer(self, method, path, query, payload, picture):
        self.ever_said.append(payload.get("content", ""))
        return super().answer(method, path, query, payload, picture)


def play(host, monkeypatch, seed, steps):
    for module in (connection, follower, ports):
        monkeypatch.setattr(module, "POLL_S", 0.002)
    with Listening() as discord:
        host.post("discord", url=discord.url)
        evening = Evening(host, discord, seed)
        for _ in range(steps):
            evening.step()
        if not evening.plugged:
            host.plug()
            evening.must_hide = evening.was_live = False
            evening.take_in_events()
        evening.check_outlets()
    return evening.done


@pytest.mark.slow
def test_no_roll_is_lost_misfiled_or_leaked(host, monkeypatch):
    done = play(host, monkeypatch, 1, 600)
    assert len(done) == 17, done


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 200))
def test_nor_in_100_000_steps(host, monkeypatch, seed):
    print(f"seed {seed}: {play(host, monkeypatch, seed, 1000).total()} of 1,000 steps took effect")
