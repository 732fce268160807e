from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from rolltray import games
from rolltray.games import roll_chances
from rolltray.parse import system_files
from rolltray_core.games import roll
from rolltray_core.notation import throwing
from rolltray_core.notation.parser import parse
from tests.support import notations
from tests.support.tables import new_table


def planned(notation, system=None, **fields):
    fields |= {"system": system_files.named(system).system} if system else {}
    return new_table().prepared({"type": "roll", "notation": notation, **fields})


def enumerated(plan, rarest=0):
    """Resolve every run of faces. Gives the chances, and that of the runs rarer than `rarest`."""
    expression, totals, outcomes, unseen = parse(plan["notation"]), Counter(), Counter(), 0
    runs = [([], Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        if not (wanted := throwing.wanted(expression, faces)):
            event = roll.resolve(None, dict(plan), faces)
            totals[event["total"]] += chance
            outcomes[event["outcome"]] += chance
        elif chance < rarest:
            unseen += chance
        else:
            sides = wanted.term.sides
            runs += [([*faces, face], chance / sides) for face in range(1, sides + 1)]
    return totals, outcomes, unseen


def chances(row, key):
    return Counter({each: Fraction(ways, row["out_of"]) for each, ways in row[key].items()})


def is_small(notation):
    terms = parse(notation).terms()
    is_finite = not any(term.explode or term.reroll_again for term in terms)
    return is_finite and sum(term.count * (2 if term.reroll else 1) for term in terms) <= 5


def test_the_odds_of_seeded_expressions_are_those_of_plain_enumeration():
    made = [ours for ours, _ in notations.expressions(2, 600, sides=(2, 3, 4), most=3)]
    small = [each for each in made if is_small(each)]
    assert len(small) > 200
    for notation in small:
        plan = planned(notation, vs=5)
        row, (totals, outcomes, _) = roll_chances.odds(plan), enumerated(plan)
        assert (chances(row, "totals"), chances(row, "outcomes")) == (totals, outcomes), notation


@pytest.mark.parametrize(
    ("notation", "system", "vs"),
    [
        ("d20+5 adv", "d20", 15),
        ("2d6-1", "pbta", 0),
        *[(f"{count}d6", "blades", 0) for count in range(5)],
        ("2d6ro1+1d4", "blades", 0),
        ("4dF+2", "fate", 2),
        ("d%", "percentile", 55),
        ("4d6", "pool", 2),
        ("5d4dl1dh2", "d20", 5),
        ("4d6kh2>=4", "pool", 2),
    ],
)
def test_each_systems_odds_are_those_of_plain_enumeration(notation, system, vs):
    plan = planned(notation, system, vs=vs)
    row, (totals, outcomes, _) = roll_chances.odds(plan), enumerated(plan)
    assert (chances(row, "totals"), chances(row, "outcomes")) == (totals, outcomes)


@pytest.mark.parametrize(
    ("notation", "system"),
    [
        *[(each, None) for each in ("1d4!", "2d4!", "2d4rr1", "1d6ro1!+1d2", "2d4!cs>=3")],
        *[(each, None) for each in ("2d4!kh1", "2d4!kl1", "2d4!dl1", "2d4!dh1", "2d4rr2kh1")],
        ("2d6!", "blades"),
    ],
)
def test_dice_that_may_go_on_for_ever_agree_with_enumeration_as_far_as_it_goes(notation, system):
    plan = planned(notation, system, vs=4)
    row, (totals, outcomes, unseen) = roll_chances.odds(plan), enumerated(plan, Fraction(1, 10**6))
    assert unseen < 1e-3
    for ours, counted in ((chances(row, "totals"), totals), (chances(row, "outcomes"), outcomes)):
        assert sum(abs(ours[key] - counted[key]) for key in ours | counted) < unseen + 2e-6
    assert row.get("cut_off", False) == ("!" in notation)


@pytest.mark.parametrize("notation", ["100d1000", "100d100kh50", "50d6!kh25", "9d100*9d100"])
def test_odds_that_would_be_slow_say_so(notation):
    form = games.view("roll").form(new_table(), planned(notation, vs=5))
    assert (form["bars"], form["odds"], form["odds_note"]) == ([], [], roll_chances.TOO_SLOW)


@pytest.mark.parametrize(
    "notation",
    [
        *("4d6kh3", "8d6", "20d6", "40d6", "10d10", "2d100", "1d1000", "2d20kh1+1d4+5", "10d6kh3"),
        *("8d10!cs>=8", "20d6!cs>=5", "4d6!", "3d6!kh2", "4d6rr1kh3", "100d6>=5", "8d6ro<=2+2d8"),
    ],
)
def test_rolls_that_games_call_for_have_a_picture_that_leaves_nothing_out(notation):
    bars = games.view("roll").form(new_table(), planned(notation))["bars"]
    assert 1 < len(bars) <= 40
    assert sum(bar["share"] for bar in bars) == pytest.approx(1)
    assert all(a["high"] < b["low"] for a, b in pairwise(bars))
