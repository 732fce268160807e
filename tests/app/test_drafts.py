"""A draft is one roll's set-up, notes, privacy and question. Nothing of it reaches another roll."""

from dataclasses import replace

import pytest

from rolltray.camera.source import DEMO
from rolltray.capture import late_throws, photos
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts
from rolltray.logbook.book import Campaign
from rolltray_core.refusal import Refusal
from tests.support.command_line import rows
from tests.support.host import spelt_throw

SIDES = [{"name": "goblin"}, {"name": "elf"}]


@pytest.fixture
def asked(either):
    """Player's Heart, at a cost, with a doubtful photo."""
    either.send("add", name="Bo")
    either.set_up({"intent": "swim"}, game="tide", pool="Heart", cost="Mind")
    either.drop("d4:3 d4:1?")
    return either.question


def rolls():
    return [row for row in rows("log") if "outcome" in row or "sides" in row]


def test_a_question_says_whose_it_is_and_outlives_a_restart(either, asked):
    assert asked["whose"] == "Player, 3d4 of Heart, at the cost of one Mind die"
    either.restart()
    entry = either.answer(asked)
    assert (entry.event["pool"], entry.event["cost"]) == ("Heart", "Mind")
    assert (entry.notes["intent"], either.state["notice"]) == ("swim", "")


def test_a_question_outlives_a_change_of_keeper(either, asked):
    either.put_away() if either.tray.cable.plugged else either.plug()
    assert either.answer(asked).event["cost"] == "Mind"


def test_another_character_takes_neither_the_dice_nor_the_notes_and_the_seat_is_told(either, asked):
    either.set_up(character="Bo")
    assert (either.question, either.state["notes"]) == (None, {})
    assert either.state["notice"] == (
        "Not rolled, since Bo is rolling now: Player's throw of a d4 on 3, a d4 on 1 (unsure)."
    )
    with pytest.raises(RolltrayError, match="closed"):
        either.answer(asked)
    assert rolls() == []


def test_the_dice_can_be_given_to_another_character_on_purpose(either, asked, monkeypatch):
    kept, keep = [], drafts.keep
    monkeypatch.setattr(drafts, "keep", lambda *each: (kept.append(each[2]), keep(*each)))
    either.post("next", fields={"character": "Bo", "pool": "Mind"}, keep_dice=True)
    # A screen may look after any of these, and would drop the question with what was typed in it.
    assert {(bool(each.dice), each.notice) for each in kept} == {(True, "")}
    assert (either.question["character"], either.state["notice"]) == ("Bo", "")
    event = either.answer(asked).event
    assert (event["character"], event["pool"], "cost" in event) == ("Bo", "Mind", False)


def test_a_refused_gift_of_dice_does_not_pass_them_on_later(either, asked):
    with pytest.raises(Refusal):
        either.post("next", fields={"character": "Bo", "pool": "Luck"}, keep_dice=True)
    either.set_up(character="Bo")
    assert either.question is None


def test_a_rename_keeps_the_draft(either, asked):
    either.send("edit", name="Ada")
    assert either.answer(asked).notes["intent"] == "swim"


def test_a_question_stays_in_its_campaign(either, asked):
    either.open("Reef")
    assert either.question is None
    assert "Still waiting for an answer in Main" in either.state["notice"]
    with pytest.raises(RolltrayError, match="closed"):
        either.answer(asked)
    either.open("Main")
    entry = either.answer(asked)
    assert (entry.campaign, entry.event["cost"]) == ("Main", "Mind")


def test_a_roll_that_takes_the_draft_closes_its_question(either):
    either.set_up(private=True, modifier=1)
    either.drop("d6:3 d6:5?")
    asked = either.question
    either.send("cubes")
    assert "#1 was rolled instead" in either.state["notice"]
    with pytest.raises(RolltrayError, match="closed"):
        either.answer(asked)
    assert [(row["private"], row["modifier"]) for row in rolls()] == [(True, 1)]


def test_a_question_follows_the_pool_that_is_clicked(either):
    either.drop("d4:3 d4:1")
    asked = either.question
    assert "Which was it?" in asked["text"]
    either.set_up(game="tide", pool="Mind")
    now = either.question
    assert (now["id"], now["text"], now["pool"]) == (asked["id"], "Roll these dice?", "Mind")
    assert either.answer(asked).event["pool"] == "Mind"


def test_a_question_says_when_its_best_guess_would_be_refused_or_is_another_games(either):
    either.set_up(game="tide", pool="Mind")
    either.drop("d6:3 d6:5")
    assert (either.question["ready"], either.question["other_game"]) == (False, True)
    either.send("tide", faces=[3, 3])
    either.drop("d6:3 d6:5")
    assert "has a choice open" in either.question["refusal"]
    either.send("choose", of=1, choice="waive")
    assert (either.question["ready"], either.question["text"]) == (True, "Roll these dice?")


def test_other_dice_replace_a_question_aloud(either):
    either.drop("d6:3 d6:5?")
    either.drop("d6:1 d6:1")
    assert "other dice were thrown: Player's throw of a d6 on 3" in either.state["notice"]


def test_one_sides_photo_is_shown_and_does_not_count_for_the_next_side_too(host, monkeypatch):
    monkeypatch.setattr("rolltray.capture.evidence.picture", lambda dice: b"")
    pictured = lambda data, *_: replace(spelt_throw(data), picture=data)  # noqa: E731
    monkeypatch.setattr(photos, "throw_in_upload", pictured)
    host.set_up(game="contest", sides=SIDES)
    host.drop("d6:5 d6:5")
    assert host.camera["sides"] == {"goblin": [5, 5]}
    with pytest.raises(RolltrayError, match="goblin's throw already"):
        host.drop("d6:5 d6:5")
    host.set_up(game="cubes")
    host.set_up(game="contest")
    assert [side["total"] for side in host.drop("d6:1 d6:2").event["sides"]] == [10, 3]


def test_notes_and_factors_do_not_follow_to_another_character(either):
    either.send("add", name="Bo")
    either.set_up({"factors": ["rain"], "intent": "climb"}, factors=[-1])
    roll = either.send("cubes", character="Bo")
    assert (roll.event["modifier"], roll.notes) == (0, {})


def test_a_removed_sides_intent_does_not_pass_to_a_new_side(either):
    three = [*SIDES, {"name": "Side 3"}]
    notes = {"sides": {"elf": {"intent": "flee"}, "Side 3": {"intent": "steal"}}}
    either.set_up(notes, game="contest", sides=three)
    either.set_up(sides=SIDES)
    either.set_up(sides=three)
    assert either.send("contest").notes == {"sides": {"elf": {"intent": "flee"}}}


def test_two_tabs_each_keep_their_note(either):
    either.set_up({"intent": "climb", "task": "rope"}, private=True)
    either.set_up({"risk": "fall", "task": ""})
    assert (either.state["notes"], either.state["private"]) == (
        {"intent": "climb", "risk": "fall"},
        True,
    )


def test_discarding_a_chosen_aid_spends_no_other(either):
    for strength in (1, 3):
        either.send("edit", grant=[strength, False])
    either.set_up(use_aid=1)
    either.send("edit", discard=1)
    assert either.send("cubes").event["modifier"] == 0


def test_looking_at_another_games_tab_keeps_a_contest(either):
    either.set_up({"conflict": "a door"}, game="contest", sides=SIDES, deadlock="risk")
    either.set_up(game="tide")
    assert either.state["notes"] == {}
    either.set_up(game="contest")
    assert either.state["table"]["next"]["sides"] == SIDES
    assert either.send("contest").notes == {"conflict": "a door"}


def test_a_refused_answer_is_not_replayed_for_the_next(either):
    either.drop("d4:3 d4:1")
    asked = either.question
    with pytest.raises(Refusal, match="no pool called Mnd"):
        either.answer(asked, pool="Mnd")
    assert either.answer(asked, pool="mind").event["pool"] == "Mind"


def test_the_placeholder_leaves_for_the_first_character_unless_it_was_changed(either):
    either.post("command", command={"type": "add", "name": "Ada"}, first=True)
    assert either.party == ["Ada"]
    either.open("Reef")
    either.send("edit", pools=[{"pool": "Mind", "colour": "red"}])
    either.post("command", command={"type": "add", "name": "Ada"}, first=True)
    assert either.party == ["Player", "Ada"]


MAIN, REEF = Campaign(1, "Main", "a"), Campaign(2, "Reef", "b")


@pytest.mark.parametrize(
    ("throws", "later_s", "doubt"),
    [(1, 1, None), (5, 1, "last of 5 throws"), (1, 60, "a while ago")],
)
def test_of_throws_that_no_table_could_take_one_is_kept_and_asked_about(throws, later_s, doubt):
    late = late_throws.LateThrows(print)
    for face in range(throws):
        late.add(spelt_throw(b"d6:6 d6:%d" % (face + 1)), DEMO, 0, MAIN)
    throw, _ = late.next(later_s, MAIN)
    assert throw.dice[1].value == throws
    assert throw.doubt is None if doubt is None else doubt in throw.doubt


def test_such_a_throw_does_not_follow_to_another_campaign():
    told = []
    late = late_throws.LateThrows(lambda *said: told.append(said))
    late.add(spelt_throw(b"d6:6"), DEMO, 0, MAIN)
    assert late.next(1, REEF) is None
    assert told == [(MAIN, "another campaign was opened", "a throw of a d6 on 6")]


def test_an_npcs_notes_and_dice_do_not_pass_to_the_active_character(either):
    either.set_up({"intent": "raise the alarm"}, npc="guard")
    either.set_up(npc="captain")
    either.drop("d6:3 d6:1?")
    assert either.state["notes"] == {"intent": "raise the alarm"}
    either.set_up(character="Player")
    assert (either.state["notes"], either.question) == ({}, None)
    assert "Player is rolling now" in either.state["notice"]


def test_a_sides_notes_follow_its_character_through_a_rename(either):
    sides = [{"name": "Player"}, {"name": "elf"}]
    either.set_up({"sides": {"Player": {"intent": "win"}}}, game="contest", sides=sides)
    either.send("edit", character="Player", name="Ada")
    assert either.state["notes"] == {"sides": {"Ada": {"intent": "win"}}}


def test_a_trait_can_be_spelt_afresh(host):
    host.send("edit", character="Player", traits=[["Acrobat", 1]])
    host.send("edit", character="Player", traits=[["Acrobat", None], ["acrobat", 1]])
    assert host.state["table"]["characters"][0]["traits"] == [{"name": "acrobat", "value": 1}]


def test_the_page_is_asked_about_mixed_dice_and_shows_their_roll_once(host):
    host.set_up(game="roll", notation="1d4+1d6!")
    host.drop("d6:6 d4:2")
    assert host.question["earlier"][1] == {"sides": 6, "face": 6, "exploded": True}
    host.answer(host.question, "3")
    stage = host.state["stage"]
    assert (stage["faces"], stage["rollers"]) == ([2, 6, 3], ["Player"])
    assert [result["total"] for result in stage["results"]] == [11]
