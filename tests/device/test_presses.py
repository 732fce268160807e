"""How many presses the usual things take, at a table of four.

Every push of a button counts, ROLL and each OK included. A hold is one push, so it counts as one
press. The only hold here is MODE's, and no script holds LEFT or RIGHT to repeat it.
"""

from itertools import product
from statistics import mean

import pytest

from tests.device.player import d6s, has, menu, seat, send, text

POOLS = ("Hands", "Heart", "Mind")
GAMES = {"cubes": "", "tide": "MODE", "roll": "MODE MODE"}


class Counter:
    """Stands between the player and the tray."""

    def __init__(self, tray):
        self.tray, self.count = tray, 0

    def press(self, script):
        self.count += len(script.split())
        return self.tray.press(script)

    def turn_to(self, is_there):
        """The shorter way round. Looking for it is not counted, and ends where it began."""
        if is_there():
            return
        for steps, (way, back) in product((1, 2, 3), [("RIGHT", "LEFT"), ("LEFT", "RIGHT")]):
            self.tray.press(f"{way} " * steps)
            found = is_there()
            self.tray.press(f"{back} " * steps)
            if found:
                self.press(f"{way} " * steps)
                return
        raise AssertionError("it is not within three steps")


@pytest.fixture
def four(tray):
    return seat(tray, 4)


@pytest.mark.parametrize("game", GAMES)
def test_a_plain_roll_takes_one_press_and_any_other_players_three_at_most(four, game, figures):
    four.press(GAMES[game])
    for script, name in [
        ("ROLL", "P1"),
        ("ROLL", "P1"),
        ("RIGHT ROLL", "P2"),
        ("RIGHT RIGHT ROLL", "P4"),
        ("LEFT ROLL", "P3"),
    ]:
        seq = four.ask("table.seq")
        four.load(*([3] if game == "roll" else [3, 1])).press(script)
        has(four.event, type=game, character=name, seq=seq + 1)
        figures.setdefault("presses", []).append(len(script.split()))


def key_in(tray, faces):
    """From the ready screen of a tray whose settings are as it came."""
    assert text(tray) == "P1 42%"
    player = Counter(tray)
    player.press("MODE...")
    for at, face in enumerate(faces):
        player.turn_to(lambda at=at, face=face: d6s(tray.picture)[at] == face)
        player.press("OK")
    has(tray.event, type="cubes", faces=list(faces), source="typed")
    tray.press("BACK")
    return player.count


def test_two_real_d6_take_six_presses_on_average_and_five_in_the_better_order(four, figures):
    counts = {faces: key_in(four, faces) for faces in product(range(1, 7), repeat=2)}
    figures["presses"] = list(counts.values())
    figures["quicker"] = [min(counts[a, b], counts[b, a]) for a, b in counts]
    assert (mean(counts.values()), max(counts.values())) == (6, 9)
    assert mean(figures["quicker"]) < 5


def tidepool_with_a_cost(tray, to_player, pool, cost):
    """From P1's ready screen, with every die ready and nobody's last pool to help."""
    tray.order(exec="power.main['runner'].tray.stage.last_pools.clear()")
    send(tray, type="party", characters=[{"name": f"P{n + 1}"} for n in range(4)])
    tray.ask("table.set_next({'character': 'P1', 'game': 'tide'})")
    player = Counter(tray.press("BACK"))
    assert text(tray) == "P1 HANDS"
    player.press(f"{to_player} OK")
    player.turn_to(lambda: tray.ask("table.next['pool']") == pool)
    player.press("OK")
    player.turn_to(lambda: tray.ask("table.next.get('cost')") == cost)
    tray.load(*[3, 1, 2][: 2 if pool == "Hands" else 3])
    has(player.press("ROLL").event, character="P2" if to_player else "P1", pool=pool, cost=cost)
    return player.count


def test_a_tidepool_roll_with_a_cost_takes_six_presses_at_most(four, figures):
    counts = [tidepool_with_a_cost(four, "", *pair) for pair in product(POOLS, repeat=2)]
    figures["presses"] = counts
    assert max(counts) == 6


def test_the_next_players_takes_a_seventh_only_to_turn_to_a_pool_that_pays_for_itself(
    four, figures
):
    counts = {pair: tidepool_with_a_cost(four, "RIGHT", *pair) for pair in product(POOLS, repeat=2)}
    figures["presses"] = list(counts.values())
    assert {pair: count for pair, count in counts.items() if count > 6} == {
        ("Heart", "Heart"): 7,
        ("Mind", "Mind"): 7,
    }


def test_a_rematch_takes_one_press(four, figures):
    first = menu(four, "CONTEST").press("RIGHT OK RIGHT OK LEFT ROLL").event
    player = Counter(four)
    again = player.press("ROLL").event
    figures["presses"] = [player.count]
    has(again, type="contest", seq=first["seq"] + 1)
    assert [side["modifier"] for side in again["sides"]] == [1, -1, 0]


@pytest.mark.parametrize(
    ("way", "game", "dice"),
    [
        ("", "cubes", 2),
        ("MODE", "tide", 2),
        ("MODE MODE", "roll", 1),
        ("OK... RIGHT RIGHT OK", "contest", 4),
    ],
)
def test_holding_mode_asks_for_real_dice_in_every_game_and_on_its_result(four, way, game, dice):
    four.press(way)
    for seq in (2, 3):
        four.press("MODE... " + " ".join(["RIGHT OK", "LEFT OK", "RIGHT OK", "LEFT OK"][:dice]))
        has(four.event, type=game, seq=seq, source="typed")
