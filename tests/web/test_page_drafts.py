"""The next roll and its questions stay with their owner, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.command_line import one, plain, rows
from tests.web.devices import D4_AT_S, D6_AT_S, doubtful, drop, still
from tests.web.player import (
    activate,
    click,
    holds,
    lacks,
    pick,
    sees,
    set_up_pool,
    tap,
    unfold,
    write,
)


def test_two_tabs_share_notes_that_do_not_follow_to_another_character(page, server, visit):
    plain("party add Bo")
    other, sent = visit(server.url), []
    other.on("request", lambda request: request.post_data and sent.append(request.post_data_json))
    for tab in (page, other):
        unfold(tab, "Stakes")
    page.get_by_label("Private").check()
    write(page, "Intent", "up")
    write(other, "Risk", "x")
    holds(page, "Risk", "x")
    holds(other, "Intent", "up")
    assert [(body["notes"], "private" in body) for body in sent] == [({"risk": "x"}, False)]
    click(page, "+ Factor")
    page.keyboard.type("murk")  # at once, and neither U nor R is taken for a shortcut
    holds(other, "Factor 1 name", "murk")
    page.get_by_role("textbox", name="Intent").focus()
    activate(other, "Bo")
    holds(page, "Intent", "")
    tap(page, 4, 4)
    sees(page, "#stage", "#2")
    roll = rows("log")[-1]
    assert [roll[key] for key in ("character", "total", "notes", "private")] == ["Bo", 8, {}, True]


def test_a_contest_outlives_another_tab_and_each_side_keeps_its_own_notes(page):
    click(page, "Contest", "+ Side")
    second, third = (page.get_by_role("group", name=f"Side {at}") for at in (2, 3))
    for side, intent in ((second, "eat"), (third, "flee")):
        side.locator("summary").click()
        side.get_by_role("textbox", name="Intent").press_sequentially(intent)
    write(second, "Name", "constructor", "combobox")
    page.keyboard.press("Tab")
    sees(page, "#roll", "against constructor")
    click(page, "Remove Side 3", "+ Side", "Tidepool")
    sees(page, "#roll", "Pick a pool")
    click(page, "Contest")
    sees(page, "#roll", "Player +0 against constructor +0 against Side 3 +0")
    tap(page, 1, 1, 6, 6, 1, 1)
    sees(page, "#stage", "eat")
    assert rows("log")[-1]["notes"] == {"sides": {"constructor": {"intent": "eat"}}}


def test_a_question_is_not_rolled_over_and_is_given_away_or_dropped_aloud(page):
    plain("party add Bo")
    click(page, "Modifier up")
    drop(page, doubtful())
    sees(page, "#asks", "Dice for Player, 2d6 +1")
    page.locator("#roll").click()
    expect(page.locator("#asks .primary")).to_be_focused()
    page.locator("#stage").click()
    page.keyboard.type("r")
    expect(page.locator("#asks .primary")).to_be_focused()
    page.keyboard.type("2")  # it lands in the question's box, and the space presses nothing
    expect(page.locator("#asks .primary")).to_be_disabled()
    page.keyboard.type(" 4")
    sees(page, "#asks", "Use 2, 4")
    pick(page, "Give the dice to", "Bo")
    sees(page, "#asks", "Dice for Bo")
    assert len(rows("log")) == 1
    sees(page, "#asks", "Use 2, 4")
    page.reload()
    click(page, "Use 2, 4")
    sees(page, "#stage", "Bo rolls 2d6", "2 + 4 + 1 = 7")

    drop(page, doubtful())
    sees(page, "#asks", "Dice for Bo")
    lacks(page, "#asks", "Use 2, 4")
    activate(page, "Player")
    sees(page, "#banners", "Not rolled, since Player is rolling now: Bo's throw")
    expect(page.locator("#asks .ask")).to_have_count(0)
    click(page, "Dismiss")
    expect(page.locator(".banner")).to_have_count(0)


def test_a_question_follows_the_roll_and_leads_with_nothing_that_would_go_wrong(page):
    plain("party edit --ready Hands=0")
    click(page, "Modifier up")
    drop(page, still(D4_AT_S))
    sees(page, "#asks", "This roll takes 2 d6", "Make it a Tidepool roll instead")
    expect(page.locator("#asks .primary")).to_have_count(0)
    page.keyboard.type("c\n")
    page.locator("#party").get_by_role("button", name="Hands").click()
    sees(page, "#asks", "Hands has 0 ready")
    expect(page.locator("#asks .primary")).to_be_disabled()
    write(page, "The faces", "1 4")
    expect(page.locator("#asks .primary")).to_be_disabled()
    page.locator("#party").get_by_role("button", name="Mind").click()
    sees(page, "#asks", "of Mind")
    lacks(page, "#asks h2", "Hands")
    assert len(rows("log")) == 1
    click(page, "Use 1, 4")
    sees(page, "#stage", "Player rolls Mind", "1, 4")

    set_up_pool(page, "Player", "Heart")
    drop(page, still(D6_AT_S))
    click(page, "Make it a 2 Clacky Cubes roll instead")
    sees(page, "#stage", "3 + 6 = 9")


@pytest.mark.slow
def test_half_given_faces_outlive_a_reload_but_only_for_their_own_roll(page, server):
    def comes_back_with(faces, meanwhile=None):
        page.goto("about:blank")
        if meanwhile:
            plain(meanwhile)
        page.goto(server.url)
        holds(page, "Real dice", faces)

    def give(face):
        tap(page, face)
        holds(page, "Real dice", str(face))

    give(4)
    comes_back_with("4")
    comes_back_with("", "cubes")
    give(3)
    comes_back_with("", "campaign new Reef")
    page.get_by_label("Private").check()
    give(2)
    comes_back_with("")


def test_a_side_that_has_thrown_shows_with_the_camera_off(page):
    click(page, "Contest")
    sees(page, "#roll", "against Foe")
    drop(page, still(D6_AT_S))
    sees(page, "#asks", "Player threw 3 and 6. Waiting for 2 d6 for Foe.")
    click(page, "Start again")
    expect(page.locator("#asks .ask")).to_have_count(0)
    assert one("status")["seq"] == 0
