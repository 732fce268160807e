from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rolltray_core.dice import percent
from rolltray_core.games import contest, cubes, tide

TWO_D6 = 2 @ icepool.d6


def test_the_published_ways_to_succeed():
    found = [cubes.ways(modifier)[0] for modifier in range(-6, 8)]
    assert found == [0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36, 36]


@pytest.mark.parametrize("modifier", range(-12, 13))
def test_cubes_agree_with_icepool(modifier):
    assert Fraction(*cubes.ways(modifier)) == (TWO_D6 + modifier).probability(">=", 8)


def test_two_even_sides():
    ways = {"full": 315, "compromise": 85, "partial": 85, "failure": 315, "standstill": 55 + 441}
    assert contest.ways([0, 0], 0, "standstill") == (ways, 1296)


@pytest.mark.parametrize("deadlock", contest.DEADLOCKS)
@pytest.mark.parametrize("modifiers", [[0, 1], [-12, 12], [-3, -3, -4], [2, 0, 6], [1, 0, -2, 1]])
def test_contests_agree_with_icepool(modifiers, deadlock):
    rolled = icepool.map(
        lambda *totals: tuple(contest.outcomes(list(totals), deadlock)),
        *(TWO_D6 + modifier for modifier in modifiers),
    )
    for side in range(len(modifiers)):
        expected = dict(rolled.marginals[side].items())
        assert contest.ways(modifiers, side, deadlock) == (expected, 36 ** len(modifiers))


def test_one_of_eight_sides_wins_alone_when_seven_miss():
    ways, out_of = contest.ways([0] * 8, 3, "risk")
    assert (ways["full"], sum(ways.values()), out_of) == (15 * 21**7, 36**8, 36**8)


def test_the_published_tidepool_table():
    assert tide.ways(1) == ([[2, 0, 0], [2, 0, 0]], 4)
    assert tide.ways(2) == ([[2, 2, 0], [8, 0, 0], [2, 2, 0]], 16)
    assert tide.ways(3) == ([[0, 6, 2], [12, 12, 0], [12, 12, 0], [0, 6, 2]], 64)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_tidepool_agrees_with_icepool(count):
    expected = Counter()
    for faces, ways in icepool.d4.pool(count).expand().items():
        expected[sum(face > 2 for face in faces), max(Counter(faces).values()) - 1] += ways
    table, _ = tide.ways(count)
    assert {(s, e): n for s, row in enumerate(table) for e, n in enumerate(row) if n} == expected


def test_a_percentage_is_only_0_or_100_when_it_is_certain():
    cases = [(0, 36), (1, 1296), (15, 36), (1295, 1296), (36, 36)]
    assert [percent(*case) for case in cases] == [0, 1, 42, 99, 100]
