import json
import random
from collections import Counter

import d20
import pytest

from rolltray_core import dice
from rolltray_core.games import derived
from rolltray_core.notation.parser import parse
from rolltray_core.refusal import Refusal
from tests.core import case_player
from tests.support import notations
from tests.support.interpreter import FIRMWARE, ROOT, run_micropython
from tests.support.tables import command, correct, new_table, undo

TWO_STEPS = {
    "name": "steps",
    "roll": "2d6",
    "outcomes": [{"name": "high", "tone": "good", "at_least": 7}, {"name": "low", "tone": "bad"}],
}


def roll(notation, *faces, **fields):
    return command("roll", notation=notation, faces=list(faces), **fields)


def fates(event):
    """Each die's face, in parentheses if it does not count."""
    shown = [
        (f"{d['face']}{'!' * d.get('exploded', 0)}", d["kept"]) for d in derived(event)["dice"]
    ]
    return " ".join(face if kept else f"({face})" for face, kept in shown)


@pytest.mark.parametrize(
    ("notation", "faces", "total", "dice"),
    [
        ("2d20kh", [7, 15], 15, "(7) 15"),
        ("4d6k3", [3, 1, 6, 3], 12, "3 (1) 6 3"),
        ("3d6kh1", [6, 6, 2], 6, "6 (6) (2)"),
        ("3d6kl1", [2, 6, 2], 2, "2 (6) (2)"),
        ("5d6dl1dh1", [1, 6, 3, 4, 5], 12, "(1) (6) 3 4 5"),
        ("4dF", [1, 2, 4, 5], -1, "1 2 4 5"),
        ("2d6!", [6, 6, 1, 3], 16, "6! 6! 1 3"),
        ("2d6!kh2", [6, 4, 3], 10, "6! 4 (3)"),
        ("2d6ro1", [1, 1, 4], 5, "(1) 1 4"),
        ("2d6rr1", [1, 1, 2, 4], 6, "(1) (1) 2 4"),
        ("1d6ro1!", [1, 6, 1, 1], 7, "(1) 6! (1) 1"),
        ("4d6>=5", [5, 4, 6, 1], 2, "5 4 6 1"),
        ("3d10!cs>=8", [10, 8, 7, 9], 3, "10! 8 7 9"),
        ("3d6cs>4", [4, 5, 6], 2, "4 5 6"),
        ("2d6!>=5", [5, 1, 4], 10, "5! 1 4"),
        ("d%", [100], 100, "100"),
        ("1d8/2", [7], 3, "7"),
        ("-1d8/2", [7], -4, "7"),
        ("2*(1d4+1)-1d1000", [3, 999], -991, "3 999"),
        ("0d6+1d4", [2], 2, "2"),
    ],
)
def test_faces_make_a_total(table, notation, faces, total, dice):
    event = table.apply(roll(notation, *faces))
    assert (event["total"], event["outcome"], fates(event)) == (total, None, dice)


@pytest.mark.parametrize(
    ("written", "notation", "label"),
    [
        ("2D6 + 1", "2d6+1", ""),
        ("1W6", "1d6", ""),
        ("2 d 6", "2d6", ""),
        ("d20 adv", "2d20kh1", ""),
        ("1d4+d20+5 Disadvantage on Stealth", "1d4+2d20kl1+5", "on Stealth"),
        ("d8adv+d20", "2d8kh1+1d20", ""),
        ("4d6 kh3", "4d6kh3", ""),
        ("6d6 >= 4", "6d6>=4", ""),
        ("6d6>=5x", "6d6!cs>=5", ""),
        ("1d8[fire] + 1d6[cold]", "1d8+1d6", "fire cold"),
        *[
            (f"1d20+5 {label}", "1d20+5", label)
            for label in ("stealth", "damage", "dex", "Dwarf", "advice", "disarm", "for 2d6 +1")
        ],
        *[
            (f"1d20 {label}", "1d20", label)
            for label in ("keen", "rope", "xp", "k", "!", "kludge", "vs goblin", "Zoë's 🎲")
        ],
        *[(f"1d20+5{gap}2nd try", "1d20+5", "2nd try") for gap in (" ", ", ", ": ", "#")],
        ("1d8 (fire)", "1d8", "(fire)"),
        ("1d20 # 2d6 adv", "1d20", "2d6 adv"),
    ],
)
def test_notation_has_one_spelling_and_a_label_never_changes_the_dice(written, notation, label):
    assert (parse(written).text(), parse(written).label) == (notation, label)


def test_a_target_is_met_by_the_total(table):
    assert table.apply(roll("1d20+5", 10, vs=15))["outcome"] == "success"
    assert table.apply(roll("1d20+5 vs 15 climb", 9))["outcome"] == "failure"
    assert table.apply(roll("1d20+5 vs 15", 9, vs=14))["outcome"] == "success"


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (roll("2d6!", 3, 6), "The 6 explodes. Throw another d6"),
        (roll("2d8rr1", 3, 1), "The 1 is rerolled. Throw another d8"),
        (roll("1d20+1d4", 3), "the next is a d4"),
        (roll("2d6", 3, 4, 5), "takes 2 faces here, not 3"),
        (roll("1d20+1d4", 4, 20), "from 1 to 4, not 20"),
        (roll("1d2!", *[2] * 100, 1), "limit is 100 dice"),
        (roll("0d6"), "no dice"),
        (roll("1d6" + "+1" * 99), "200 characters"),
        (roll(None), "must be text"),
    ],
)
def test_a_roll_that_cannot_be_made_changes_nothing(table, sent, cause):
    with pytest.raises(Refusal, match=cause):
        table.apply(sent)
    assert table.seq == 0


def test_the_campaigns_system_judges_only_its_own_dice(table):
    table.apply(command("play", system=TWO_STEPS))
    assert table.apply(roll("2d6+1", 3, 3))["outcome"] == "high"
    assert table.apply(roll("3d6kh2", 1, 2, 3))["outcome"] == "low"
    assert table.apply(command("roll", faces=[6, 6]))["notation"] == "2d6"
    assert table.apply(roll("1d8", 8))["outcome"] is None
    assert table.apply(roll("2d6", 6, 6, system="none"))["outcome"] is None
    assert table.apply(roll("1d8", 8, system=TWO_STEPS))["outcome"] == "high"


def test_a_correction_is_judged_by_the_system_that_the_roll_had(table):
    table.apply(roll("2d6!+1 climb", 1, 2, system=TWO_STEPS))
    table.apply(command("add", name="Ada"))
    assert table.apply(correct(1, 6, 1, 2))["total"] == 10
    event = table.apply(correct(1, modifier=-3, roller="Ada"))
    assert (event["notation"], event["label"], event["outcome"]) == ("2d6!-3", "climb", "low")
    assert event["amended"] == {"modifier": 1, "roller": "Player"}


def test_a_correction_can_give_a_target_and_take_it_away(table):
    table.apply(roll("1d20", 12))
    assert table.apply(correct(1, vs=12))["tone"] == "good"
    event = table.apply(correct(1, vs=None))
    assert (event["outcome"], "tone" in event) == (None, False)


@pytest.mark.parametrize("system", [None, "none", TWO_STEPS | {"name": "other"}])
def test_an_undo_gives_back_a_set_up_that_makes_the_same_roll(table, system):
    table.apply(command("play", system=TWO_STEPS))
    table.set_next({"game": "roll", "notation": "2d6+1 vs 9 climb", "system": system, "npc": "Orc"})
    first = table.apply(command("roll", faces=[3, 4]))
    undo(table)
    assert table.apply(command("roll", faces=[3, 4])) == first | {"seq": 4}


def test_other_dice_take_nothing_from_the_roll_that_is_set_up(table):
    table.set_next({"game": "roll", "notation": "1d20", "vs": 15})
    assert table.apply(roll("1d6", 3))["outcome"] is None


def test_a_campaign_is_offered_only_its_games_and_an_undo_brings_the_others_back(table):
    table.apply(command("play", games=["roll"]))
    assert table.next["game"] == "roll"
    assert table.apply(command("add", name="Ada"))["changes"][0][3][1] == []
    with pytest.raises(Refusal, match="does not play"):
        table.set_next({"game": "tide"})
    undo(table), undo(table)
    assert table.party.played() == ["cubes", "contest", "tide", "roll"]


def test_a_handover_carries_the_games_the_system_and_the_saved_rolls(table):
    table.apply(command("play", games=["roll", "tide"], system=TWO_STEPS))
    table.apply(command("edit", rolls=[["sword", "1d8+3"], ["bow", "1d6"], ["sword", None]]))
    other = new_table()
    other.apply(command("handover", **table.party.contents()))
    assert other.snapshot()["system"] == TWO_STEPS
    assert (other.party.games, other.active.sheet()["rolls"]) == (
        ["tide", "roll"],
        [["bow", "1d6"]],
    )
    other.apply(command("handover", **new_table().party.contents()))
    assert other.party.contents() == new_table().party.contents()


def test_a_character_has_room_for_sixteen_saved_rolls(table):
    table.apply(command("edit", rolls=[[f"roll {n}", "1d20+5"] for n in range(16)]))
    with pytest.raises(Refusal, match="16 saved rolls"):
        table.apply(command("edit", rolls=[["more", "1d6"]]))
    table.apply(command("edit", rolls=[["more", "1d6"], ["roll 0", None]]))


@pytest.mark.parametrize("sides", [2, 6, 100, 255, 256, 257, 999, 1000])
def test_every_face_is_drawn_from_equally_many_bytes(sides):
    size = 1 if sides <= 256 else 2
    every = iter([number.to_bytes(size) for number in range(256**size)])
    draw, faces = dice.fair(lambda _: next(every)), Counter()
    with pytest.raises(StopIteration):
        while True:
            faces[draw(sides)] += 1
    assert faces == dict.fromkeys(range(1, sides + 1), 256**size // sides)


def in_our_order(node):
    """d20 throws all of a term's explosions after its first dice."""
    if not isinstance(node, d20.Dice):
        return [die for child in node.children for die in in_our_order(child)]
    extra, ordered = iter(node.values[node.num :]), []
    for die in node.values[: node.num]:
        ordered.append(die)
        while ordered[-1].values[-1].exploded:
            ordered.append(next(extra))
    return [(node.size, f.values[0], d.kept and f.kept) for d in ordered for f in d.values]


@pytest.fixture(scope="module")
def rolled_by_d20():
    """Each expression, with the dice and the total that d20 gave."""
    state, cases = random.getstate(), []
    random.seed(15)  # d20 draws from the shared generator
    for ours, theirs in notations.expressions(15, 5000):
        result = d20.roll(theirs)
        cases.append((ours, in_our_order(result.expr), result.total))
    random.setstate(state)
    return cases


@pytest.mark.slow
def test_5000_expressions_agree_with_d20_on_the_same_faces(table, rolled_by_d20):
    for notation, theirs, total in rolled_by_d20:
        event = table.apply(roll(notation, *(face for _, face, _ in theirs)))
        ours = [(die["sides"], die["face"], die["kept"]) for die in derived(event)["dice"]]
        assert (event["total"], sorted(ours)) == (total, sorted(theirs)), notation
        assert parse(event["notation"]).text() == event["notation"]


@pytest.mark.slow
def test_micropython_gives_the_same_events_and_refusals(rolled_by_d20, tmp_path):
    typed = [roll(text, *(face for _, face, _ in dice)) for text, dice, _ in rolled_by_d20]
    drawn = [command("roll", notation=each["notation"], vs=10) for each in typed[:500]]
    noise = [text for text in notations.noise(1, 2000) if "\ud83c" not in text]
    sent = typed + drawn + [command("roll", notation=text) for text in noise]
    cases = [{"seed": at, "commands": sent[at : at + 250]} for at in range(0, len(sent), 250)]
    lines = [json.dumps(case, ensure_ascii=False) for case in cases]
    (tmp_path / "cases").write_text("\n".join(lines), encoding="utf-8")
    printed = run_micropython(
        "-X", "heapsize=16m", case_player.__file__, tmp_path / "cases", path=(FIRMWARE, ROOT)
    )
    for case, theirs in zip(cases, printed.splitlines(), strict=True):
        assert json.loads(theirs) == json.loads(json.dumps(case_player.play(case)))
