import pytest

from tests.device.player import (
    d4s,
    d6s,
    find,
    has,
    menu,
    pool,
    read,
    ready,
    scrolled,
    seat,
    take,
    text,
)


def sizes(tray):
    return tray.ask("{c.name: [p[1] for p in c.pools] for c in table.party.characters}")


def names(tray):
    return tray.ask("[c.name for c in table.party.characters]")


def test_four_characters_are_made_in_under_two_minutes_at_two_seconds_a_press(tray):
    script = "OK LEFT LEFT LEFT OK OK  OK OK  RIGHT OK OK  RIGHT RIGHT RIGHT OK OK  LEFT OK BACK"
    tray.press(script)
    assert sizes(tray) == {"P1": [2, 3, 4], "P2": [2, 4, 3], "P3": [3, 4, 2], "P4": [4, 3, 2]}
    assert text(tray) == "P1 42%"
    assert 2 * len(script.split()) < 120


def test_sizes_can_be_rolled(tray):
    assert text(menu(tray, "PARTY", "NEW")) == "P1 2 3 4"
    tray.load(1, 2, 4, 4, 3, 2).press("ROLL")
    assert sizes(tray) == {"P1": [1, 4, 2]}


def test_sizes_can_be_rolled_with_real_dice(tray):
    menu(menu(tray, "SETUP", "MY DICE").press("MODE"), "PARTY", "NEW")
    tray.press("ROLL" + " LEFT OK" * 3 + " RIGHT OK" * 3)
    assert sizes(tray) == {"P1": [4, 2, 1]}


def test_a_first_character_who_has_been_played_stays(tray):
    tray.apply(type="edit", pools=[{"pool": "Mind", "ready": 1}])
    menu(tray, "PARTY", "NEW", "P1")
    assert names(tray) == ["Player", "P1"]


def test_the_party_is_p1_to_p12(tray):
    menu(tray, "PARTY", "NEW").press("OK OK " * 12)
    assert text(tray) == "LIMIT"
    assert names(tray) == [f"P{n}" for n in range(1, 13)]
    assert text(tray.press("MODE LEFT")) == "P12 HAND"


def test_a_pool_is_added_resized_corrected_and_removed(tray):
    menu(seat(tray, 1), "PARTY", "P1", "+POOL", "LUCK", "SIZE= 3")
    assert (text(tray), pool(tray)) == ("P1 LUCK", "AAA")
    take(tray, "P1 LUCK", "READY", "READY= 1")
    assert pool(tray) == "A.."
    take(tray, "P1 HANDS", "SIZE", "SIZE= 4")
    take(tray, "P1 HEART", "REMOVE", "SURE? ✓")
    assert (sizes(tray), ready(tray, "P1")) == ({"P1": [4, 4, 3]}, "441")


def test_a_character_without_pools_can_be_given_one(tray):
    tray.apply(type="party", characters=[{"name": "Bo", "pools": []}])
    assert text(tray.press("MODE")) == "BO"
    assert text(tray.press("ROLL")) == "EMPTY"
    menu(tray, "PARTY", "BO", "+POOL", "HANDS", "SIZE= 2").press("MODE")
    assert text(tray) == "D4 HANDS"


def test_a_removal_takes_a_second_button(tray):
    menu(seat(tray, 2), "PARTY", "P2", "REMOVE").press("OK " * 8)
    assert names(tray) == ["P1", "P2"]
    assert text(tray.press("RIGHT OK")) == "REMOVED"
    assert names(tray) == ["P1"]


@pytest.mark.parametrize(
    ("party", "shown"),
    [
        (["Zoë", "Яга", "🐙"], ["ZOE", "YAGA", "#3"]),
        (["Annabel", "Annabelle", "Al"], ["AN.1", "AN.2", "AL"]),
    ],
)
def test_names_from_the_laptop_are_told_apart(tray, party, shown):
    tray.apply(type="party", characters=[{"name": name} for name in party])
    menu(tray, "PARTY")
    assert [read(tray.press("RIGHT").picture, 0, 18) for _ in party] == shown


def spelling(name):
    """The presses that enter a name, the shorter way round for each letter."""
    places = [ord(letter) - ord("A") + 1 for letter in name.upper()]
    return "".join(("RIGHT " * n if n < 14 else "LEFT " * (27 - n)) + "OK " for n in places)


def test_a_name_is_entered_with_the_buttons(tray):
    menu(seat(tray, 2), "PARTY", "P2").press("OK OK")  # no name is not a name
    assert "LETTER. OK: TAKE IT" in scrolled(tray)
    assert text(tray.press(spelling("Zox") + "BACK " + spelling("e"))) == "ZOE✓"
    tray.press("OK")
    assert (names(tray), read(tray.picture, 0, 18)) == (["P1", "Zoe"], "ZOE")


def test_a_name_that_is_taken_or_given_up_changes_nothing(tray):
    tray.apply(type="party", characters=[{"name": "Al"}, {"name": "Bo"}])
    assert text(menu(tray, "PARTY", "BO", "NAME").press(spelling("Al") + "OK")) == "TAKEN"
    assert text(tray.press("OK")) == "AL✓"  # the letters are kept, to be changed
    assert text(tray.press("BACK BACK BACK")) == "NAME"
    assert (names(tray), tray.ask("table.seq")) == (["Al", "Bo"], 1)


def test_a_long_name_keeps_its_end_in_sight_and_stops_at_sixteen_letters(tray):
    menu(tray, "PARTY", "PLAY", "NAME").press(spelling("A" * 15 + "BC"))
    assert text(tray).endswith("AAB✓")
    assert names(tray.press("OK")) == ["A" + "a" * 14 + "b"]


def test_holding_back_offers_undo_and_shows_what_it_would_take_back(tray):
    result = tray.load(3, 3).press("MODE ROLL").picture
    assert text(tray.press("BACK...")) == "UNDO?"
    assert (tray.wait(900).picture, ready(tray)) == (result, "134")
    assert (text(tray.press("OK")), ready(tray)) == ("UNDONE", "234")
    has(tray.event, type="undo", of=1)
    assert text(tray.press("BACK...")) == "NO UNDO"


def test_undo_can_be_declined(tray):
    tray.press("ROLL BACK... BACK")
    assert (text(tray), tray.ask("table.seq")) == ("2D6 42%", 1)


def test_back_shows_the_last_rolls_and_whose_they_were(tray):
    assert text(tray.press("BACK")) == "NO ROLLS"
    seat(tray, 2).load(2, 5, 3, 1).press("ROLL MODE RIGHT ROLL")
    tray.apply(type="sleep")
    assert text(tray.press("BACK BACK")) == "LAST P2"
    assert d4s(tray.wait(700).picture) == [3, 1]
    for _ in range(2):  # there is none before the first
        assert text(tray.press("LEFT")) == "-1 P1"
        assert d6s(tray.wait(700).picture) == [2, 5]
    assert text(tray.press("RIGHT")) == "LAST P2"


def test_a_misread_die_is_corrected_from_the_last_rolls(tray):
    tray.load(1, 1, 2, 5).press("ROLL ROLL BACK BACK OK")
    take(tray, "FIX DICE").press("RIGHT OK OK")
    has(tray.event, type="correct", of=2, faces=[3, 5], outcome="success")
    assert d6s(tray.picture) == [3, 5]
    assert d6s(tray.press("BACK BACK LEFT").wait(700).picture) == [1, 1]


@pytest.mark.parametrize("way_back", ["MODE", "BACK " * 4])
def test_there_is_a_way_back_from_the_deepest_menu(tray, way_back):
    find(menu(seat(tray, 1), "PARTY", "P1", "P1 MIND", "SIZE"), "SIZE= 1")
    tray.press(way_back)
    assert (text(tray), tray.ask("table.seq")) == ("2D6 42%", 1)


def test_the_first_newcomer_is_said_to_take_the_stand_ins_place(tray):
    menu(tray.press("ROLL BACK"), "PARTY", "NEW", "P1")
    assert scrolled(tray).startswith("P1 TAKES PLAYER'S PLACE. OK: ADD ANOTHER.")
    joined = "P2 HAS JOINED. OK: ADD ANOTHER. RIGHT: NAME THEM. BACK: DONE"
    assert scrolled(tray.press("OK OK")) == joined


def test_right_names_a_newcomer_and_adds_nobody(tray):
    menu(tray, "PARTY", "NEW", "P1").press("RIGHT RIGHT RIGHT OK RIGHT OK OK")
    assert names(tray) == ["Ba"]
    tray.press("OK OK RIGHT BACK BACK")
    assert (names(tray), text(tray)) == (["Ba", "P1"], "BA 42%")
