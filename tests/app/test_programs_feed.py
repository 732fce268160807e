"""What a paired program is told of the table."""

import json

from tests.support.command_line import plain

SECRET = "hemlock"


def dice(event):
    return [(die["sides"], die["face"]) for die in event.get("dice", ())]


def told(events):
    return [(event["type"], [face for _, face in dice(event)]) for event in events]


def test_every_game_gives_its_dice_in_the_same_shape(program):
    for line in (
        "cubes --dice 3,5",
        "contest elf:4,3 orc:1,2",
        "roll 2d20kh1+1d4+1 --dice 7,15,2",
        "roll 2dF --dice 6,1 --campaign Reef",
        "tide Mind --dice 3,3,1",
        "choose restore",
    ):
        plain(line)
    cubes, contest, roll, fate, tide, choice = program.news()
    assert cubes == {
        **{key: cubes[key] for key in ("table", "time")},
        "cursor": 1,
        "seq": 1,
        "type": "cubes",
        "game": "cubes",
        "campaign": "Main",
        "words": "Player rolls 2d6: 3 + 5 = 8 -> Success.",
        "dice": [{"sides": 6, "face": face, "kept": True} for face in (3, 5)],
        "results": [{"roller": "Player", "total": 8, "outcome": "success"}],
        "source": "typed",
    }
    assert [die["roller"] for die in contest["dice"]] == ["elf", "elf", "orc", "orc"]
    assert dice(roll) == [(20, 7), (20, 15), (4, 2)]
    assert [die["kept"] for die in roll["dice"]] == [False, True, True]
    assert (fate["campaign"], [die["fate"] for die in fate["dice"]]) == ("Reef", [1, -1])
    assert dice(tide) == dice(choice) == [(4, 3), (4, 3), (4, 1)]
    assert choice["of"] == {"table": tide["table"], "seq": tide["seq"]}
    assert program.news() == []


def test_each_mend_is_an_event_with_the_roll_as_it_leaves_it(program, either):
    program.news()
    roll = either.send("cubes", faces=[1, 2])
    either.send("correct", of=roll.event["seq"], faces=[6, 2])
    either.undo()
    either.undo()
    plain("redo")
    events = program.news()
    assert told(events) == [
        ("cubes", [1, 2]),
        ("correct", [6, 2]),
        ("undo", [1, 2]),
        ("undo", []),
        ("redo", [1, 2]),
    ]
    assert {tuple(event["of"].values()) for event in events[1:]} == {roll.place}


def test_nothing_of_a_private_roll_is_told_and_the_cursor_does_not_move(program, lan, either):
    ada = lan.join("Ada")
    before = program.news()
    either.set_up({"intent": SECRET}, private=True, game="tide", pool="Mind")
    roll = either.send("tide", faces=[3, 3, 1])
    either.send("correct", of=roll.event["seq"], faces=[4, 4, 1])
    plain("choose restore")
    for _ in range(3):
        either.undo()
    plain("redo")
    plain(f"party edit --trait {SECRET}=1 --private --as Bo")
    either.undo()
    plain("undo")
    ada.set_up({"intent": SECRET}, private=True)
    ada.send("cubes")
    ada.undo()
    assert (program.news(), program.events()) == ([], before)
    assert program.call("GET", "events", after="now")["cursor"] == before[-1]["cursor"]
    assert program.tries("GET", "events", after=roll.cursor).status_code == 409


def test_a_roll_that_is_hidden_leaves_the_feed_with_all_that_follows_from_it(program, either):
    program.news()
    start = program.cursor
    either.set_up({"intent": SECRET})
    roll = either.send("cubes", faces=[1, 2])
    seq = roll.event["seq"]
    either.send("correct", of=seq, faces=[6, 2])
    assert SECRET in json.dumps(program.news())
    either.send("hide", of=seq)
    either.send("correct", of=seq, faces=[5, 5])
    either.undo()
    either.restart()
    (hide,) = program.news()
    assert hide.keys() == {"cursor", "table", "seq", "type", "words", "of"}
    assert (hide["words"], tuple(hide["of"].values())) == (f"#{seq} is hidden.", roll.place)
    assert program.events(start) == [hide]
    either.send("reveal", of=seq)
    assert told(program.news())[-1] == ("reveal", [6, 2])


def test_a_reveal_brings_a_roll_that_the_cursor_has_passed(program, host):
    plain("cubes --dice 6,6 --private")
    plain("cubes --dice 1,1")
    assert told(program.news()) == [("cubes", [1, 1])]
    plain("reveal 1")
    (reveal,) = program.news()
    assert (dice(reveal), reveal["of"]["seq"]) == ([(6, 6), (6, 6)], 1)
    assert "6 + 6 = 12" in reveal["words"]


def test_pages_meet_exactly_and_equal_rolls_are_all_there(program):
    for private in ("", "--private", "", "", "--private", "", ""):
        plain(f"cubes --dice 3,3 {private}")
    pages = [program.call("GET", "events", limit=2)]
    while pages[-1]["more"]:
        pages.append(program.call("GET", "events", limit=2, after=pages[-1]["cursor"]))
    assert [[event["seq"] for event in page["events"]] for page in pages] == [[1, 3], [4, 6], [7]]
    foreign = program.tries("GET", "events", after=1, logbook="another")
    assert (foreign.status_code, foreign.json()["code"]) == (409, "cursor")
