"""Seeded films of play: throws mixed with everything that is not one, and how a tracker scores."""

import cmath
import math
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from rolltray.vision.reading import Die, Reading
from rolltray.vision.throw import apart
from rolltray.vision.tracking.tracker import Tracker
from tools.film import acts
from tools.film.sprites import Model
from tools.film.stage import Hand, Stage, Token, surface
from training.render import glyphs, tables

DARK_INK = (0.08, 0.08, 0.08)
WHITE_D6 = Model("d6", "pips", "white", (0.88, 0.92, 0.94), DARK_INK, 1)
RED_D6 = Model("d6", "pips", "red", (0.12, 0.1, 0.75), seed=2)
BLACK_D6 = Model("d6", "numeral", "black", (0.12, 0.11, 0.11), seed=3)
BLUE_D4 = Model("d4", "top-read", "blue", (0.75, 0.35, 0.12), seed=4)
YELLOW_D4 = Model("d4", "bottom-read", "yellow", (0.15, 0.8, 0.92), DARK_INK, 5)
SKINS = ((0.62, 0.72, 0.9), (0.45, 0.58, 0.8), (0.3, 0.42, 0.62), (0.17, 0.24, 0.38))
FELTS = ((0.22, 0.42, 0.12), (0.4, 0.2, 0.1), (0.14, 0.12, 0.4), (0.16, 0.16, 0.16))


def felt_stage(seed=0, fps=30, size=(640, 360), die_px=56, **more):
    rng = np.random.default_rng(seed)
    return Stage(rng, surface(tables.felt(rng).texture, *size), die_px, fps, **more)


def any_stage(seed, fps):
    """Half are felt. The rest are wood, print, patterns, photographs of nothing and trays."""
    rng = np.random.default_rng(seed)
    table = tables.felt(rng, FELTS[rng.integers(4)])
    if rng.random() < 0.5:
        table = tables.any_table(rng, 200, glyphs.engraved(rng))
    hand = Hand(SKINS[rng.integers(4)], rng.choice([0.1, 0.5, 1.0]), height=rng.uniform(0.5, 2))
    noise, tremor = rng.uniform(1, 6), rng.choice([0, 0, 0.05])
    return Stage(rng, surface(table.texture, 640, 360), 54, fps, noise, 0.1, tremor, hand=hand)


def dice(stage, *models):
    tokens = [Token(model) for model in models]
    stage.tokens += tokens
    return tokens


def evening(stage, throws, log):
    """`log` is given the time and the name of each thing that happens."""
    rng = stage.rng
    d6, d4 = (WHITE_D6, RED_D6, BLACK_D6)[rng.integers(3)], (BLUE_D4, YELLOW_D4)[rng.integers(2)]
    d6s, d4s = dice(stage, d6, d6), dice(stage, d4, d4, d4)
    spares = dice(stage, *[RED_D6, d6, d4][: rng.integers(4)])
    for token in spares:
        acts.lay(stage, token, acts.free_places(stage, 1)[0])
    yield from acts.wait(stage, 0.5)
    again = None
    for _ in range(throws):
        if stage.hand.at is None:
            stage.hand.heading = cmath.rect(
                1, rng.choice([0, -0.25, 0.5]) * math.tau + rng.normal(0, 0.2)
            )
        tokens, values, places = again or (
            d6s if rng.random() < 0.5 else d4s[: rng.integers(1, 4)],
            None,
            None,
        )
        style = "fist" if stage.hand.at is not None else rng.choice(["palm", "fist", "outside"])
        knock = spares[0] if spares and rng.random() < 0.15 else None
        log.append(
            (stage.t, f"throw from {style}{' again' * bool(again)}{' knocking' * bool(knock)}")
        )
        yield from acts.throw(stage, tokens, style, values, places, knock)
        yield from acts.wait(stage, rng.choice([0.2, 0.4, 0.8]))
        again = (tokens, [each.value for each in tokens], [each.at for each in tokens])
        for _ in range(rng.choice([0, 1, 1, 2])):
            yield from _mischief(stage, d4s if tokens is d6s else d6s, log)
            again = again and (*again[:2], None)
        again = again if rng.random() < 0.15 else None
        at_once = not again and rng.random() < 0.2
        log.append((stage.t, "collect"))
        yield from acts.collect(stage, tokens, rng.choice(["pick", "sweep"]), not at_once)
        if not at_once:
            yield from acts.wait(stage, rng.uniform(0.1, 0.5))
    yield from acts.wait(stage, 0.5)


def _mischief(stage, idle, log):
    lying = stage.on_table()
    token = lying[stage.rng.integers(len(lying))]
    name, act = [
        ("held dice", acts.hold(stage, idle)),
        ("hand passing", acts.pass_over(stage)),
        ("shadow passing", acts.pass_over(stage, shadow_only=True)),
        ("nudge", acts.nudge(stage, token)),
        ("flick", acts.nudge(stage, token, flick=True)),
        ("table bump", acts.bump_table(stage)),
        ("camera bump", acts.bump_camera(stage)),
        ("light", acts.change_light(stage)),
        ("focus", acts.hunt_focus(stage)),
    ][stage.rng.integers(9)]
    yield from acts.wait(stage, 0.2)
    log.append((stage.t, name))
    yield from act
    yield from acts.wait(stage, 0.5)


class Oracle:
    """Reads the stage itself, so that the tracker is tested apart from any model.

    Like a real reader it sees dice on a palm and in mid-roll, but not the hidden or blurred.
    """

    def __init__(self, stage):
        self.stage, self.rng, self.searches = stage, np.random.default_rng(0), 0

    def __call__(self, image, where):
        self.searches += callable(where)
        stage, found = self.stage, []
        for token in stage.tokens:
            if token.where == "away" or abs(token.speed) > 14 * stage.die_px or stage.blur > 0.09:
                continue
            x0, y0, x1, y1 = box = tuple(
                int(each + self.rng.integers(-1, 2)) for each in stage.box(token)
            )
            hidden = stage.hidden(token) if token.where == "table" else 0
            if hidden > 0.5 or min(x0, y0, stage.width - x1, stage.height - y1) < -stage.die_px / 3:
                continue
            clear = token.tip < stage.tip_step / 2 and hidden < 0.2 and stage.blur < 0.04
            value = token.value if clear else int(self.rng.integers(token.model.faces)) + 1
            reason = None if clear else "not lying flat: throw it again"
            found.append(
                Die(
                    token.model.kind,
                    value,
                    clear,
                    0.99 if clear else 0.4,
                    box,
                    token.model.colour,
                    reason,
                )
            )
        if callable(where):
            found = [die for die in found if where(die.box)]
        else:
            found = [d for d in found if any(apart(d, replace(d, box=box)) < 0.4 for box in where)]
        return Reading(tuple(sorted(found, key=lambda die: die.box[0] + die.box[2])), 0.0)


def track(stage, act, read=None):
    """The throws that a tracker reports over an act."""
    tracker = Tracker(read or Oracle(stage))
    found = [tracker.feed(stage.shoot(), stage.t) for _ in act]
    return [throw for throw in found if throw]


def faces(throw):
    return sorted((die.kind, die.value or 0) for die in throw.dice)


@dataclass
class Score:
    counts: Counter = field(default_factory=Counter)
    delays: list = field(default_factory=list)
    faults: list = field(default_factory=list)

    def add(self, seed, fps, throws, read=None):
        """A throw is found if one report has all its dice and no others."""
        stage, log = any_stage(seed, fps), []
        reports = track(stage, evening(stage, throws, log), read)
        self.counts["other things"] += sum(not name.startswith("throw") for _, name in log)

        def fault(kind, t, detail):
            self.counts[kind] += 1
            name = [name for at, name in log if at <= t][-2:]
            self.faults.append(
                f"seed {seed} at {fps} fps, {t:.2f} s, {kind} after {name}: {detail}"
            )

        for truth in stage.throws:
            self.counts["throws"] += 1
            near = [each for each in reports if -0.5 < each.t - truth.t < 1.3]
            reports = [each for each in reports if each not in near]
            if len(near) > 1:
                whole = sum(len(each.dice) for each in near) <= len(truth.faces)
                self.counts["twice and sure"] += not whole and sum(e.sure for e in near) > 1
                fault(
                    "split" if whole else "twice",
                    truth.t,
                    f"{truth.faces}, {[faces(e) for e in near]}",
                )
            elif not near or len(near[0].dice) != len(truth.faces):
                fault("missed", truth.t, f"{truth.faces}, {[faces(e) for e in near]}")
            elif near[0].sure and faces(near[0]) != truth.faces:
                fault("sure and wrong", truth.t, f"{truth.faces}, {faces(near[0])}")
            else:
                self.counts["found"] += 1
                self.counts["asked"] += not near[0].sure
                self.counts["doubted"] += bool(near[0].doubt)
                self.delays.append(near[0].t - truth.t)
        for each in reports:
            self.counts["false and sure"] += each.sure
            fault("false", each.t, f"{faces(each)}, {'sure' if each.sure else each.doubt}")
