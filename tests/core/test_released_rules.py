"""The released modules still resolve rolls as a table does."""

import pytest

from rolltray_core import amend, contest, cubes, games, tide
from rolltray_core.party import Turn
from tests.support.tables import command, correct

SIDES = [{"name": "Player", "use_aid": 1, "faces": [4, 4]}, {"name": "Ogre", "faces": [1, 2]}]


def facts(event):
    added = (*amend.ENVELOPE, "of", "game", "was")
    return {key: value for key, value in event.items() if key not in added}


@pytest.mark.parametrize(
    ("module", "asked", "other_faces"),
    [
        (cubes, command("cubes", faces=[3, 4], use_aid=1), [1, 1]),
        (contest, command("contest", sides=SIDES), [1, 1, 6, 6]),
        (tide, command("tide", pool="Mind", faces=[3, 3, 1], cost="Heart"), [4]),
    ],
)
def test_roll_and_redo(table, module, asked, other_faces):
    table.apply(command("edit", grant=[2, False]))
    first, second = (Turn(table.party.copy(), 2, "Player", None) for _ in range(2))
    rolled = module.roll(first, asked)
    event = table.apply(asked)
    assert (rolled, amend.faces_of(rolled)) == (facts(event), games.faces_of(event))
    assert first.party.changes_to(table.party) == []
    second.seq = 3
    redone = amend.REDO[asked["type"]](second, rolled, other_faces)
    assert redone == facts(table.apply(correct(2, *other_faces)))
    assert second.party.changes_to(table.party) == []


def test_a_plan_spends_its_aid_once(table):
    table.apply(command("edit", grant=[2, False]))
    turn = Turn(table.party, 2, "Player", None)
    event = cubes.settle(turn, cubes.plan(turn, table.active, {"use_aid": 1}), [3, 3])
    assert (event["total"], table.active.aid) == (8, [])
