"""A toy game, to show what a game's rules need: one d8, on which an even face is heads."""

from rolltray_core.dice import Need, rolled_by_one
from rolltray_core.dice import with_faces as with_faces

DIE = 8
FIELDS = ()
TONES = {"heads": "good", "tails": "bad"}


def plan(turn, setup):
    character = turn.character(setup)
    return {"character": character.name, "who": character.who}


def dice(plan):
    return [Need(plan["character"], DIE, 1, 1)]


def resolve(turn, plan, faces):
    return dict(plan, faces=faces, outcome="tails" if faces[0] % 2 else "heads")


def thrown(event):
    return rolled_by_one(event, DIE)


def odds(plan):
    return {"game": "coin", "out_of": DIE, "outcomes": {"heads": DIE // 2, "tails": DIE // 2}}
