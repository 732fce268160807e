"""`rolltray dice`, with the real reader."""

import re

import cv2
import pytest

from rolltray.app.keepers import LaptopKeeper
from rolltray.app.seat import Seat
from rolltray.capture import photos
from rolltray.capture.teaching import pool_dice
from rolltray.logbook.book import Logbook
from tests.support.command_line import one, plain, refused, rows, run
from tests.web.devices import D6_AT_S, still


@pytest.fixture
def pair(tmp_path):
    """A 3 and a 6. A photo's name may have the sign that parts it from its faces."""
    cv2.imwrite(str(path := tmp_path / "a=b.png"), still(D6_AT_S))
    return path


def names(photo):
    return [die["name"] for die in one("read", photo)["dice"]]


def test_a_taught_set_is_named_says_who_rolls_and_can_be_forgotten(pair, rolltray_home):
    assert (names(pair), rolltray_home.exists()) == ([None, None], False)
    plain("party add Ada")
    plain("party add Bo")
    taught = one("dice teach '<b>Ruby</b>' --shape D6 --as bo", f"{pair}=3,6")
    assert (taught["owner"], taught["shapes"][0]["untaught"]) == ("Bo", ["1", "2", "4", "5"])
    assert names(pair) == ["<b>Ruby</b>"] * 2
    assert "<b>Ruby</b>" in plain("read", pair)
    assert one("cubes --photo", pair)["character"] == "Bo"
    assert one("cubes --as Ada --photo", pair)["character"] == "Ada"
    assert [len(rows(f"dice list --as {who}")) for who in ("ada", "bo")] == [0, 1]
    given = one("dice give '<b>ruby</b>' --side Goblin")
    assert (given["owner"], given["shapes"][0]["fairness"]["counts"]) == (
        "Goblin",
        [0, 0, 2, 0, 0, 2],
    )
    assert "Goblin's dice" in refused("cubes --photo", pair)
    plain("dice forget '<b>Ruby</b>'")
    assert (rows("dice list"), names(pair)) == ([], [None, None])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("teach Ruby --shape d7 {}=3,6", "shape is one of d4"),
        ("teach Ruby --shape d6 {}=3,7", "its faces are 1 to 6"),
        ("teach Ruby --shape dF {}=3,6", "its faces are -, 0 and +"),
        ("teach Ruby --shape d6 photo.jpg", "as in photo.jpg=3"),
        ("teach Ruby --shape d6 {0}=3,6 {0}=3", "but has 1 face given"),
        ("teach Ruby --shape d20 {}=3,6", "and no d20"),
        ("teach Ruby --shape d6 --pool Feet {}=3,6", "no pool called Feet"),
        ("forget Ruby", "No die is called Ruby"),
    ],
)
def test_a_refusal_names_its_cause_and_teaches_nothing(pair, line, words):
    assert words in refused(f"dice {line.format(pair)}")
    assert rows("dice list") == []


def test_photos_are_still_read_beside_a_damaged_logbook(pair, rolltray_home):
    rolltray_home.mkdir()
    (rolltray_home / "logbook.sqlite3").write_bytes(b"not a database" * 100)
    status, out, err = run("read", pair)
    assert (status, "2 dice" in out, "Taught dice are left out" in err) == (0, True, True)


def test_a_green_d4_that_looks_blue_in_another_photo_is_not_rolled_from_the_blue_pool(real_photos):
    folder = real_photos / "digital-roll"
    plain("party edit --colour Mind=blue")
    with Logbook() as logbook:
        seat = Seat(logbook, logbook.campaign(), LaptopKeeper(logbook, logbook.campaign()))
        pool_dice.show(seat, "Player", "Hands", *photos.read(folder / "024.jpg"))
    assert one("dice list")["owner"] == "Player's Hands"
    _, _, asked = run("tide --photo", folder / "019.jpg")
    pools = [row["pool"] for row in rows("log") if row["type"] == "tide"]
    assert pools == ["Hands"] or (not pools and re.search(r"Which (pool )?was it\?", asked))
    for _ in range(1 + len(pools)):
        plain("undo")
    assert rows("dice list") == []
    with Logbook() as logbook:
        seat = Seat(logbook, logbook.campaign(), LaptopKeeper(logbook, logbook.campaign()))
        for _ in range(2):  # the second leaves the colour as it is
            pool_dice.show(seat, "Player", "Hands", *photos.read(folder / "024.jpg"))
    taught = one("dice list")
    assert (taught["owner"], taught["shapes"][0]["examples"]) == ("Player's Hands", 2)
