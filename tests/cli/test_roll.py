import io
import json
import sys
from time import mktime

import pytest

from rolltray.cli import screen
from rolltray.discord import message
from rolltray.logbook.book import Logbook
from rolltray.present import wording
from tests.support.command_line import one, plain, refused, rows, run

LADDER = """\
title = "The Ladder"
roll = "3d6"
marks = [18]

[[outcomes]]
name = "triumph"
tone = "good"
dice = 3
showing = 6

[[outcomes]]
name = "made it"
tone = "mixed"
at_most = 10

[[outcomes]]
name = "fell"
tone = "bad"
"""


def faces(event):
    return [die["face"] for die in event["dice"]]


def own_system(home, text, name="ladder.toml", encoding="utf-8"):
    (home / "systems").mkdir(parents=True, exist_ok=True)
    (home / "systems" / name).write_text(text, encoding=encoding)


def test_json_has_every_die_in_the_order_thrown():
    event = one("roll 2d20kh1+1d4!+5 stealth --dice 7,15,4,2")
    said = [event[key] for key in ("type", "notation", "label", "total", "outcome")]
    assert said == ["roll", "2d20kh1+1d4!+5", "stealth", 26, None]
    assert event["dice"] == [
        {"sides": 20, "face": 7, "kept": False},
        {"sides": 20, "face": 15, "kept": True},
        {"sides": 4, "face": 4, "kept": True, "exploded": True},
        {"sides": 4, "face": 2, "kept": True},
    ]
    assert rows("log") == [event] == [json.loads(plain("export --format jsonl"))]


@pytest.mark.parametrize(
    "typed", ["2D6 - 1", "2w6−1", " ２ｄ６－１ ", "2d6\u00a0–\u00a01", "\u200b2d6-1\n", "2 d 6 - 1"]
)
def test_notation_as_people_type_it_is_the_same_roll(typed):
    event = one("roll --dice 3,4", typed)
    assert (event["notation"], event["total"]) == ("2d6-1", 6)


def test_a_label_stays_as_it_was_written():
    assert one("roll", "1d20−1 Zoë’s ½ – ×2")["label"] == "Zoë’s ½ – ×2"


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("d20+5 --system d20 --vs 15 --dice 10", 15, "success"),
        ("+5 dis --system D20 --vs 15 --dice 20,9", 14, "failure"),
        ("d20+30 --system d20 --vs 15 --dice 1", 31, "success"),
        ("d20 --system d20 --dice 20", 20, None),
        ("2d6+2 --system pbta --dice 4,4", 10, "strong hit"),
        ("-1 --system pbta --dice 4,4", 7, "weak hit"),
        ("--system pbta --dice 3,3", 6, "miss"),
        ("4d6 --system blades --dice 6,1,6,2", 6, "critical"),
        ("2 --system blades --dice 6,5", 6, "success"),
        ("2d6 --system blades --dice 4,1", 4, "partial"),
        ("0d6 --system blades --dice 6,6", 6, "success"),
        ("0 --system blades --dice 6,3", 3, "failure"),
        ("4dF+2 --system fate --vs 3 --dice 1,3,5,4", 2, "failure"),
        ("+2 --system fate --vs 2 --dice '+ - 0 0'", 2, "tie"),
        ("2 --system fate --vs 1 --dice=1,0,0,0", 3, "success"),
        ("4dF --system fate --vs -1 --dice +++-", 2, "style"),
        ("d% --system percentile --vs 55 --dice 55", 55, "success"),
        ("55 --system percentile --dice 50,6", 56, "failure"),
        ("6d10>=8 --system pool --vs 2 --dice 8,0,1,2,3,7", 2, "success"),
        ("3 --system pool --vs 2 --dice 5,4,1", 1, "failure"),
        ("3d6>=4 --system pool --dice 5,4,1", 2, None),
    ],
)
def test_each_system_gives_its_outcomes(line, total, outcome):
    event = one(f"roll {line}")
    assert (event["total"], event["outcome"]) == (total, outcome)


@pytest.mark.parametrize(
    ("notation", "typed", "meant"),
    [
        *[("d%", typed, [100]) for typed in ("100", "00", "00,0", "0 0", "00,10")],
        *[("d%", typed, [47]) for typed in ("47", "40,7", "7,40", "40+7")],
        ("d%", "00,7", [7]),
        ("d%", "40,0", [40]),
        ("2d100", "40,7", [40, 7]),
        ("2d100+d6", "40,7,10,0,3", [47, 10, 3]),
        ("4dF", "-1,0,+1,1", [1, 3, 5, 5]),
    ],
)
def test_faces_are_taken_as_real_dice_show_them(notation, typed, meant):
    assert faces(one("roll", notation, f"--dice={typed}")) == meant


@pytest.mark.parametrize(
    ("notation", "words"),
    [
        ("4d6r1", ['at "r" (character 4)', "4d6ro1", "4d6rr1"]),
        ("6d6>4", ['at ">4"', "6d6>=4 for 4 or more", "6d6>=5 for 5 or more", "6d6 vs 5"]),
        ("2d6+", ["at its end", "Try 2d6+1."]),
        ("2d", ["Try 2d6."]),
        ("4d6d1", ["Try 4d6dl1."]),
        ("5d4x10", ["Try 5d4*10."]),
        ("1d20+5 d4", ["1d20+5+d4", "1d20+5 # d4 for a label"]),
        ("1d20+5>=15", ["1d20+5 vs 15"]),
        ("/r 2d8", ["Try 2d8."]),
        ("(1d6+2", ["never closed", "Try (1d6+2)."]),
        ("1d1001", ["2 to 1,000 sides"]),
        ("999999999d6", ["100 dice", "Try 100d6."]),
        ("1d6/(1d2-1)", ["divide by zero"]),
        ("1d2rr1!", ["for ever"]),
        ("", ["Say what to roll"]),
        ("1d6" + "+1" * 50_000, ["200 characters"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_notation_gets_one_line_with_the_place_and_a_form_that_works(notation, words):
    refusal = refused("roll", notation)
    assert [each for each in words if each not in refusal] == []


def test_deep_parentheses_are_no_trouble():
    assert one("roll --dice 4", "(" * 98 + "d6" + ")" * 98)["total"] == 4


def test_a_mistyped_option_is_not_taken_for_a_label():
    assert "No such option: --privat" in refused("roll d20 --privat")


def test_a_terminal_asks_for_each_further_die(monkeypatch):
    assert "The 6 explodes" in refused("roll 2d6! --dice 2,6")
    monkeypatch.setattr(screen, "is_interactive", lambda: True)
    monkeypatch.setattr(sys, "stdin", io.StringIO("6\n9\n1\n"))
    _, out, err = run("roll 2d6! --dice 2,6 --json")
    assert faces(json.loads(out)) == [2, 6, 6, 1]
    assert (err.count("The 6 explodes: throw another d6."), err.count("not 9")) == (3, 1)


def test_a_saved_roll_is_its_owners_and_can_be_added_to():
    plain("party add Ada")
    plain("party edit Ada --roll 'Sword = 1d8 + 3' --roll 'move silently=d20+5 vs 12'")
    assert one("roll sword --as ada --dice 5")["label"] == "Sword"
    assert one("roll sword*2 --as Ada --dice 5")["total"] == 16
    event = one("roll move silently adv --as Ada --dice 2,7")
    assert (event["notation"], event["outcome"]) == ("2d20kh1+5", "success")
    assert one("odds --roll sword --as Ada")["totals"] == {str(n): 1 for n in range(4, 12)}
    assert "Sword is Ada's saved roll" in refused("roll sword")
    assert "Adda" in refused("roll sword --as Adda")
    assert "Try Sword." in refused("roll swrod --as Ada")
    assert "No longer saved: Sword." in plain("party edit Ada --roll sword=none")
    assert "reads as a roll" in refused("party edit Ada --roll d20=2d6")
    assert "Try 2d6+1." in refused("party edit Ada --roll axe=2d6+")


def test_a_campaign_with_a_system_shows_no_pools_and_judges_its_own_dice():
    assert "now plays Dice, by the system blades" in plain("set system Blades")
    assert one("roll 3 --dice 1,5,2")["outcome"] == "partial"
    assert one("roll 1d8 --dice 6")["outcome"] is None
    assert one("roll 2d6 --system none --dice 6,6")["total"] == 12
    shown = plain("status") + plain("party add Ada") + plain("odds")
    assert not {"Hands", "resolution", "2d6", "1d4"} & set(shown.split())
    assert one("cubes --dice 4,4")["outcome"] == "success"
    plain("set games 'Tidepool and dice'")
    assert [one("status")[key] for key in ("games", "system")] == [["tide", "roll"], "blades"]
    assert "set system pbta" in refused("set games pbta")
    assert one("status --campaign Other")["system"] is None


def test_one_toml_file_adds_a_system(rolltray_home):
    own_system(rolltray_home, LADDER.replace("\n", "\r\n"), "Ladder.toml", "utf-8-sig")
    assert "TRIUMPH" in plain("roll --system ladder --dice 6,6,6")
    assert one("odds --system ladder")["outcomes"] == {"triumph": 1, "made it": 108, "fell": 107}
    plain("set system ladder")
    seq = one("roll +1 --dice 3,3,3")["seq"]
    (rolltray_home / "systems/Ladder.toml").unlink()
    assert one("correct", seq, "3,3,4")["outcome"] == "fell"
    assert one("roll --dice 1,1,1")["outcome"] == "made it"


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (('roll = "3d6"', ""), "needs its usual roll"),
        (('"3d6"', '"3d6+"'), "Try 3d6+1."),
        (("at_most", "atmost"), "no field atmost"),
        (("at_most = 10", ""), "needs a condition"),
        (("showing = 6", ""), "both dice and showing"),
        (('"mixed"', '"meh"'), "good, mixed, bad"),
        (('"fell"', '"triumph"'), "Two outcomes"),
        (("marks = [18]", "marks = "), "not valid TOML"),
    ],
)
def test_a_slip_in_a_systems_file_is_named_and_spoils_no_other(rolltray_home, slip, cause):
    own_system(rolltray_home, LADDER.replace(*slip))
    refusal = refused("roll --system ladder")
    assert cause in refusal and "ladder.toml" in refusal
    assert one("roll --system pbta")["outcome"]


def test_the_party_file_carries_saved_rolls_and_a_system_of_ones_own(rolltray_home, tmp_path):
    own_system(rolltray_home, LADDER)
    plain("set system ladder")
    plain("party edit --roll climb=-2")
    plain("party save", tmp_path / "party.toml")
    (rolltray_home / "systems/ladder.toml").unlink()
    plain("party load --campaign Other", tmp_path / "party.toml")
    event = one("roll climb --campaign Other --dice 4,4,4")
    assert (event["notation"], event["outcome"]) == ("3d6-2", "made it")
    assert one("status --campaign Other")["games"] == ["roll"]


def test_a_correction_takes_faces_as_they_are_typed_and_a_target():
    seq = one("roll d% spot --system percentile --vs 40 --dice 50")["seq"]
    assert one("correct", seq, "30,0")["outcome"] == "success"
    assert "The target was 40." in plain("correct --vs 25", seq)
    assert one("correct --mod -10", seq)["total"] == 20


def test_discord_strikes_dropped_dice_and_speech_leaves_notation_out():
    plain("roll --system d20 --vs 12 --dice 3,20", "d20+1 adv @everyone *loud*")
    plain("roll 1d6 --dice 4")
    with Logbook() as logbook:
        judged, bare = logbook.latest(logbook.campaign(), 2)
    assert message.content([judged]).splitlines() == [
        r"**Player rolls 2d20kh1+1 vs 12 (\@everyone \*loud\*)** (laptop #1, typed in)",
        r"\[~~3~~, 20] + 1 = 21 → **Success**",
        "A natural 20.",
    ]
    assert message.content([bare]).splitlines()[1:] == ["4"]
    assert wording.speech(judged) == "Player rolls @everyone *loud*. 21. Success. A natural 20."
    assert wording.speech(bare) == "Player rolls. 4."


def test_odds_give_the_ways_for_each_total_and_outcome():
    row = one("odds --roll 2d6+1 --system pbta")
    assert (row["out_of"], row["totals"]["8"], len(row["totals"])) == (36, 6, 11)
    assert row["outcomes"] == {"strong hit": 10, "weak hit": 16, "miss": 10}
    assert "outcomes" not in one("odds --roll 2d6")
    assert "would take too long" in plain("odds --roll 100d1000")


def test_odds_take_notation_or_a_saved_roll_with_no_option():
    plain("party edit --roll sword=1d8+3")
    assert one("odds sword")["notation"] == "1d8+3"
    assert one("odds d20+5 adv --vs 15")["outcomes"] == {"success": 319, "failure": 81}
    assert one("odds goblin elf+1")["game"] == "contest"
    assert "no pool called Mnid" in refused("odds Mnid")


def test_an_edited_system_is_pointed_out_and_a_deleted_one_can_still_be_named(rolltray_home):
    own_system(rolltray_home, LADDER)
    plain("set system 'the ladder'")
    assert run("roll")[2] == ""
    own_system(rolltray_home, LADDER.replace("at_most = 10", "at_most = 3"))
    _, out, err = run("roll --dice 3,3,3")
    assert "MADE IT" in out and "rolltray set system ladder" in err
    (rolltray_home / "systems/ladder.toml").unlink()
    assert one("roll --system Ladder --dice 3,3,3")["outcome"] == "made it"


def test_a_corrected_fate_roll_is_told_in_signs_and_as_it_stands():
    seq = one("roll 4dF --dice ++-0")["seq"]
    assert "The faces were +, +, -, 0." in plain("correct --dice '- - 0 +'", seq)
    assert "[-, -, 0, +] = -1" in plain("hide", seq)


def test_a_refused_roll_starts_no_campaign():
    refused("roll 2 --campaign Bldes")
    assert [each["name"] for each in rows("campaign list")] == ["Main"]


def test_other_tools_commands_and_options_are_pointed_the_right_way():
    assert "Try: rolltray roll 2d6+1" in refused("2d6+1")
    assert "export --format markdown" in refused("recap")
    assert "1d20+5 adv" in refused("roll d20 --adv")


def test_fairness_draws_no_chart_of_fewer_dice_than_faces():
    plain("roll d20 --dice 7")
    first, *rest = plain("fairness").splitlines()
    assert first == "d20s typed in: 1 die. Too few to tell: the test needs 100 dice."
    assert len(rest) == 1


def test_the_log_heads_the_small_hours_with_their_evening():
    plain("roll 1d6")
    with Logbook() as logbook:
        logbook.db.execute(
            "UPDATE events SET time = ?", (mktime((2026, 3, 15, 2, 30, 0, 0, 0, -1)),)
        )
    assert "Saturday 14 March 2026" in plain("log")
