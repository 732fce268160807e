from itertools import product

import pytest

from rolltray_core import wire
from tests.device.player import (
    art,
    d4s,
    find,
    has,
    menu,
    pool,
    ready,
    scrolled,
    seat,
    send,
    take,
    text,
)
from tests.standin.rig import bouncing

MIND = "MODE RIGHT RIGHT "
PAY_HEART = "OK LEFT "


def test_mode_reaches_a_tidepool_roll_and_comes_back(tray):
    assert (text(tray.press("MODE")), pool(tray)) == ("D4 HANDS", "AA")
    has(tray.load(3, 1).press("ROLL").event, type="tide", pool="Hands", faces=[3, 1])
    assert text(tray.press("MODE MODE")) == "2D6 42%"


def test_the_pool_shows_which_dice_will_be_rolled(tray):
    assert tray.press(MIND).picture == art("""
        ##..#.#.........#...#.#.#..#.##.
        #.#.#.#.........##.##.#.##.#.#.#
        #.#.###.........#.#.#.#.#.##.#.#
        #.#...#.........#...#.#.#..#.#.#
        ##....#.........#...#.#.#..#.##.
        ................................
        ..................#...#...#.....
        .................###.###.###.###
    """)
    assert (text(tray.press("OK OK")), pool(tray)) == ("3D4 88%", "AAA_")
    assert (text(tray.press("LEFT")), pool(tray)) == ("2D4 75%", "AA__")
    assert (text(tray.press("LEFT")), pool(tray)) == ("1D4 50%", "A___")
    assert len(tray.press("ROLL").event["faces"]) == 1


PICTURES = {
    ((1, 1, 2), "failure"): """
        .#....#....#..................#.
        ###..###..###....#....#......##.
        ..................#..#....##..#.
        .#....#...###......##.........#.
        ##...##.....#......##........###
        .#....#...###.....#..#..........
        .#....#...#......#....#.......#.
        ###..###..###................###
    """,
    ((4, 1, 2), "success"): """
        .#....#....#....................
        ###..###..###.........#.........
        .....................##.........
        #.#...#...###....#..##..........
        #.#..##.....#....####...........
        ###...#...###.....##............
        ..#...#...#.....................
        ..#..###..###...................
    """,
    ((3, 3, 1), "effortless"): """
        .#....#....#..................#.
        ###..###..###.......#...#....##.
        ...................##..##.##..#.
        ###..###...#...#..##..##......#.
        ..#....#..##...####.####.....###
        .##...##...#....##...##.........
        ..#....#...#..................#.
        ###..###..###................###
    """,
    ((4, 4, 4), "exceptional"): """
        .#....#....#.......#.........###
        ###..###..###......#...........#
        ................#######...##.###
        #.#..#.#..#.#....#####.......#..
        #.#..#.#..#.#.....###........###
        ###..###..###....##.##..........
        ..#....#....#....#...#........#.
        ..#....#....#................###
    """,
}


def part(picture, left, right):
    return [row[left:right] for row in picture.split("\n")]


def test_all_84_rolls_show_their_faces_verdict_and_exhausted_dice(tray):
    examples = [art(picture) for picture in PICTURES.values()]
    corners = [None, part(examples[0], 26, 32), part(examples[3], 26, 32)]
    tray.press(MIND)
    for count in (3, 2, 1):
        for faces in map(list, product(range(1, 5), repeat=count)):
            tray.load(*faces).press("OK OK " + "LEFT " * (3 - count) + "ROLL")
            hits, lost = sum(face > 2 for face in faces), count - len(set(faces))
            has(tray.event, faces=faces, successes=hits, exhausted=lost)
            assert d4s(tray.picture) == faces
            assert part(tray.picture, 14, 26) == part(examples[hits], 14, 26)
            corner = part(tray.picture, 26, 32)
            assert corner == corners[lost] if lost else corner not in corners
            tray.apply(type="undo", of=tray.event["seq"])
            tray.ask("table.set_next({'count': None})")  # which the undo gave back
            tray.press("BACK")


@pytest.mark.parametrize(("faces", "outcome"), PICTURES)
def test_each_outcome(tray, faces, outcome):
    tray.load(*faces).press(MIND + "ROLL")
    assert (tray.event["outcome"], tray.picture) == (outcome, art(PICTURES[faces, outcome]))


def test_the_faces_and_verdict_stay_while_the_corner_asks_for_a_choice(tray):
    first = tray.load(3, 3, 1).press(MIND + "ROLL").picture
    later = tray.wait(1000).picture
    assert part(later, 0, 26) == part(first, 0, 26)
    assert part(later, 29, 32)[1:6] == ["##.", "..#", ".#.", "...", ".#."]


@pytest.mark.parametrize(
    ("faces", "word", "cost_left", "pool_left", "shown", "choice", "after"),
    [
        ((3, 3, 1), "WAIVE", "AAA", "AAA.", "WAIVE ✓", "waive", "233"),
        ((3, 3, 1), "RESTORE", "AA.", "AAAA", "+1 DIE ✓", "restore", "224"),
        ((3, 3, 3), "BONUS", "AAA", "AA..", "BONUS ✓", "bonus", "232"),
        ((3, 3, 3), "BOTH", "AAA", "AAA.", "BOTH ✓", "both", "233"),
        ((1, 1, 2), "ACCEPT", "AA.", "AAA.", "ACCEPT ✗", "accept", "223"),
    ],
)
def test_each_choice_shows_what_it_would_do_and_does_it(
    tray, faces, word, cost_left, pool_left, shown, choice, after
):
    tray.press(MIND + PAY_HEART).load(*faces).press("ROLL OK")
    find(tray, word)
    assert (pool(tray, 0), pool(tray)) == (cost_left, pool_left)
    assert (text(tray.press("OK")), ready(tray)) == (shown, after)
    has(tray.event, type="choose", choice=choice, of=1)


def test_a_cost_is_marked_on_the_roll_and_counts_among_the_dice_lost(tray):
    tray.press(MIND + PAY_HEART)
    assert text(tray) == "PAY HEART"
    assert text(tray.press("BACK")) == "D4 MIND"
    assert part(tray.picture, 0, 12)[6:] == ["###########."] * 2
    assert scrolled(tray).startswith("PLAYER: TIDEPOOL, MIND, 3D4, PAYING A HEART DIE.")
    has(tray.load(4, 1, 2).press("ROLL").event, cost="Heart", paid=1)
    assert part(tray.picture, 26, 32) == part(art(PICTURES[(1, 1, 2), "failure"]), 26, 32)


def test_backing_out_of_terms_spends_nothing(tray):
    tray.press(MIND + PAY_HEART + "BACK BACK")
    assert "cost" not in tray.ask("table.next")
    assert (tray.ask("table.seq"), text(tray)) == (0, "D4 MIND")


def test_restore_is_preselected_when_there_are_no_terms(tray):
    assert text(tray.load(3, 3, 1).press(MIND + "ROLL OK")) == "RESTORE"


def test_two_successes_on_a_full_pool_ask_nothing(tray):
    has(tray.load(3, 4).press("MODE ROLL").event, choice="waive", choices=[])
    assert text(tray.press("BACK")) == "D4 HANDS"


def test_a_failure_with_nothing_to_sacrifice_asks_nothing_and_an_empty_pool_cannot_roll(tray):
    tray.apply(type="party", characters=[{"name": "A", "pools": [["Mind", 1]]}])
    tray.apply(type="tide", pool="Mind", faces=[3], cost="Mind")
    assert text(tray.press("MODE ROLL")) == "EMPTY"
    assert tray.ask("table.seq") == 2


def test_a_sacrifice_takes_a_second_button(tray):
    tray.load(1, 1, 2).press(MIND + "ROLL OK")
    assert pool(find(tray, "SAC HEART")) == "..."
    assert text(tray.press("OK")) == "SURE? ✗"
    tray.press("OK OK OK OK")
    assert ready(tray) == "233"
    assert text(tray.press("RIGHT OK")) == "SAC -3 ✓"
    has(tray.event, choice="sacrifice", sacrificed=["Heart", 3], outcome="success")


def test_others_play_on_while_a_choice_is_open_and_it_survives_a_restart(power_up):
    tray = seat(power_up(), 2).load(1, 2, 3, 1).press("MODE OK ROLL OK BACK")
    assert text(tray) == "P1 ?"
    has(tray.press("RIGHT OK ROLL").event, character="P2")
    tray = power_up()
    assert text(tray.press("ROLL")) == "CHOOSE!"
    assert text(tray.press("MODE OK")) == "ACCEPT"


def test_mode_leaves_an_open_choice_for_later(tray):
    assert text(tray.load(1, 2).press("MODE ROLL OK MODE MODE")) == "2D6 42%"
    has(menu(tray, "CHOOSE", "ACCEPT").event, choice="accept")


def test_a_character_shows_every_pool_at_a_glance(tray):
    seat(tray, 4).apply(type="tide", pool="Mind", faces=[3, 3, 3])
    tray.apply(type="choose", of=2, choice="bonus")
    assert tray.press("MODE OK LEFT").picture == art("""
        ................#...#.#.#..#.##.
        .........#......##.##.#.##.#.#.#
        ................#.#.#.#.#.##.#.#
        ....###..#......#...#.#.#..#.#.#
        ................#...#.#.#..#.##.
        ###.###.###.....................
        ..................#...#.........
        ###.###.###......###.###..#...#.
    """)


def test_roll_spends_only_the_pool_on_the_display_or_the_one_just_rolled(tray):
    assert text(seat(tray, 2).press("MODE RIGHT")) == "P2 HANDS"
    assert "pool" not in tray.ask("table.next")  # a camera may still tell it by its colour
    has(tray.load(3, 1, 2, 3, 1, 2).press("OK RIGHT ROLL ROLL").event, seq=3, pool="Heart")
    send(tray, type="tide", character="P1", pool="Mind", faces=[3])
    assert (text(tray.press("ROLL")), tray.ask("table.seq")) == ("P2 HEART", 4)


@pytest.mark.parametrize("at", ["", "OK", "OK BACK", "MODE MODE"])
def test_roll_at_an_open_choice_says_why_it_does_nothing_and_ok_leads_to_the_choice(tray, at):
    tray.load(3, 3, 1).press(f"{MIND} ROLL {at}")
    assert text(tray.press("ROLL")) == "CHOOSE!"
    assert scrolled(tray) == "NO ROLL UNTIL THE TIDEPOOL CHOICE IS MADE. OK: CHOOSE"
    assert (text(tray.press("ROLL OK")), tray.ask("table.seq")) == ("RESTORE", 1)


def test_a_rest_offers_the_most_worn_pool_and_keeps_to_the_days_limit(tray):
    menu(tray, "SETUP", "RESTS", "1 A DAY").press("MODE")
    tray.load(3, 3, 3).press(MIND + "ROLL OK OK")
    menu(tray, "REST")
    assert (text(tray), pool(tray)) == ("+ MIND", "AA..")
    assert (text(tray.press("OK")), pool(tray)) == ("RESTED", "AAAA")
    has(tray.event, type="rest", pool="Mind", restored=2)
    assert text(menu(tray, "REST", "+")) == "NO REST"
    menu(tray, "SLEEP", "SLEEP? ✓")
    assert text(menu(tray, "REST", "+")) == "RESTED"


@pytest.mark.parametrize(("who", "after"), [("ALL", ["234", "234"]), ("ONLY P1", ["234", "034"])])
def test_sleep_takes_a_second_button(tray, who, after):
    seat(tray, 2)
    for name in ("P1", "P2"):
        tray.apply(type="edit", character=name, pools=[{"pool": "Hands", "ready": 0}])
    menu(tray.press("MODE"), "SLEEP").press("OK " * 9 + "MODE")
    assert ready(tray, "P1") == "034"
    assert text(menu(tray, "SLEEP", who, "SLEEP? ✓")) == "SLEEP"
    assert [ready(tray, "P1"), ready(tray, "P2")] == after


def test_the_odds_of_every_result(tray):
    menu(tray.press(MIND), "ODDS 88%")
    shown = [text(tray)] + [text(tray.press("RIGHT")) for _ in range(5)]
    assert shown == ["✗ 13%", "1✓ 38%", "2✓ 38%", "3✓ 13%", "-1▲ 56%", "-2▲ 6%"]


def test_real_d4s_are_keyed_in(tray):
    take(tray.press(MIND + "OK OK LEFT OK"), "KEY IN").press("LEFT OK RIGHT RIGHT OK")
    has(tray.event, pool="Mind", faces=[4, 2], source="typed")
    assert d4s(tray.picture) == [4, 2]


def test_a_roll_that_the_laptop_set_up_during_a_tumble_takes_the_next_press(tray):
    session = {"table": tray.ask("table.id"), "boot": 1}
    tray.order(edges=bouncing("ROLL", 1, 30), run=100)
    for number, request in enumerate(
        [
            {"op": "command", "command": {"type": "cubes", "id": "theirs"}},
            {"op": "setup", "id": "next", "setup": {"game": "tide", "pool": "Hands"}},
        ]
    ):
        tray.send(wire.encode(request | session | {"n": number}))
        tray.wait(20)
    has(tray.press("ROLL").wait(1000).event, seq=3, pool="Hands")
