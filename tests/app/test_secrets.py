"""A private roll is seen by the host alone, wherever play goes."""

import pytest

from rolltray.app import commands
from rolltray.errors import RolltrayError
from rolltray_core.refusal import Refusal
from tests.support.command_line import one, plain, refused, rows


def recap():
    return plain("export --format markdown")


def move(host, how):
    if how == "plug in":
        host.plug()
    elif how == "restart":
        host.restart()
    elif how == "tray restarts":
        host.unplug()
        host.plug(restarted=True)
    else:
        host.put_away()


@pytest.mark.parametrize(
    ("on_tray", "how"),
    [(0, "plug in"), (0, "restart"), (1, "restart"), (1, "put away"), (1, "tray restarts")],
)
def test_the_draft_and_its_privacy_outlive_a_change_of_keeper_and_mark_one_roll(host, on_tray, how):
    if on_tray:
        host.plug()
    host.set_up({"intent": "poison"}, private=True, modifier=1)
    move(host, how)
    assert (host.state["private"], host.state["notes"]) == (True, {"intent": "poison"})
    secret = host.send("cubes", faces=[6, 6])
    assert (secret.private, secret.event["total"], secret.notes) == (True, 13, {"intent": "poison"})
    move(host, "put away" if host.tray.cable.plugged else "plug in")
    later = host.send("cubes", faces=[6, 6])
    assert (later.private, later.event["total"], later.notes) == (False, 12, {})


def test_a_button_on_an_unplugged_tray_rolls_the_secret_that_was_set_up(host):
    host.plug()
    host.set_up({"intent": "poison"}, private=True)
    host.unplug()
    host.press(type="cubes")
    host.press(type="cubes")
    host.plug(restarted=True)
    assert [(row["private"], row["notes"]) for row in rows("log")] == [
        (True, {"intent": "poison"}),
        (False, {}),
    ]
    assert not host.state["private"]


def test_a_second_laptop_knows_what_is_private_and_what_was_hidden(host, tmp_path, monkeypatch):
    host.plug()
    plain("cubes --dice 1,1 --private")
    plain("cubes --dice 2,2")
    plain("cubes --dice 3,3")
    plain("hide 2")
    host.close()
    monkeypatch.setenv("ROLLTRAY_HOME", str(tmp_path / "second"))
    plain("status --port", host.tray.port)
    assert [faces in recap() for faces in ("1 + 1", "2 + 2", "3 + 3")] == [False, False, True]


def test_a_refused_commands_notes_and_privacy_do_not_join_its_retry(either):
    def send(faces, notes, private):
        command = {"type": "cubes", "id": "again", "faces": faces}
        return commands.submit(
            either.logbook, either.context.seat().keeper, command, notes, private
        )

    with pytest.raises(Refusal):
        send([7, 7], {"intent": "first", "risk": "first"}, False)
    entry = send([6, 6], {"intent": "second"}, True)
    assert (entry.notes, entry.private) == ({"intent": "second"}, True)


def test_pinned_privacy_outlasts_a_restart_of_the_tray(host):
    host.plug()
    plain("set private pinned")
    host.send("cubes")
    host.unplug()
    host.tray.reboot()
    host.press(type="cubes")
    host.plug()
    host.press(type="cubes")
    plain("set private off")
    host.press(type="cubes")
    assert [row["private"] for row in rows("log")] == [True, True, True, False]


def test_a_private_roll_is_covered_and_not_spoken(either):
    either.set_up(private=True)
    either.send("tide", pool="Mind", faces=[3, 3, 1])
    state = either.state
    assert state["stage"]["covered"]
    assert state["table"]["characters"][0]["open"]["covered"]
    assert "success" not in state["history"]["entries"][-1]["speech"].lower()


def test_hide_and_reveal_take_a_rolls_choice_and_corrections_with_it(either):
    for line in ("tide Mind --dice 3,1", "correct 1 3,3,1", "choose waive", "hide 1"):
        plain(line)
    assert ("rolls Mind" in recap(), either.overlay["stage"]) == (False, None)
    assert "private already" in refused("hide 2")
    assert one("correct 1 4,2")["private"]
    plain("reveal 3")
    assert either.overlay["stage"]["faces"] == [4, 2]
    assert "not a roll" in refused("hide 99")


def test_a_roll_can_be_hidden_while_its_tray_is_unplugged(host):
    host.plug()
    roll = host.send("cubes").event
    host.unplug()
    with pytest.raises(RolltrayError, match="unplugged"):
        host.send("cubes")
    host.send("hide", of=1, of_table=roll["table"])
    assert host.overlay["stage"] is None
    host.plug()
    assert host.send("correct", of=1, modifier=1).private


def test_a_private_choice_stays_private_on_the_other_table(host):
    host.send("tide", pool="Mind", faces=[3, 3, 1], private=True)
    host.plug()
    assert host.state["table"]["characters"][0]["open"]["covered"]
    host.press(type="choose", of=1, choice="restore")
    assert (host.last.private, "restore" in recap()) == (True, False)


def test_the_overlay_keeps_the_last_public_roll_through_any_number_of_private_ones(host):
    host.send("cubes", faces=[1, 2])
    host.send("cubes", faces=[3, 4])
    host.send("correct", of=1, faces=[2, 2])
    for _ in range(45):
        host.send("cubes", private=True)
    assert host.overlay["stage"]["faces"] == [3, 4]


def test_undoing_a_secret_gives_back_its_set_up_its_notes_and_its_privacy(either):
    either.set_up({"intent": "poison"}, private=True, modifier=-1)
    either.send("cubes")
    either.undo()
    state = either.state
    assert (state["plan"]["modifier"], state["private"]) == (-1, True)
    assert state["notes"] == {"intent": "poison"}
    either.set_up(modifier=None)
    either.send("cubes")
    either.undo()
    assert (either.state["private"], either.state["notes"]) == (True, {"intent": "poison"})


@pytest.mark.parametrize("dropping", ["another character", "other dice", "a roll", "campaign"])
def test_a_notice_of_dropped_dice_has_no_private_faces(either, dropping):
    either.send("add", name="Bo")
    either.set_up(private=True)
    either.drop("d6:3 d6:5?")
    if dropping == "another character":
        either.set_up(character="Bo")
    elif dropping == "other dice":
        either.drop("d6:3 d6:5")
    elif dropping == "campaign":
        either.open("Reef")
    else:
        either.send("cubes")
    assert either.state["notice"].endswith(": a private throw.")


def test_a_roll_revealed_on_the_other_table_stays_public_whatever_follows(host):
    host.plug()
    roll = host.press(type="tide", pool="Mind", faces=[3, 4, 3], private=True)
    host.put_away()
    one("choose bonus")
    assert f"chooses bonus for tray #{roll['seq']}:" in plain("log")
    one("reveal", roll["seq"])
    assert not one("undo")["private"]
    host.plug()
    assert not one("choose both")["private"]
    assert "chooses both" in recap()


def test_a_choice_comes_to_the_tray_covered_if_its_roll_was_hidden_meanwhile(host):
    host.plug()
    roll = host.press(type="tide", pool="Mind", faces=[3, 4, 3])
    host.put_away()
    host.send("add", name="Bo")
    one("hide", roll["seq"])
    host.plug()
    assert host.tray.table.is_choice_private(host.tray.table.active)


def test_the_tray_covers_a_choice_that_came_across_once_its_roll_is_hidden(host):
    host.send("tide", pool="Mind", faces=[1, 1, 2])
    host.plug()
    for step, is_covered in (("hide", True), ("reveal", False)):
        one(step, 1)
        assert host.tray.table.is_choice_private(host.tray.table.active) == is_covered


def test_a_choice_that_an_undo_opens_again_is_covered_like_its_own_roll(host):
    host.send("tide", pool="Mind", faces=[1, 1, 2], private=True)
    host.send("choose", of=1, choice="accept")
    host.send("tide", pool="Heart", faces=[1, 1, 2])
    host.undo()
    host.undo()
    assert host.state["table"]["characters"][0]["open"]["covered"]


def test_a_pin_that_was_taken_off_does_not_come_back_with_the_tray(host):
    host.send("add", name="Bo")
    host.plug()
    host.set_up(private="pinned")
    host.put_away()
    host.tray.table.set_next({"character": "Bo"})
    host.set_up(private=False)
    host.plug()
    assert not host.state["private"]


def test_redo_uses_up_the_privacy_that_the_undo_gave_back(either):
    either.set_up(private=True)
    either.send("cubes")
    either.undo()
    assert either.state["private"]
    assert one("redo")["private"]
    assert not either.state["private"]


def choose_on_the_tray(host, private):
    with host.tray.still:
        host.tray.table.set_next({"private": private})


def warning(host):
    return host.services.trays.warning


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("leave", ["unplug", "put_away"])
def test_a_pin_that_was_taken_off_on_the_tray_stays_off(host, leave, restarted):
    choose_on_the_tray(host, "pinned")
    host.plug()
    host.press(type="cubes")
    getattr(host, leave)()
    host.press(type="cubes")
    choose_on_the_tray(host, None)
    host.press(type="cubes")
    host.plug(restarted)
    host.press(type="cubes")
    assert [row["private"] for row in rows("log")] == [True, True, False, False]
    assert (host.state["private"], warning(host)) == (False, "")


def test_a_public_roll_between_two_pins_on_the_tray_stays_public(host):
    host.plug()
    host.set_up(private="pinned")
    host.unplug()
    choose_on_the_tray(host, None)
    host.press(type="cubes")
    choose_on_the_tray(host, "pinned")
    host.plug(restarted=True)
    assert (host.last.private, host.state["pinned"]) == (False, True)


@pytest.mark.parametrize("pinned_before", [False, True])
def test_a_pin_that_the_tray_never_heard_of_wins_and_says_so(host, pinned_before):
    host.plug()
    host.set_up(private=pinned_before and "pinned")
    host.put_away()
    choose_on_the_tray(host, None)
    host.set_up(private=False)
    host.set_up(private="pinned")
    host.press(type="cubes")
    host.plug()
    assert (host.last.private, host.state["pinned"]) == (True, True)
    assert "pinned on this laptop" in warning(host)


def test_what_was_written_under_a_pin_is_rolled_in_private_when_the_pin_has_gone(host):
    host.plug()
    host.set_up({"intent": "poison"}, private="pinned")
    host.unplug()
    choose_on_the_tray(host, None)
    host.plug(restarted=True)
    assert "next roll is private" in warning(host)
    assert [host.send("cubes").private for _ in range(2)] == [True, False]


def test_one_private_roll_on_the_laptop_does_not_take_the_trays_pin_off(host):
    host.set_up(private=True)
    choose_on_the_tray(host, "pinned")
    host.plug()
    assert host.state["pinned"]


@pytest.mark.parametrize("how", ["--private", "set private on", "hide 1"])
def test_the_roll_after_the_undo_of_a_private_one_is_private(either, how):
    if how == "set private on":
        plain(how)
    plain("cubes --private" if how == "--private" else "cubes")
    if how == "hide 1":
        plain(how)
    plain("undo")
    assert [one("cubes")["private"] for _ in range(2)] == [True, False]
