"""The page's own services and requests in the test's process, with a tray that can be unplugged."""

import itertools
from contextlib import ExitStack

from rolltray.app import running
from rolltray.app.keepers import LaptopKeeper
from rolltray.tray.lease import holder_for
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw
from rolltray.web import state
from rolltray.web.requests import ACTIONS
from rolltray.web.services import start_services
from tests.support.waiting import until

_places = itertools.count(0, 50)


def spelt_throw(data, name=None, lessons=None):
    """Stands in for the reader. Such as b"d6:3 d4:2:blue d6:5?", where ? is a cocked die."""
    dice = []
    for word in data.decode().split():
        kind, value, colour = [*word.rstrip("?").split(":"), "white"][:3]
        x, sure = next(_places), "?" not in word
        reason = None if sure else "not lying flat"
        dice.append(
            Die(kind, int(value), sure, 0.5 + sure * 0.4, (x, 0, x + 40, 40), colour, reason)
        )
    return Throw(0.0, tuple(dice), photo=True)


class Host:
    """It starts with the tray unplugged."""

    def __init__(self, home, tray):
        self.home, self.tray = home, tray
        tray.unplug()
        self.start()

    def start(self):
        self._stack = ExitStack()
        self.services = self._stack.enter_context(start_services(self.home, self.tray.port, False))
        self.context = self._stack.enter_context(self.services.context())
        self.logbook = self.context.logbook

    def close(self):
        self._stack.close()

    def restart(self):
        self.close()
        self.start()
        if self.tray.cable.plugged:
            self.wait_for_tray()

    @property
    def state(self):
        return state.page(self.context)

    @property
    def overlay(self):
        return state.overlay(self.context)

    @property
    def camera(self):
        self.services.camera.dismiss("")  # a job, after which the state is up to date
        return self.services.camera.state()

    @property
    def question(self):
        return self.camera["question"]

    @property
    def party(self):
        return [each["name"] for each in self.state["table"]["characters"]]

    @property
    def last(self):
        (entry,) = self.logbook.latest(self.logbook.campaign(), 1)
        return entry

    @property
    def link(self):
        holder = holder_for(self.logbook, self.logbook.campaign())
        return holder and holder.state

    def table_in_play(self):
        return running.table(self.logbook, self.logbook.campaign())

    def table_without_tray(self):
        return LaptopKeeper(self.logbook, self.logbook.campaign()).table()

    def post(self, action, **body):
        ACTIONS[action](self.context, body)

    def send(self, kind, **fields):
        self.post("command", command={"type": kind, **fields})
        return self.last

    def set_up(self, notes=None, private=None, **fields):
        self.post("next", fields=fields, notes=notes or {}, private=private)

    def undo(self):
        table, seq = self.state["table"]["undo_place"]
        return self.send("undo", of_table=table, of=seq)

    def open(self, campaign):
        self.post("campaign", name=campaign)

    def drop(self, dice):
        return self.services.camera.photo(dice.encode())

    def answer(self, question, faces=None, pool=None):
        return self.services.camera.answer(question["id"], faces, pool)

    def press(self, **command):
        """As the tray's buttons would. If it is connected, wait for the event to come across."""
        with self.tray.still:
            event = self.tray.table.apply(command)
        if self.tray.cable.plugged:
            self.wait_for_tray()
        return event

    def plug(self, restarted=False):
        if restarted:
            self.tray.reboot()
        self.tray.plug()
        self.wait_for_tray()

    def unplug(self):
        self.tray.unplug()
        until(lambda: self.link == "away")

    def put_away(self):
        self.unplug()
        self.post("tray", step="take over")

    def wait_for_tray(self):
        def is_in_play():
            if self.link != "live":
                return False
            ours = self.table_in_play()
            with self.tray.still:
                theirs = self.tray.table
                return (ours.id, ours.seq, ours.next) == (theirs.id, theirs.seq, theirs.next)

        until(is_in_play)
