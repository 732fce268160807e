import json

import pytest

from rolltray_core import wire
from rolltray_core.dice import percent
from rolltray_core.games import contest, cubes
from tests.device.player import (
    TALL,
    art,
    d6s,
    find,
    has,
    menu,
    modifier,
    read,
    scrolled,
    seat,
    take,
    text,
)

TICK = ["......", ".....#", "....##", "#..##.", "####..", ".##...", "......"]
CROSS = ["......", "#....#", ".#..#.", "..##..", "..##..", ".#..#.", "#....#"]


def verdict(tray):
    mark = [row[26:] for row in tray.picture.split("\n")[:7]]
    return "success" if mark == TICK else "failure" if mark == CROSS else None


def test_the_tray_wakes_ready_and_one_press_rolls(tray):
    assert text(tray) == "2D6 42%"
    tray.load(3, 5).press("ROLL")
    assert tray.picture == art("""
        ....#...#...#.....###...........
        ..................#.#..........#
        ..#.......#.......#.#.........##
        ..................###.....#..##.
        #.......#...#.....#.#.....####..
        ..................#.#......##...
        #####...#####.....###...........
        ................................
    """)
    has(tray.event, seq=1, type="cubes", faces=[3, 5], outcome="success", source="rolled")
    assert json.loads(tray.serial)["event"] == tray.event


def test_all_36_rolls_show_their_faces_total_and_verdict(tray):
    for faces in ([a, b] for a in range(1, 7) for b in range(1, 7)):
        tray.load(*faces).press("ROLL")
        outcome = "success" if sum(faces) >= 8 else "failure"
        has(tray.event, faces=faces, outcome=outcome)
        assert d6s(tray.picture) == faces
        assert read(tray.picture, 14, 26, letters=TALL) == str(sum(faces))
        assert verdict(tray) == outcome


def test_a_modifier_is_plain_to_see_and_lasts_for_one_roll(tray):
    tray.press("LEFT")
    assert tray.picture == art("""
        ###.##..###...................#.
        ..#.#.#.#....................##.
        ###.#.#.###...................#.
        #...#.#.#.#...............##..#.
        ###.##..###...................#.
        ..............................#.
        .............................###
        ................................
    """)
    tray.load(6, 2, 6, 2).press("ROLL")
    has(tray.event, modifier=-1, total=7, outcome="failure")
    tray.press("ROLL")
    has(tray.event, modifier=0, total=8, outcome="success")


@pytest.mark.parametrize(
    ("button", "shown", "faces", "total"),
    [("LEFT", "-12", (1, 1), -10), ("RIGHT", "+12", (6, 6), 24)],
)
def test_the_modifier_stops_at_twelve_and_its_total_fits(tray, button, shown, faces, total):
    tray.press(f"{button} " * 14)
    assert modifier(tray) == shown
    tray.load(*faces).press("ROLL")
    assert text(tray).startswith(shown)
    assert read(tray.picture, 11, 26, letters=TALL).split()[-1] == str(total)
    assert verdict(tray) == tray.event["outcome"]


def test_double_six_at_minus_five_fails(tray):
    tray.load(6, 6).press("LEFT " * 5 + "ROLL")
    assert (tray.event["outcome"], verdict(tray)) == ("failure", "failure")


def test_a_result_stands_until_a_press_which_sets_up_the_next_roll(tray):
    result = tray.press("ROLL").picture
    assert tray.wait(60_000).picture == result
    assert modifier(tray.press("RIGHT")) == "+1"
    assert text(tray.press("BACK")) == "2D6 42%"


def test_the_odds_are_one_press_away_and_roll_works_from_there(tray):
    assert text(tray.press("RIGHT RIGHT OK")) == "ODDS 72%"
    assert text(tray.press("OK")) == "26 OF 36"
    has(tray.press("ROLL").event, modifier=2)


@pytest.mark.parametrize(
    ("shown", "name", "value"),
    [
        ("SIMPLE +4", "very simple", 4),
        ("EASY +2", "easy", 2),
        ("RISKY +0", "risky", 0),
        ("HARD -2", "hard", -2),
        ("EXTRM -4", "extremely difficult", -4),
    ],
)
def test_a_difficulty_is_picked_by_name_and_adds_to_the_modifier(tray, shown, name, value):
    menu(tray, "LEVEL", shown).press("RIGHT")
    assert modifier(tray) == f"{value + 1:+}"
    has(tray.press("ROLL").event, difficulty=name, modifier=value + 1)


def test_back_leaves_a_difficulty_unpicked(tray):
    find(menu(tray, "LEVEL"), "HARD").press("BACK BACK")
    assert text(tray) == "2D6 42%"


def test_allies_add_up(tray):
    menu(menu(tray, "ALLY", "ALLY +1"), "ALLY", "ALLY +3")
    assert modifier(tray) == "+4"
    has(tray.press("ROLL").event, aid=[1, 3], modifier=4)


def test_basic_resolution_refuses_a_modifier_and_an_ally_adds_nothing(tray):
    menu(tray, "SETUP", "BASIC").press("MODE RIGHT")
    assert text(tray) == "BASIC"
    assert scrolled(tray) == "BASIC RESOLUTION TAKES NO MODIFIER. SEE SETUP"
    assert text(tray) == "2D6 42%"
    menu(tray, "ALLY", "ALLY +2")
    assert modifier(tray) == "+0"
    has(tray.press("ROLL").event, aid=[2], basic=True, modifier=0)


@pytest.mark.parametrize(("kind", "kept"), [("AID +2", []), ("TOOL +2", [[2, True]])])
def test_banked_aid_is_offered_and_used_only_when_the_player_says_so(tray, kind, kept):
    menu(seat(tray, 2), "BANK", "FOR P2", kind)
    assert read(tray.picture, 0, 20) == "BANK"
    tray.load(6, 6).press("ROLL")
    has(tray.event["bank"], strength=2, lasting=bool(kept))
    assert text(tray.press("RIGHT")) == "P2 AID?"
    has(tray.press("ROLL").event, character="P2", modifier=0)
    assert text(tray.press("OK OK")) == "USE AID"
    assert text(tray.press("OK")) == kind
    has(tray.press("ROLL").event, modifier=2, use_aid=1)
    assert tray.ask("table.active.aid") == kept


def test_a_failed_roll_banks_nothing(tray):
    menu(tray, "BANK", "FOR", "AID +1").load(1, 2).press("ROLL BACK")
    assert text(tray) == "2D6 42%"
    assert tray.ask("table.active.aid") == []


def test_the_player_may_pick_a_newer_aid_or_drop_one(tray):
    for strength in (1, 3):
        tray.apply(type="edit", grant=[strength, False])
    has(menu(tray, "USE AID", "AID +3").press("ROLL").event, modifier=3, use_aid=2)
    menu(tray, "PARTY", "PLAY", "DROP AID", "AID +1", "DROP? ✓")
    assert tray.ask("table.active.aid") == []


def test_real_dice_are_keyed_in(tray):
    menu(tray.press("RIGHT"), "KEY IN").press("ROLL ROLL ROLL")
    assert tray.ask("table.seq") == 0  # ROLL takes no die that was not turned
    assert scrolled(tray).endswith("OK: TAKE IT")
    tray.press("OK RIGHT BACK RIGHT OK OK")
    has(tray.event, faces=[3, 6], modifier=1, source="typed")
    assert (d6s(tray.picture), verdict(tray)) == ([3, 6], "success")


def test_with_my_dice_on_roll_always_asks_for_the_faces(tray):
    menu(tray, "SETUP", "MY DICE").press("MODE ROLL LEFT ROLL RIGHT ROLL")
    has(tray.event, faces=[1, 6], source="typed")
    assert text(tray.press("ROLL BACK")) == "2D6 42%"


def test_every_sides_outcome_is_shown_and_has_a_mark_of_its_own(tray):
    marks = {}
    for tie, faces, outcomes in [
        ("STILL", [2, 3, 4, 4], "failure full"),
        ("STILL", [5, 5, 4, 4, 1, 2], "compromise partial failure"),
        ("STILL", [5, 4, 4, 5, 4, 4, 1, 1], "standstill standstill standstill failure"),
        ("STILL", [1, 2, 3, 4], "standstill standstill"),
        ("RISK", [5, 4, 4, 5, 1, 1], "risk risk failure"),
        ("RISK", [1, 2, 3, 4, 2, 1], "worse risk worse"),
        ("RISK", [1, 2, 2, 1], "risk risk"),
    ]:
        count = len(faces) // 2
        take(menu(tray, "CONTEST"), f"SIDES {count}")
        menu(tray, "TIE", f"TIE {tie}").load(*faces).press("ROLL")
        sides = tray.event["sides"]
        assert [side["outcome"] for side in sides] == outcomes.split()
        leader = max(range(count), key=lambda index: sides[index]["total"])
        for index in [*range(leader, count), *range(leader)]:
            side, letter, picture = sides[index], "ABCD"[index], tray.picture
            assert d6s(picture, 5) == side["faces"] == faces[2 * index : 2 * index + 2]
            assert read(picture, 0, 3, top=1) == letter
            assert read(picture, 18, 27, top=1) == str(side["total"])
            mark = tuple(row[27:] for row in picture.split("\n"))
            assert marks.setdefault(mark, side["outcome"]) == side["outcome"]
            tray.press("RIGHT")
        assert text(tray.press("BACK")) == "2D6 42%"
    assert sorted(marks.values()) == sorted(contest.TONES)


def test_a_goblins_ten_against_an_elfs_eight(tray):
    menu(tray, "CONTEST").press("OK OK RIGHT").load(5, 5, 4, 3).press("ROLL")
    assert [(side["total"], side["modifier"]) for side in tray.event["sides"]] == [(10, 0), (8, 1)]
    assert tray.picture == art("""
        .....#...#...#...#.............#
        .#..................#..###.....#
        #.#....#.......#...##..#.#.#..#.
        ###.................#..#.#..##..
        #.#..#...#...#...#..#..#.#..#...
        #.#................###.###......
        .....#####...#####.........#####
        ...........................#####
    """)
    elf = tray.press("RIGHT").picture
    assert (read(elf, 4, 19), read(elf, 20, 27, letters=TALL)) == ("43+1", "8")


def test_eight_sides_have_a_modifier_each(tray):
    assert text(menu(tray, "CONTEST").press("LEFT")) == "SIDES 8"
    for index, letter in enumerate("ABCDEFGH"):
        tray.press("OK " + "LEFT " * index)
        assert (read(tray.picture, 0, 23), modifier(tray)) == (f"SIDE {letter}", f"{-index:+}")
    tray.press("ROLL")
    assert [side["modifier"] for side in tray.event["sides"]] == [-n for n in range(8)]


def test_a_contests_odds(tray):
    menu(menu(tray, "CONTEST").press("OK BACK"), "ODDS A")
    shown = [text(tray)] + [text(tray.press("RIGHT")) for _ in range(4)]
    assert shown == ["FULL 24%", "COMPR 7%", "PARTIA 7%", "FAILU 24%", "STAN 38%"]
    assert scrolled(tray) == "STANDSTILL 38%"


def test_a_side_may_be_a_character_with_banked_aid(tray):
    seat(tray, 2).apply(type="edit", character="P2", grant=[3, False])
    menu(menu(tray, "CONTEST").press("OK"), "WHO", "B= P2", "AID +3")
    assert (read(tray.picture, 0, 23), modifier(tray)) == ("B=P2", "+3")
    has(tray.press("ROLL").event["sides"][1], name="P2", modifier=3)
    assert tray.ask("table.party.named('P2').aid") == []


def test_a_contest_with_real_dice(tray):
    menu(menu(tray, "CONTEST"), "KEY IN").press("LEFT LEFT OK RIGHT OK LEFT OK LEFT LEFT LEFT OK")
    assert [side["faces"] for side in tray.event["sides"]] == [[6, 6], [1, 2]]
    assert (tray.event["source"], d6s(tray.picture, 5)) == ("typed", [6, 6])


def test_a_rematch_spends_no_more_aid_and_ok_leads_to_its_set_up(tray):
    for _ in range(2):
        tray.apply(type="edit", grant=[3, False])
    menu(menu(tray, "CONTEST").press("OK RIGHT"), "WHO", "B=", "AID +3").press("ROLL ROLL")
    assert [(side["name"], side["modifier"]) for side in tray.event["sides"]] == [
        ("Side A", 1),
        ("Player", 0),
    ]
    assert tray.ask("table.active.aid") == [[3, False]]
    assert modifier(tray.press("OK OK RIGHT")) == "+2"


def test_a_modifier_stays_when_the_roller_changes(tray):
    seat(tray, 3).press("OK RIGHT RIGHT BACK LEFT")
    assert (read(tray.picture, 0, 20), modifier(tray)) == ("P3", "+2")
    has(tray.press("ROLL").event, character="P3", modifier=2)


def test_back_ends_a_contest_and_roll_does_not_repeat_one_from_the_laptop(tray):
    menu(tray, "CONTEST").press("ROLL BACK")
    assert (tray.event["type"], text(tray)) == ("contest", "2D6 42%")
    command = {"type": "contest", "id": "theirs", "sides": [{"name": "Ada"}, {"name": "Bo"}]}
    request = {"op": "command", "n": 1, "table": tray.ask("table.id"), "boot": 1}
    tray.send(wire.encode(request | {"command": command}))
    has(tray.wait(100).press("ROLL").event, type="cubes", seq=3)


def test_the_odds_on_the_first_screen_are_the_engines(tray):
    assert text(tray) == f"2D6 {percent(*cubes.ways(0))}%"
