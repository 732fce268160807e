"""The Dice tab, in real Chromium."""

from playwright.sync_api import expect

from tests.support.command_line import one, plain, rows
from tests.web.devices import D6_AT_S, drop, still
from tests.web.player import (
    click,
    hold_requests,
    holds,
    lacks,
    let_requests_go,
    pick,
    sees,
    tap,
    write,
)


def shows(page, selector, *dice):
    for die in dice:
        expect(page.locator(selector).get_by_role("img", name=die, exact=True)).to_be_visible()


def test_notation_is_built_with_buttons_or_typed_and_takes_faces_of_any_size(page, server, visit):
    overlay = visit(f"{server.url}/overlay")
    click(page, "Dice", "Add a d6", "Modifier up", "Add a d6", "Add a d8")
    holds(page, "Dice notation", "2d6+1d8+1")
    sees(page, ".forecast", "Average 12.5")
    expect(page.locator(".total-bar")).to_have_count(18)
    page.keyboard.type("6 1 8")
    sees(page, "#stage .total", "16")

    write(page, "Dice notation", "6d6>4")
    sees(page, ".problem", ">=")
    expect(page.locator("#roll")).to_be_disabled()
    page.keyboard.press("Enter")
    write(page, "Dice notation", "d20 + 5 Stealth")
    click(page, "Adv")
    write(page, "Target", "15")
    sees(page, ".forecast", "Success 80%")
    page.keyboard.press("Escape")
    page.keyboard.type("17 3\n")
    for tab, where in ((page, "#stage"), (page, "#history"), (overlay, ".roll")):
        shows(tab, where, "d20 showing 17", "d20 showing 3, dropped")
        sees(tab, where, "Stealth", "22", "Success")
    click(page, "Correct #2")
    write(page, "The right faces", "10 3")
    write(page.locator("dialog"), "Target", "17")
    click(page, "Modifier up", "Correct", inside="dialog")
    sees(page, "#stage", "= 16", "Failure")
    page.keyboard.type("a")
    click(page, "Adv")
    sees(page, "#roll", "1d20+6 vs 17")
    click(page, "Clear the roll")

    write(page, "Dice notation", "d4!+d%")
    tap(page, 4)
    sees(page, ".next-die", "The 4 explodes: throw another d4.")
    tap(page, 2)
    click(page, "Digit 4", "Digit 7", "The d100 shows 47")
    shows(page, "#stage", "d4 showing 4, exploded", "d100 showing 47")
    hold_requests(page)
    page.keyboard.type("a")
    holds(page, "Dice notation", "1d4!+1d100")
    page.get_by_role("textbox", name="Dice notation").press("ControlOrMeta+a")
    let_requests_go(page)
    sees(page, "#roll", "1d4!+1d100")
    page.keyboard.type("4dF")  # the server's answer must not have lost the selection
    holds(page, "Dice notation", "4dF")
    tap(page, "plus", "minus", "blank", "plus")
    sees(page, "#stage", "[+, -, 0, +] = 1")
    assert [row["total"] for row in rows("log")] == [16, 22, 16, 53, 1]
    click(page, "Fairness")
    sees(page, "dialog", "d20", "d8", "Fate")


def test_a_campaign_plays_one_system_with_saved_rolls_and_no_pools(page):
    click(page, "Rules")
    pick(page, "System", "Blades in the Dark (1d6kh1)")
    lacks(page, "dialog", "Deadlock")
    page.get_by_label("Contest", exact=True).check()
    sees(page, "dialog", "Deadlock")
    page.get_by_label("Contest", exact=True).uncheck()
    lacks(page, "dialog", "Deadlock", "rests")
    click(page, "Close", "+ Character")
    lacks(page, "dialog", "Pool")
    write(page, "Name", "Arlo\n")
    click(page, "Dice up", "Dice up")
    sees(page, "#roll", "Arlo, 3d6kh1")
    lacks(page, "#party", "Hands", "Rest", "Everyone", "Scene factor")
    lacks(page, "#setup", "Tidepool")
    click(page, "Edit Arlo", "+ Saved roll")
    page.keyboard.type("prowl")
    click(page, "+ Saved roll")
    page.keyboard.type("knife")
    write(page, "Saved roll 2 dice", "1d0\n")
    sees(page, "dialog .refusal", "2 to 1,000 sides")
    write(page, "Saved roll 2 dice", "1d4+1\n")
    click(page, "knife", inside="#party")
    sees(page, "#roll", "1d4+1")
    page.locator("#setup").get_by_role("button", name="prowl").click()
    tap(page, 6, 2, 6)
    sees(page, "#stage", "prowl", "Critical")
    click(page, "Edit Arlo", "Remove saved roll 2")
    write(page, "Saved roll 1 name", "skulk\n")
    sees(page, "#party", "skulk")
    (arlo,) = one("status")["characters"]
    assert ([roll["name"] for roll in arlo["rolls"]], arlo["pools"]) == (["skulk"], [])

    write(page, "Dice notation", "bow")
    expect(page.locator("#roll")).to_be_disabled()
    plain("party edit --roll bow=1d8")
    sees(page, "#roll", "1d8")
    plain("set system none")
    write(page, "Dice notation", "2d6!")
    sees(page, "#roll", "2d6!")
    drop(page, still(D6_AT_S))
    sees(page, "#asks", "The 6 explodes")
    click(page, "The next die is 6")
    expect(page.locator("#asks .faces .die")).to_have_count(3)
    write(page, "The next die", "2\n")
    sees(page, "#stage .total", "17")


def test_an_attacks_target_stays_for_another_attack_and_not_for_damage(page):
    plain("party edit --roll attack=1d20+5 --roll bow=1d20+7 --roll sword=1d8+3")
    for place in ("#setup", "#party"):
        click(page, "attack", inside="#party")
        write(page, "Target", "15")
        sees(page, "#roll", "1d20+5 vs 15")
        page.locator(place).get_by_role("button", name="bow").first.click()
        sees(page, "#roll", "1d20+7 vs 15")
        page.locator(place).get_by_role("button", name="sword").first.click()
        sees(page, "#roll", "1d8+3")
        lacks(page, "#roll", "vs 15")
