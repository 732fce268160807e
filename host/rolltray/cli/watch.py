"""`rolltray watch`."""

import itertools
import time
from contextlib import closing
from functools import partial
from typing import Annotated

from typer import Argument, Option

from rolltray.camera import source as sources
from rolltray.capture.learnt import Learner
from rolltray.capture.throws import fingerprint, throws_from
from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.logbook import throws
from rolltray.logbook.book import Logbook
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw


def watch(
    source: Annotated[
        str | None,
        Argument(help="A camera, a stream URL, a video file or demo. Default: the chosen camera."),
    ] = None,
    record: Annotated[
        bool, Option("--record", help="Keep each sure throw for rolltray fairness.")
    ] = False,
    most: Annotated[
        int | None,
        Option("--throws", metavar="N", min=1, max=10**9, help="Stop after this many throws."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Report each throw as soon as it lies still, with no game."""

    with Logbook() as logbook:
        watched = sources.required(logbook) if source is None else sources.named(source)
        if record and watched == sources.DEMO:
            raise RolltrayError("The demo's dice are drawn, not thrown. Record a camera instead.")
        count = 0
        view = sources.view_of(logbook, watched)
        learner, tell = Learner(logbook), partial(screen.say, err=True)
        with closing(throws_from(watched, view, tell, learner.reader, learner.catch_up)) as found:
            for count, throw in enumerate(itertools.islice(found, most), 1):
                note = ""
                if record:
                    mark = f"{fingerprint(watched)} {count}" if watched.recorded else None
                    note = _record(logbook, throw, mark)
                _show(throw, note, as_json)
        if not count:
            screen.say(f"No throw was seen in {watched.name}.", err=True)


def _record(logbook: Logbook, throw: Throw, mark: str | None) -> str:
    dice = [(*die.result, die.colour) for die in throw.dice if die.result]
    if not throw.sure or not dice:
        return "not recorded"
    taught = [die.taught for die in throw.dice if die.result]
    is_new = throws.record(logbook, dice, time.time(), mark, taught)
    return "recorded" if is_new else "recorded before"


def _show(throw: Throw, note: str, as_json: bool) -> None:
    if as_json:
        screen.say_json(throw.to_json() | ({"recorded": note == "recorded"} if note else {}))
        return
    faces = [f"{e.name or e.colour} {_die_words(e)}" + "?" * (not e.sure) for e in throw.dice]
    screen.say(f"{throw.t:7.2f} s  {', '.join(faces)}" + (f"  ({note})" if note else ""))
    reasons = dict.fromkeys(f"? {die.reason}" for die in throw.dice if die.reason)
    for line in filter(None, [throw.doubt, *reasons]):
        screen.say(f"           {line}")


def _die_words(die: Die) -> str:
    if not die.result:
        return "die of another kind"
    shape, face = die.result
    return f"tens die: {face:02}" if shape == "d100" else f"{shape}: {face}"
