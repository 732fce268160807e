"""Traits, the scene, named and shared aid, NPCs, a rest for all, and the laptop's other events."""

import pytest

from tests.device.player import art, d6s, entries, has, menu, modifier, ready, seat, send, text


def test_the_menu_offers_only_what_there_is(tray):
    extras = {"TRAIT", "SCENE", "OUR AID"}
    assert not extras & set(entries(tray.press("OK")))
    tray.apply(type="edit", traits=[["acrobat", 1]])
    tray.apply(type="scene", factors=[["rain", -1]])
    tray.apply(type="party_aid", grant=[1, False])
    assert extras <= set(entries(tray.press("BACK OK")))


def test_traits_and_scene_factors_are_switched_in_and_out(tray):
    tray.apply(type="edit", traits=[["acrobat", 1]])
    tray.apply(type="scene", factors=[["rain", -1], ["vines", -2]])
    assert modifier(menu(tray, "TRAIT", "ACRO")) == "+1"
    menu(menu(tray, "SCENE", "RAIN"), "SCENE", "VINES")
    assert menu(tray, "SCENE").picture == art("""
        ....#.##...#..#.#..#..........#.
        ....#.#.#.#.#.#.##.#.........##.
        #..#..##..###.#.#.##......##..#.
        .##...#.#.#.#.#.#..#..........#.
        .#....#.#.#.#.#.#..#.........###
        ................................
        ..............#.................
        ..............#.#...............
    """)
    assert modifier(tray.press("OK")) == "-1"
    has(tray.press("ROLL").event, named=[["acrobat", 1], ["vines", -2]])


def test_the_partys_aid_is_offered_by_name(tray):
    tray.apply(type="party_aid", grant=[2, False, "rope"])
    assert text(tray.press("MODE MODE MODE")) == "2D6 AID?"
    assert [text(tray.press("OK")) for _ in range(2)] == ["OUR AID", "ROPE +2"]
    has(tray.press("ROLL").event, shared=[2, False, "rope"], modifier=2)


def test_aid_is_banked_for_everyone(tray):
    menu(seat(tray, 2), "BANK", "FOR ALL", "TOOL").load(6, 6).press("ROLL")
    assert tray.ask("table.party.aid") == [[1, True]]


def test_an_npc_is_named_and_rolls_past_an_open_choice(tray):
    tray.apply(type="tide", pool="Mind", faces=[1])
    tray.ask("table.set_next({'npc': 'Orc'})")
    assert text(tray.press("RIGHT")).startswith("ORC")
    assert d6s(tray.load(2, 5).press("ROLL").picture) == [2, 5]
    has(tray.event, character="Orc", npc=True, total=8)
    assert text(tray.press("BACK BACK")) == "LAST ORC"


def test_everyone_rests_at_once(tray):
    seat(tray, 2)
    for name in ("P1", "P2"):
        tray.apply(type="tide", character=name, pool="Heart", faces=[3, 1, 1])
    assert text(menu(tray.press("MODE"), "REST", "ALL")) == "REST ALL"
    assert (ready(tray, "P1"), ready(tray, "P2")) == ("234", "234")


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ({"type": "scene", "factors": [["rain", -1]]}, "SCENE"),
        ({"type": "party_aid", "grant": [1, True]}, "OUR AID"),
        ({"type": "hide", "of": 1, "of_table": "laptop"}, "HIDDEN"),
    ],
)
def test_the_laptops_events_have_a_word(tray, command, word):
    assert text(send(tray, **command)) == word


def test_a_handover_shows_a_word_and_then_the_next_roll(tray):
    assert text(send(tray, type="handover", characters=[{"name": "Al"}, {"name": "Bo"}])) == "PARTY"
    assert text(tray.wait(1000)) == "AL 42%"
