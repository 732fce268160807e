"""Nothing that was typed is split in the wrong place, or dropped."""

import pytest

from tests.support.command_line import one, plain, ready, refused


@pytest.mark.parametrize("name", ["Unit-7", "Unit:7", "Unit=7", "Unit + 7"])
def test_a_characters_name_is_never_split(name):
    plain("party add Unit")
    plain("party add", name)
    plain("party edit", name, "--trait", "calm=1", "--ready", "mind=1")
    for end, modifier in (("", 0), ("+1", 1)):
        for side in (
            one("odds orc", name.upper() + end)["sides"][1],
            one("contest orc", name + end)["sides"][1],
            one("contest orc", f"{name}{end}:3,4")["sides"][1],
        ):
            assert (side["name"], side["modifier"]) == (name, modifier)
    assert f"+ 1 (aid from {name})" in plain("cubes --aid", name)
    assert f"+ 2 (aid from {name})" in plain("cubes --aid", f"{name}=2")
    assert f"+ 1 (aid from {name})" in plain("contest orc elf --aid", f"elf:{name}")
    assert one("cubes --dice 6,6 --bank-for", name)["bank"]["for"] == name
    sides = one("contest Unit", name, "--use-aid", name, "--trait", f"{name}:calm")["sides"]
    assert [side["modifier"] for side in sides] == [0, 2]
    assert one("rest --all", f"{name}=mind")["rested"] == [[name, "Mind", 3]]


def test_a_name_outside_the_party_still_ends_in_its_modifier():
    plain("party add Unit-7")
    sides = one("contest Unit-8 Unit–7-2")["sides"]
    assert [(side["name"], side["modifier"]) for side in sides] == [("Unit", -8), ("Unit-7", -2)]


def test_a_pools_new_name_may_hold_an_equals_sign():
    plain("party edit --rename mind=E=mc2")
    assert ready()["E=mc2"] == 4


def test_two_pools_swap_names():
    plain("party edit --rename hands=mind --rename mind=hands")
    assert ready() == {"Mind": 2, "Heart": 3, "Hands": 4}


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("tide Mind --cost Heart --cost Hands", "--cost"),
        ("cubes --dice=1,1 --dice 6,6", "--dice"),
        ("party edit --name Ada --name Bo", "--name"),
        ("party aid --add 1 --add-aid 2", "--add"),
        ("log --last 1 --last 2", "--last"),
        ("--campaign A --campaign B --version", "--campaign"),
    ],
)
def test_a_repeated_option_is_refused(line, option):
    assert f"{option} is given more than once" in refused(line)


def test_flags_lists_and_values_that_look_like_options_may_repeat():
    assert one("cubes --mod 1 --mod 2 --json --intent --intent")["modifier"] == 3
