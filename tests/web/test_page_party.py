"""Traits, the scene, NPCs, the party's aid and rests, in real Chromium."""

from playwright.sync_api import expect

from tests.support.command_line import one, plain, ready, rows
from tests.web.player import answer, click, lacks, pick, sees, tap, unfold, write


def test_traits_and_the_scene_are_one_tap_each_and_an_npc_does_not_join(page):
    click(page, "+ Character")
    write(page, "Name", "Ada")
    click(page, "Add", "Edit Ada", "+ Trait")
    page.keyboard.type("acrobat")  # the new box has the keys
    write(page, "Pool 1 name", "Mind")
    write(page, "Pool 3 name", "Hands")
    click(page, "Save", "+ Scene factor")
    write(page, "Name", "rain")
    page.keyboard.press("Enter")
    click(page, "acrobat +1", "rain −1")
    assert ready() == {"Mind": 2, "Heart": 3, "Hands": 4}
    tap(page, 4, 4)
    sees(page, "#stage", "4 + 4 + 1 (acrobat) - 1 (rain) = 8")

    click(page, "acrobat +1", "rain −1", "NPC")
    expect(page.get_by_role("textbox", name="NPC's name")).to_be_focused()
    page.keyboard.type("guard\n55")
    sees(page, "#stage", "guard", "5 + 5 - 1 (rain) = 9")
    assert [each["name"] for each in one("status")["characters"]] == ["Ada"]

    click(page, "Contest")
    click(page, "acrobat +1", inside="[aria-label='Side 1']")
    click(page, "rain −1", inside="[aria-label='Side 2']")
    sees(page, "#roll", "Ada +1 (acrobat) against Foe -1 (rain)")
    click(page, "Clear the scene")
    sees(page, "#roll", "Ada +1 (acrobat) against Foe +0")
    click(page, "Edit Ada", "Remove trait 1", "Save")
    sees(page, "#roll", "Ada +0 against Foe +0")


def test_aid_has_a_name_and_can_be_the_whole_partys(page):
    unfold(page, "Stakes")
    pick(page, "Bank aid for", "On a success, bank aid for the whole party")
    write(page, "Aid's name", "a rope")
    tap(page, 6, 6)
    click(page, "+ Party aid")
    write(page, "Name", "map")
    pick(page, "Strength", "+2 lasting")
    click(page, "Add", "Use party aid map +2 lasting")
    sees(page, "#party", "a rope +1", "map +2 lasting")
    page.get_by_role("button", name="Discard a rope +1").dblclick(delay=100)
    lacks(page, "#party", "rope")
    tap(page, 3, 3)
    sees(page, "#stage", "map", "= 8")
    click(page, "Edit Player")
    pick(page, "Bank aid", "Bank aid +3")
    write(page, "Aid's name", "luck")
    click(page, "Save")
    sees(page, "#party", "Banked aid: luck +3", "map")


def test_a_bonus_takes_a_note_and_everyone_rests(page):
    plain("party add Bo")
    plain("party edit Bo --ready Hands=1 --ready Mind=1")
    plain("tide Mind --dice 4,4,4")
    click(page, "Everyone rests")
    expect(page.locator("dialog").get_by_role("button", name="Rest")).to_be_disabled()
    click(page, "Cancel")
    page.keyboard.type("r")
    expect(page.locator("#asks .option").first).to_be_focused()
    write(page, "Bonus effect", "a door")
    answer(page, "bonus")
    sees(page, "#stage", "a door")
    assert rows("log")[-1]["notes"] == {"effect": "a door"}
    click(page, "Everyone rests")
    expect(page.get_by_label("Bo refills").locator(":checked")).to_contain_text("Mind")
    pick(page, "Bo refills", "Hands, with 1 of 2 ready")
    click(page, "Rest", inside="dialog")
    sees(page, "#party", "Rests today: 1")
    assert ready("--as Player")["Mind"] == 4
    assert ready("--as Bo") == {"Hands": 2, "Heart": 3, "Mind": 1}
