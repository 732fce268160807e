"""Private rolls stay covered until the host looks, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.command_line import plain, rows
from tests.support.history import fill
from tests.support.stream_server import Phone as Stream
from tests.support.waiting import until
from tests.web.devices import D6_AT_S, doubtful, drop, still
from tests.web.player import answer, click, lacks, sees, set_up_pool, tap, unfold, write

POST = "async (step) => (await import('/static/play/store.js')).ask('camera', step)"
CAMERA = "async () => (await import('/static/play/store.js')).camera.value"


def shown(page):
    """All that the page says of past rolls, tooltips and pictures included."""
    return "".join(
        page.locator(each).inner_html() for each in ("#stage", "#asks", "#history", "#spoken")
    )


def test_a_private_roll_and_its_choice_are_covered_until_looked_at(page, server, visit):
    secrets = ("Effortless", "showing", "forge", "restore", "Mind")
    page.evaluate("window.said = []; speechSynthesis.speak = (words) => said.push(words.text); 0")
    click(page, "Speak")
    page.get_by_label("Private").check()
    click(page, "Pin")
    set_up_pool(page, "Player", "Mind")
    unfold(page, "Intent")
    write(page, "Intent", "forge")
    tap(page, 3, 3, 1)
    sees(page, "#stage", "A private roll")
    sees(page, "#asks", "Player has a private choice")
    assert not [word for word in secrets if word in shown(page)]
    assert page.evaluate("said") == ["Something private has happened."]

    other = visit(server.url)
    click(page, "Look at Player's choice")
    sees(page, "#stage", "Effortless success", "forge")
    sees(page, "#history", "Player rolls Mind")
    answer(page, "restore")
    sees(other, "#history", "Something private")
    click(page, "Cover the last roll")
    for tab in (page, other):
        assert not [word for word in secrets if word in shown(tab)]

    click(page, "2 Clacky Cubes")
    drop(page, doubtful())
    sees(page, "#asks", "private roll")
    assert "<img" not in shown(page)
    click(page, "Look at the question", "Die 2 is 5")
    sees(page, "#stage", "#3 is covered")
    assert "/api/picture" not in shown(page)
    click(page, "Look at #3")
    expect(page.get_by_role("img", name="The dice of #3")).to_be_visible()
    page.get_by_label("Private").uncheck()
    tap(page, 1, 2)
    sees(page, "#stage", "1 + 2 = 3")
    assert [row["private"] for row in rows("log")] == [True, True, True, False]


def test_a_roll_is_hidden_and_revealed_however_old(page, rolltray_home):
    plain("cubes --dice 6,6 --intent poison")
    click(page, "Hide #1")
    sees(page, "#stage", "A private roll")
    sees(page, ".aside", "#1 is made private")
    click(page, "Reveal #1")
    sees(page, "#stage", "poison")
    fill(rolltray_home, 45)
    click(page, "Earlier")
    oldest = page.locator(".entry-line").last
    expect(oldest).to_contain_text("#1 ")
    expect(oldest).to_contain_text("Success")
    click(page, "Hide #1")
    expect(oldest).to_contain_text("A private roll")
    assert "poison" not in shown(page)
    lacks(page, "#stage", "private")


def test_a_private_roll_that_is_set_up_again_is_private(page):
    plain("roll 3d8 --private")
    click(page, "Look at the last roll", "Dice", "Again: 3d8")
    expect(page.get_by_label("Private")).to_be_checked()
    page.locator("#roll").click()
    sees(page, "#stage", "#2 is covered")


def test_a_covered_question_asks_for_more_dice_and_keeps_a_face_that_was_typed(page):
    click(page, "Dice")
    write(page, "Dice notation", "3d6")
    page.get_by_label("Private").check()
    sees(page, "#roll", "3d6")
    drop(page, doubtful())
    sees(page, "#asks", "takes more dice. Throw again")
    assert not re.search(r"\d", page.locator("#asks").inner_text())
    click(page, "Look at the question")
    write(page, "The faces", "3 5")
    drop(page, still(D6_AT_S)[:, :550])
    sees(page, "#asks", "There is a question")
    click(page, "Look at the question", "Use 3, 5, 3")
    sees(page, "#stage", "#1 is covered")


def test_every_picture_of_the_table_is_covered_until_private_dice_are_picked_up(page):
    with Stream(still(0), fps=10) as stream:
        click(page, "Choose a camera")
        write(page, "A phone's stream URL", f"{stream.url}\n")
        sees(page, "#camera", "Waiting for")
        page.evaluate(POST, {"step": "rolling", "on": False})  # so that the dice make no roll
        page.get_by_label("Private").check()
        sees(page, "#camera", "may show private dice")
        stream.show(still(D6_AT_S))
        until(lambda: len(page.evaluate(CAMERA)["dice"]) == 2)
        page.get_by_label("Private").uncheck()
        plain("roll 1d20")
        sees(page, "#stage", "1d20")
        click(page, "Tray area")
        sees(page, "dialog", "may show private dice")
        expect(page.locator(".preview")).to_have_count(0)
        page.get_by_role("dialog").get_by_role("button", name="Look").click()
        expect(page.locator(".preview")).to_have_count(2)
        page.get_by_role("dialog").get_by_role("button", name="Cover").click()
        stream.show(still(0))
        expect(page.locator(".preview")).to_have_count(2)
        lacks(page, "#camera", "looks good")
