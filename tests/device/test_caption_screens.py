"""What scrolls when the player pauses: whole names, the page's words, and what the buttons do."""

import re
from pathlib import Path

import pytest

from rolltray import games as views
from rolltray.games import tide_words
from rolltray_core import games
from rolltray_device.ui import captions, labels
from tests.device.player import art, entries, has, menu, scrolled, seat, send, take, text, verdict
from tests.standin.rig import bouncing

LINES = Path(captions.PATH).read_text("utf-8").split("\n\n", 1)[1].splitlines()
MEANINGS = dict(line.split("=", 1) for line in LINES if line and not line.startswith("#"))
LIGHTS = {"good": 8, "mixed": 6, "bad": 2}


def test_every_line_is_found_whole_and_can_be_shown():
    assert len(MEANINGS) == sum("=" in line for line in LINES)
    for key, sentence in MEANINGS.items():
        assert captions.look_up(key) == sentence
        plain = re.sub("{}|~", "", sentence)
        assert labels.letters(plain.encode()) == plain.upper()
    assert captions.look_up("no such key") == ""


@pytest.mark.parametrize("game", ["cubes", "contest", "tide"])
def test_outcomes_have_the_pages_words(game):
    verdicts = views.view(game).verdicts
    assert {name: MEANINGS[name.upper()] for name in games.get(game).TONES} == verdicts


def test_choices_have_the_pages_words():
    for choice, words in tide_words.CHOICES.items():
        line = MEANINGS["SAC|" if choice == "sacrifice" else choice.upper()]
        assert line.replace(" {}", "") == f"{choice.title()}: {words}"


def sides(*faces, **fields):
    listed = [{"name": name, "faces": list(two)} for name, two in zip("AB", faces, strict=True)]
    return {"type": "contest", "sides": listed, **fields}


@pytest.mark.parametrize(
    "roll",
    [
        {"type": "cubes", "faces": [4, 4]},
        {"type": "cubes", "faces": [4, 3]},
        sides((6, 6), (1, 1)),
        sides((6, 6), (4, 4)),
        sides((4, 4), (4, 4)),
        sides((3, 3), (1, 1), deadlock="risk"),
        {"type": "tide", "pool": "Mind", "faces": [1, 2]},
        {"type": "tide", "pool": "Mind", "faces": [3, 4]},
        {"type": "tide", "pool": "Mind", "faces": [3, 3, 4]},
    ],
)
def test_a_result_has_its_roller_and_the_pages_verdict_and_tone(tray, roll):
    event = send(tray, **roll).event
    result = views.view(event["type"]).tell(event, {}).results[0]
    assert verdict(tray) == LIGHTS[result.tone]
    said = scrolled(tray)
    assert said.startswith("A:" if "sides" in roll else "PLAYER")
    assert f" {result.verdict.upper()}." in said


NO_ROOM_UNTIL_SOME_IS_MADE = """
from rolltray_device.ui import captions

def no_room(path, mode):
    raise MemoryError

captions.open = no_room
journal.out_of_memory = lambda: delattr(captions, "open")
"""


def test_a_caption_that_finds_no_room_has_some_made_and_the_tray_does_not_restart(tray):
    send(tray, type="cubes", faces=[4, 4])
    tray.order(exec=NO_ROOM_UNTIL_SOME_IS_MADE)
    assert scrolled(tray).startswith("PLAYER: 4+4=8")
    assert tray.ask("journal.faults()") == ""


def test_a_result_shows_its_modifier_and_comes_back_after_its_words(tray):
    seat(tray, 4).load(4, 4).press("RIGHT OK LEFT ROLL")
    picture = art("""
        #.#..#.#.....#.....###..........
        #.#..#.#....##.......#....#....#
        ###..###.##..#.......#.....#..#.
        ..#....#.....#.......#......##..
        ..#....#....###......#......##..
        .....................#.....#..#.
        ###..###.............#....#....#
        ................................
    """)
    assert tray.picture == picture
    assert scrolled(tray) == "P2: 4+4-1=7 FAILURE. WRONG? HOLD BACK"
    assert tray.wait(10_000).picture == picture


def test_a_press_during_a_scroll_acts_on_the_picture_behind_it(tray):
    assert text(menu(tray, "LEVEL").press("BACK").wait(3000)) != "LEVEL"
    assert text(tray.press("OK")) == "RISKY +0"


def test_mode_names_each_game_as_the_page_does(tray):
    for game in ("tide", "roll", "cubes"):
        tray.order(edges=bouncing("MODE", 1, 40), run=100)
        name = text(tray)
        assert views.view(game).title.upper().startswith(name) and len(name) >= 4
        assert (text(tray.wait(500)), tray.ask("table.next['game']")) == (name, game)
        assert text(tray.wait(500)) != name


def test_a_press_on_the_games_name_goes_on_to_the_game(tray):
    tray.order(edges=bouncing("MODE", 1, 40), run=100)
    has(tray.press("ROLL").event, type="tide")


def test_cut_names_scroll_whole(tray):
    name = "Bárbara of the Northern Marches"
    tray.apply(type="party", characters=[{"name": name}, {"name": "Bo"}])
    assert text(tray.press("MODE")) == "BAR HAND"
    assert scrolled(tray).startswith("BARBARA OF THE NORTHERN MARCHES: TIDEPOOL, HANDS, 2D4.")
    assert text(menu(tray, "REST").press("RIGHT")) == "+ HEART"
    assert scrolled(tray) == "REFILL HEART: 3 OF 3 READY"


def test_a_name_is_not_taken_for_one_of_the_trays_words_or_blanks(tray):
    send(tray, type="party", characters=[{"name": "BOTH"}, {"name": "{}~x"}])
    assert scrolled(tray.press("RIGHT")).startswith("X: 2D6 VS 8. < >: PLAYER.")
    assert scrolled(tray.press("RIGHT")).startswith("BOTH: 2D6 VS 8.")


@pytest.mark.parametrize(
    "way",
    ["OK...", "MODE OK...", "MODE MODE OK...", "OK... RIGHT RIGHT RIGHT OK OK...", "BACK... RIGHT"],
)
def test_every_entry_of_the_menus_has_a_meaning(tray, way):
    tray.apply(type="edit", traits=[["a", 1]], grant=[1, True])
    tray.apply(type="cubes")
    tray.press(way)
    for word in entries(tray):
        assert word in MEANINGS or word.split()[0] + "|" in MEANINGS


def test_every_refusal_that_the_buttons_can_meet_has_a_reason():
    sources = [path.read_text("utf-8") for path in Path(captions.PATH).parents[2].rglob("*.py")]
    codes = {code for source in sources for code in re.findall(r'Refusal\(\s*"(.+?)"', source)}
    of_a_laptop = {"invalid", "faces", "restart"}
    assert {code for code in codes if "!" + code not in MEANINGS} <= of_a_laptop


@pytest.mark.parametrize("way", ["", "MODE", "MODE MODE", "OK RIGHT RIGHT OK"])
def test_the_leds_lead_from_any_roll_to_its_undoing_and_its_correction(tray, way):
    assert scrolled(tray.press(f"{way} ROLL")).endswith("WRONG? HOLD BACK")
    assert scrolled(tray.press("BACK...")) == "OK: UNDO. RIGHT: FIX IT INSTEAD. BACK: KEEP IT"
    assert text(tray.press("RIGHT")) == "FIX DICE"
    assert scrolled(tray.press("OK")) == "< >: TURN TO YOUR DIE'S FACE. OK: TAKE IT"
    tray.press("RIGHT")
    for _ in games.faces_of(tray.event):
        tray.press("OK")
    has(tray.event, type="correct", of=1)


def test_hints_can_be_turned_off(tray):
    take(menu(tray, "SETUP"), "HINTS").load(4, 4).press("MODE ROLL")
    assert scrolled(tray) == "PLAYER: 4+4=8 SUCCESS."
