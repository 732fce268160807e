"""The game commands, as a player types them."""

import os
import subprocess
import sys

import pytest

from tests.support.command_line import one, plain, ready, refused, rows


def pick(row, *fields):
    return tuple(row[field] for field in fields)


def test_a_roll_is_drawn_spelt_out_and_judged():
    out = plain("cubes --dice 3,5 --mod rain=-1 --intent 'cross over' --risk 'you fall'")
    assert out.splitlines() == [
        "#1  Player rolls 2d6  (the laptop's table, Main, typed)",
        "╭───────╮ ╭───────╮",
        "│ ●     │ │ ●   ● │   3 + 5 - 1 (rain) = 7",
        "│   ●   │ │   ●   │   FAILURE",
        "│     ● │ │ ●   ● │   you fall",
        "╰───────╯ ╰───────╯",
    ]


def test_cubes_as_json():
    row = one("cubes --dice 3,5 --mod +2 --difficulty hard --aid Bo=1")
    assert pick(row, "seq", "type", "source", "keeper") == (1, "cubes", "typed", "laptop")
    assert pick(row, "faces", "modifier", "total", "outcome") == ([3, 5], 1, 9, "success")
    assert pick(one("cubes"), "table", "seq", "source") == (row["table"], 2, "rolled")


@pytest.mark.parametrize("faces", ["3 5", "3+5", " 3, 5 ", "[3,5]", "3;5", "3 and 5", "３，５"])
def test_spellings_of_faces(faces):
    assert one("cubes --dice", faces)["faces"] == [3, 5]


@pytest.mark.parametrize(
    ("options", "modifier"),
    [
        ("--mod -1", -1),
        ("--mod=−1", -1),
        ("--mod '– 1'", -1),
        ("--mod 2", 2),
        ("--mod -12", -12),
        ("--mod 'thorny vines = -1' --mod rain-1 --mod +1", -1),
        ("--mod 'rain: -2'", -2),
        ("--difficulty 'Very Simple'", 4),
        ("--difficulty extremely_difficult", -4),
        ("--aid Bo --aid Zoë=2 --aid 3", 6),
    ],
)
def test_spellings_of_modifiers(options, modifier):
    assert one(f"cubes {options}")["modifier"] == modifier


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cubes --dice 7,1", "1 to 6, not 7"),
        ("cubes --dice 3", "2 faces, not 1"),
        ("cubes --dice 35", "35"),
        ("cubes --dice three,five", "three,five"),
        ("cubes --dice 3 5", "extra argument"),
        ("cubes --dice 3,5 --photo x.jpg", "only one"),
        ("cubes --mod rain", "rain"),
        ("cubes --mod 1.5", "1.5"),
        ("cubes --mod rain=4", "-3 to 3"),
        ("cubes --mod 13", "-12 to 12"),
        ("cubes --difficulty tricky", "very simple, easy"),
        ("cubes --lasting", "--bank-for"),
        ("cubes --use-aid", "no banked aid"),
        ("cubes --as Nobody", "Nobody"),
        ("cubes --intent " + "x" * 1001, "1,000"),
        ("cubes --cost Heart", "--cost"),
        ("--as Player cubes", "--as"),
        ("--port auto cubes", "--port"),
        ("tide Mind --dice 1,2,3,4", "1 to 3, not 4"),
        ("tide Mind --dice 5", "1 to 4, not 5"),
        ("tide Hands --count 3", "2 ready"),
        ("tide Luck", "Luck. Their pools: Hands, Heart, Mind"),
        ("tide", "pool"),
        ("choose waive", "no open choice"),
        ("contest goblin", "two sides"),
        ("contest goblin Goblin", "Two sides"),
        ("contest a b c d e f g h i", "8 sides"),
        ("contest +1:3,3 elf", "no name"),
        ("contest a b --aid Bo=1", "whose"),
        ("undo", "nothing to undo"),
        ("correct 9 3,3", "#9"),
        ("set volume 3", "resolution"),
        ("set rests_per_day many", "many"),
        ("odds Mind --mod 1", "one roll"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in refused(line)


def test_a_contest_keeps_the_order_of_its_sides():
    sides = one("contest goblin:5,5 elf+1:4,3 troll-12 'Agent 47':1+1 R2-D2−1:2,2")["sides"]
    assert [pick(side, "name", "modifier", "outcome") for side in sides] == [
        ("goblin", 0, "compromise"),
        ("elf", 1, "partial"),
        ("troll", -12, "failure"),
        ("Agent 47", 0, "failure"),
        ("R2-D2", -1, "failure"),
    ]


def test_a_side_has_its_own_aid_intent_and_risk():
    plain("party edit --add-aid 2")
    out = plain(
        "contest player orc --dice 2,3,1,1 --as player --use-aid player --aid Bo"
        " --intent 'bar the door' --risk 'ORC: loses an ear'"
    )
    assert "2 + 3 + 1 (aid from Bo) + 2 (banked aid) = 8" in out
    assert "bar the door" in out
    assert "loses an ear" in out


@pytest.mark.parametrize(("choice", "heart", "mind"), [("waive", 3, 3), ("Restore", 2, 4)])
def test_the_worked_tidepool_example(choice, heart, mind):
    row = one("tide mind --dice 3,3,1 --cost HEART")
    assert pick(row, "character", "pool", "successes", "exhausted") == ("Player", "Mind", 2, 1)
    assert pick(row, "outcome", "choices") == ("effortless", ["waive", "restore"])
    assert pick(one("choose", choice), "choice", "outcome") == (choice.lower(), "effortless")
    assert ready() == {"Hands": 2, "Heart": heart, "Mind": mind}


def test_an_open_choice_is_listed_with_what_it_would_do():
    out = plain("tide Mind --dice 1,1 --intent 'read the runes'")
    assert "3. sacrifice Heart  succeed (Heart 3 -> 0)" in out
    assert "sacrifice Heart" in plain("status")
    assert "read the runes" in plain("choose sacrifice heart")


def test_choose_finds_the_only_one_who_must():
    plain("party add Bo")
    plain("tide Mind --as bo --dice 2")
    assert "No second try" in plain("choose accept")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("typed", "mind"), [("\n", 4), ("bonus\nwaive\n", 3), ("2\n", 3)])
def test_a_terminal_is_asked_for_the_choice_at_once(typed, mind):
    ours, theirs = os.openpty()
    os.write(ours, typed.encode())
    command = [sys.executable, "-m", "rolltray", "tide", "Mind", "--dice", "3,3"]
    subprocess.run(command, stdin=theirs, stdout=theirs, stderr=theirs, check=True, timeout=60)
    os.close(ours)
    os.close(theirs)
    assert (ready()["Mind"], one("status")["characters"][0]["open"]) == (mind, None)


def test_banked_aid_is_offered_and_then_used():
    plain("party add Zoë")
    plain("cubes --dice 6,6 --bank-for ZOË=2")
    assert "--use-aid" in plain("cubes --as", "Zoe\u0308")
    assert one("cubes --as zoë --use-aid")["modifier"] == 2
    assert "--use-aid" not in plain("cubes --as zoë")


def test_basic_resolution():
    plain("set Resolution BASIC")
    assert "resolution" in refused("cubes --mod 1")
    assert "lowers the risk" in plain("cubes --aid Bo")


def test_rests_and_their_limit():
    plain("party edit --ready mind=0 --ready hands=0")
    plain("set rests-per-day 1")
    assert "rations" in plain("rest mind --note rations")
    assert "rests_per_day" in refused("rest hands")
    assert one("set rests_per_day none")["value"] is None
    plain("sleep --all")
    assert ready() == {"Hands": 2, "Heart": 3, "Mind": 4}


def test_undo_and_correction_are_events_of_their_own():
    plain("cubes --dice 1,1 --intent win --private")
    row = one("correct '#1' 6 5")
    assert pick(row, "of", "was", "total", "private") == (1, [1, 1], 11, True)
    assert row["notes"] == {"intent": "win"}
    assert "It was: Correction of #1" in plain("undo")
    history = [pick(row, "type", "undone_later") for row in rows("log")]
    assert history == [("cubes", False), ("correct", True), ("undo", False)]


def test_a_public_roll_is_not_mended_in_private():
    plain("cubes --dice 1,1")
    assert "public" in refused("undo --private")
    assert "public" in refused("correct 1 6,6 --private")


def test_a_curled_apostrophe_is_the_same_name():
    plain("party add", "O'Neil")
    assert one("cubes --as o’neil")["character"] == "O'Neil"


def test_the_active_character_is_kept_and_as_leaves_it_alone():
    plain("party add Bo")
    plain("set active bo")
    plain("cubes --as player")
    assert "not Bo's" in refused("undo --as bo")
    assert one("cubes")["character"] == "Bo"


def test_each_campaign_has_its_own_table():
    first, other = one("cubes"), one("cubes --campaign Reef")
    assert (other["seq"], other["table"] != first["table"]) == (1, True)
    plain("set campaign reef")
    assert pick(one("cubes"), "table", "seq") == (other["table"], 2)
    assert len(rows("log --campaign main")) == 1


@pytest.mark.parametrize("command", ["log", "export", "fairness"])
def test_reading_a_mistyped_campaign_starts_none(command):
    plain("cubes --campaign Reef")
    for _ in range(2):
        assert "no campaign called Refe. The campaigns: " in refused(f"{command} --campaign Refe")


def test_odds():
    assert "28% (10/36)" in plain("odds --mod -1")
    assert one("odds goblin elf")["sides"][0]["outcomes"]["full"] == 315
    assert [row["exhausts"] for row in rows("odds hands")] == [[4, 0, 0], [12, 4, 0]]
    assert len(rows("odds")) == 15


def test_names_print_as_typed_and_notes_cannot_steer_the_terminal():
    plain("party add [/x]")
    out = plain("cubes --as [/x] --dice 6,6 --intent", "a\x1b[2Jb\nc")
    assert "[/x] rolls" in out
    assert "a [2Jb c" in out


def test_a_terminal_without_unicode_gets_ascii_dice():
    plain("party add 雷")
    done = subprocess.run(
        [sys.executable, "-m", "rolltray", "cubes", "--dice", "1,6", "--as", "雷"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert "|   o   | | o   o |" in done.stdout.decode("ascii")


def test_a_roll_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "rolltray", "cubes"]
    report = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "sqlite3" in loaded
    assert not loaded & {"cv2", "numpy", "rich", "serial", "starlette", "httpx"}
