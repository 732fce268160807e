"""Names with characters that cannot be seen."""

import pytest

from rolltray.app import campaigns
from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook.book import Logbook
from rolltray.parse import names
from tests.support.command_line import one, plain, refused, rows
from tests.support.tables import command

INVISIBLE = [*"\u200b\u200c\u200d\u202e\u2060\ufeff\u00ad\u3164\u115f\u2800\ufe0f\u034f\U000e0041"]
GOOD = ["שָׂרָה", "ليلى", "علی\u200cرضا", "👩\u200d🚀", "❤\ufe0f", "क्\u200dष", "น้ำ", "🫩", "Zoë", "?"]


def party():
    return [each["name"] for each in one("status")["characters"]]


def test_a_name_with_nothing_to_see_is_empty():
    assert {names.new(each) for each in [*INVISIBLE, " ".join(INVISIBLE)]} == {""}


@pytest.mark.parametrize(
    "line",
    [
        "party add {}",
        "party add Ada {}=2",
        "party edit Player --name {}",
        "party edit Player --rename Mind={}",
        "party edit Player --trait {}=1",
        "party edit Player --add-aid 1 --aid-name {}",
        "party edit Player --roll {}=1d6",
        "scene {}=1",
        "cubes --npc {}",
        "contest {} elf",
        "campaign new {}",
        "campaign rename Main {}",
        "pair {}",
    ],
)
def test_it_is_refused_wherever_a_name_is_given(line):
    assert "A name cannot be empty" in refused(line.format("\u200b\u200d\u3164"))


@pytest.mark.parametrize("name", GOOD)
def test_any_script_and_any_emoji_make_a_name(name):
    plain("party add", name)
    assert one("cubes --as", name)["character"] == name


def test_a_pasted_name_is_the_name_that_it_looks_like():
    plain("party add", "\u200e\u2068Ada\u2069\u202e ")
    plain("party add", "علی\u200cرضا")
    assert party() == ["Player", "Ada", "علی\u200cرضا"]
    assert one("cubes --as", "\ufeffada\u200b")["character"] == "Ada"
    assert one("cubes --as", "علیرضا")["character"] == "علی\u200cرضا"
    assert "would be called Ada" in refused("party add", "Ada\u200d")


def test_names_that_were_stored_before_still_play_save_and_load(tmp_path):
    stored = ["\u200b", "Player\u200b", "Bo\u202e"]
    with Logbook() as logbook:
        keeper = LaptopKeeper(logbook, logbook.campaign())
        for name in stored:
            keeper.send(command("add", id=name, name=name, pools=[["\u200b", 2]]))
        logbook.rename_campaign(logbook.campaign(), "\u200b")
        assert campaigns.open_campaign(logbook, "\u200b").id == 1
    for name in stored:
        assert one("tide \u200b --dice 4 --as", name)["character"] == name
        plain("party edit", name, "--name", name, "--add-aid", 1)
    plain("party save", tmp_path / "party.toml")
    plain("party load --campaign Reef", tmp_path / "party.toml")
    loaded = one("status --campaign Reef")["characters"]
    assert [(each["name"], each["pools"][0]["name"]) for each in loaded[1:]] == [
        (name, "\u200b") for name in stored
    ]
    assert [each["name"] for each in rows("campaign list")] == ["\u200b", "Reef"]
