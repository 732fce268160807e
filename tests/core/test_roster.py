from collections import Counter
from itertools import product

import pytest

from tests.support.tables import command, new_table, ready, set_ready


def sheet(name, pools):
    return {"name": name, "pools": [[f"p{i}", 4] for i in range(pools)]}


def test_a_new_table_has_one_player(table):
    assert ready(table) == {"Hands": 2, "Heart": 3, "Mind": 4}


def test_rolled_sizes_round_down():
    sizes = Counter()
    for faces in product(range(1, 5), repeat=2):
        table = new_table()
        table.apply(command("add", name="Bo", pools=[["Grit", None]], faces=list(faces)))
        sizes[ready(table, "Bo")["Grit"]] += 1
    assert sizes == {1: 3, 2: 7, 3: 5, 4: 1}


@pytest.mark.parametrize(("size", "left"), [(4, 2), (2, 1), (1, 1)])
def test_resizing_keeps_exhausted_dice_exhausted(table, size, left):
    set_ready(table, Heart=1)
    table.apply(command("edit", pools=[{"pool": "Heart", "size": size}]))
    assert ready(table)["Heart"] == left


def test_one_edit_can_remove_add_and_rename(table):
    set_ready(table, Mind=1)
    pools = [
        {"pool": "Hands", "remove": True},
        {"name": "Luck", "size": 2, "colour": "red"},
        {"pool": "Mind", "name": "Wits"},
    ]
    table.apply(command("edit", name="Ada", pools=pools))
    assert ready(table, "Ada") == {"Heart": 3, "Wits": 1, "Luck": 2}
    assert table.active.name == "Ada"


def test_names_match_exactly_and_cannot_repeat(table, refused):
    assert "Player" in refused(command("cubes", character="player"), "unknown")
    assert "Hands, Heart, Mind" in refused(command("rest", pool="mind"), "unknown")
    refused(command("add", name="Player"), "taken")
    refused(command("edit", pools=[{"pool": "Mind", "name": "Heart"}]), "taken")


def test_a_name_is_48_bytes_of_any_script(table, refused):
    assert table.apply(command("add", name="🐉" * 12))["character"] == "🐉" * 12
    assert "48" in refused(command("add", name="я" * 25), "limit")
    for broken in ("", " x", "a\x1b[2J", "\udc80", 7):
        refused(command("add", name=broken), "invalid")


def test_the_limits_of_a_party(table, refused):
    table.apply(command("party", characters=[sheet(f"c{i}", 8) for i in range(12)]))
    assert "12" in refused(command("add", name="x", pools=[]), "limit")
    assert "96" in refused(command("edit", pools=[{"name": "x", "size": 1}]), "limit")
    assert "16" in refused(command("party", characters=[sheet("c", 17)]), "limit")


def test_the_last_character_stays(refused):
    refused(command("remove"), "last")
    refused(command("party", characters=[]), "last")


def test_a_party_is_not_put_on_a_table_that_moved_on(table, refused):
    table.apply(command("cubes"))
    refused(command("party", characters=[sheet("Bo", 1)], after=0), "stale")
    table.apply(command("party", characters=[sheet("Bo", 1)], after=1))
    assert table.active.name == "Bo"


@pytest.mark.parametrize(
    ("name", "value"), [("resolution", "risk"), ("rests_per_day", -1), ("volume", 3)]
)
def test_a_wrong_setting_is_refused(refused, name, value):
    refused(command("set", name=name, value=value), "invalid")


def test_one_edit_can_swap_two_pools_names(table):
    swap = [{"pool": "Hands", "name": "Mind"}, {"pool": "Mind", "name": "Hands"}]
    later = [{"pool": "Heart", "name": "Soul"}, {"pool": "Soul", "size": 1}]
    table.apply(command("edit", pools=swap + later))
    assert list(ready(table).items()) == [("Mind", 2), ("Soul", 1), ("Hands", 4)]
