"""Private rolls stay covered until the host looks, in real Chromium."""

from playwright.sync_api import expect

from tests.support.command_line import plain, rows
from tests.support.history import fill
from tests.web.devices import doubtful, drop
from tests.web.player import answer, click, lacks, sees, set_up_pool, tap, unfold, write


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
