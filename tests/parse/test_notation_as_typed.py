"""Notation as people remember it from other tools gives the roll that they meant, or asks."""

import pytest

from rolltray.parse import notation, system_files
from rolltray_core.notation.parser import parse
from rolltray_core.refusal import Refusal

SAVED = [["axe", "1d12+4"], ["Sneak Attack", "3d6"], ["spot", "1d100 vs 55"]]


def read(typed, system=None):
    return notation.read(typed, system and system_files.named(system).system, SAVED)


@pytest.mark.parametrize(
    ("system", "typed", "dice", "vs", "label"),
    [
        (None, "1d20+5 with advantage", "2d20kh1+5", None, ""),
        (None, "4d6 drop lowest strength", "4d6dl1", None, "strength"),
        (None, "1d20+5 DC15 stealth", "1d20+5", 15, "stealth"),
        (None, "1d20+5 stealth vs 15", "1d20+5", 15, "stealth"),
        (None, "1d20 # sword +1 adv dc 3", "1d20", None, "sword +1 adv dc 3"),
        (None, "1d20 Unit-7 - 2nd try", "1d20", None, "Unit-7 - 2nd try"),
        (None, "axe+sneak attack", "1d12+4+3d6", None, "axe Sneak Attack"),
        (None, "20-axe", "20-(1d12+4)", None, "axe"),
        ("percentile", "55 adv", "2d100kl1", 55, ""),
        ("percentile", "spot dis", "2d100kh1", 55, "spot"),
        ("percentile", "55 # adv", "1d100", 55, "adv"),
        ("percentile", "55/2 listen", "1d100", 27, "listen"),
        ("percentile", "55%", "1d100", 55, ""),
        ("percentile", "d8 adv", "2d8kh1", None, ""),
        ("pbta", "+1 adv hack", "3d6kh2+1", None, "hack"),
        ("blades", "2+1", "3d6kh1", None, ""),
        ("blades", "2d prowl", "2d6kh1", None, "prowl"),
        ("pool", "5+3 vs 2", "8d6>=5", 2, ""),
        ("pool", "8!", "8d6!cs>=5", None, ""),
    ],
)
def test_it_is_the_roll_that_was_meant(system, typed, dice, vs, label):
    text = read(typed, system)
    assert (parse(text).text(), parse(text).vs, parse(text).label) == (dice, vs, label)
    assert read(text, system) == text  # as when a stored set-up is read again


@pytest.mark.parametrize(
    ("system", "typed", "advice"),
    [
        (None, "d20+5 stealth adv", "d20+5 adv stealth, or d20+5 # stealth adv for a label"),
        (None, "2d6 fire + 1d4", "2d6+1d4 fire, or 2d6 # fire + 1d4 for a label"),
        ("pbta", "dis hack +2", "3d6kl2+2 hack, or 3d6kl2 # hack +2 for a label"),
        (None, "2d20h1", "2d20kh1"),
        (None, "4d6-L", "4d6dl1"),
        (None, "1d2O", "1d20"),
        (None, "6x4d6kh3", "4d6kh3"),
        (None, "1d20+5, 1d8+3", "1d20+5"),
        (None, "20", "1d20, or 1d20+20"),
        (None, "sneak", "Sneak Attack"),
        ("blades", "prowl 3", "3 prowl"),
        ("blades", "prowl 0", "0 prowl"),
    ],
)
def test_the_advice_is_the_roll_that_was_meant(system, typed, advice):
    with pytest.raises(Refusal) as refused:
        read(typed, system)
    assert str(refused.value).endswith(f". Try {advice}.")


def test_a_rule_with_no_dice_is_not_taken_for_a_label_before_its_number():
    with pytest.raises(Refusal, match=r"neither dice nor a saved roll\. Try 1d20\+5"):
        read("kl2", "blades")
