"""A game is a rules module, a view module and one line that registers them."""

import csv
import io
import re

import pytest
from scipy import stats

from rolltray import games
from rolltray.app import drafts
from rolltray.app.keepers import LaptopKeeper
from rolltray.app.seat import Seat
from rolltray.capture.roller import Request, ThrowRoller
from rolltray.logbook.book import Logbook
from rolltray.tray.virtual import VirtualTray
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw
from rolltray_core import games as rules
from rolltray_core.refusal import Refusal
from tests.support.command_line import one, plain, refused, rows
from tests.support.interpreter import ROOT
from tests.support.waiting import until


@pytest.fixture
def coin():
    games.register("coin", "tests.toy.coin_rules", "tests.toy.coin_view")
    yield
    games.unregister("coin")


def test_it_is_rolled_typed_corrected_and_undone_by_command(coin):
    assert 1 <= one("coin")["faces"][0] <= 8
    assert "HEADS" in plain("coin --dice 8 --intent escape")
    assert "from 1 to 8, not 9" in refused("coin --dice 9")
    assert one("correct 2 7")["outcome"] == "tails"
    assert "The correction #3 is undone" in plain("undo")
    assert "Player rolls a coin: 8 -> Heads (escape)." in plain("log")


def test_it_is_played_on_the_trays_buttons_and_logged(coin):
    with VirtualTray() as tray:
        for button in ("MODE", "MODE", "MODE", "ROLL"):
            tray.press(button)
        until(lambda: one("status --port", tray.url)["seq"])
    (row,) = rows("log")
    assert (row["keeper"], row["type"]) == ("tray", "coin")
    assert row["outcome"] == ("tails" if row["faces"][0] % 2 else "heads")


def test_it_is_exported_and_its_dice_are_tested(coin):
    faces = [*range(1, 9)] * 5 + [8] * 6
    for face in faces:
        plain("coin --dice", face)
    first = next(csv.DictReader(io.StringIO(plain("export")[1:])))
    assert (first["type"], first["character"], first["die1"]) == ("coin", "Player", "1")
    assert "Rolls: Player 46." in plain("export --format markdown")
    report = one("fairness")
    (dice,), (luck,) = report["dice"], report["luck"]
    assert (dice["title"], dice["counts"]) == ("d8s typed in", [5] * 7 + [11])
    assert dice["p"] == pytest.approx(stats.chisquare(dice["counts"]).pvalue)
    assert (luck["successes"], luck["expected"]) == (26, 23)


def test_it_has_odds_and_takes_its_own_dice_from_the_camera(coin):
    with Logbook() as logbook:
        seat = Seat(logbook, logbook.campaign(), LaptopKeeper(logbook, logbook.campaign()))
        drafts.set_up(seat, {"game": "coin"}, {}, False)
        assert "Heads                50% (4/8)" in plain("odds")
        throw = Throw(0.0, (Die("d8", 6, True, 1.0, (0, 0, 9, 9), "red"),))
        entry = ThrowRoller(logbook).take(throw, 0.0, seat.keeper, Request())
    assert (entry.event["type"], entry.event["outcome"]) == ("coin", "heads")


def test_its_events_outlive_it_and_are_never_taken_for_another_games():
    games.register("coin", "tests.toy.coin_rules", "tests.toy.coin_view")
    plain("coin --dice 3")
    games.unregister("coin")
    assert "An event of type coin, which needs a newer Rolltray" in plain("log")
    assert one("fairness")["dice"] == []
    with pytest.raises(Refusal, match="one of: cubes, contest, tide"):
        games.view("coin")
    assert "No such command" in refused("coin")


def test_the_manuals_example_is_this_game():
    page = (ROOT / "docs/develop/add-a-game.md").read_text(encoding="utf-8")
    for name in ("coin_rules.py", "coin_view.py"):
        code = (ROOT / "tests/toy" / name).read_text(encoding="utf-8").partition('"""\n\n')[2]
        assert f'```python title="{name}"\n{code}```' in page


def test_few_files_outside_the_games_own_and_the_command_line_name_a_game():
    """The released modules that are named after a game count as that game's own."""
    name = "|".join(name for name in rules.NAMES if name != "roll")
    any_use = rf"""["'`]({name})["'`]|import .*\b({name})\b|[./]({name})\b(?! )"""
    # "roll" is a plain word too, so it counts only as a game's or a type's value, or as a module.
    as_a_game = r"""(game|type|kind)\W*[=:] ["'`]roll["'`]|games(\.| import .*\b|/)roll\b"""
    naming = re.compile(f"{any_use}|{as_a_game}")
    sources = [
        path
        for folder in ("firmware", "host/rolltray")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js")
        and not {"games", "cli"} & set(path.relative_to(ROOT).parts)
    ]
    found = {
        path.relative_to(ROOT).as_posix()
        for path in sources
        if path.stem not in rules.NAMES and naming.search(path.read_text(encoding="utf-8"))
    }
    assert len(sources) > 100
    assert len(found) <= 3, found


def test_at_most_three_public_modules_lie_loose():
    assert len(list((ROOT / "host/rolltray").glob("[a-z]*.py"))) <= 3
