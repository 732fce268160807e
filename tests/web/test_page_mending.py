"""Undo, redo and correction on the page, in real Chromium."""

from playwright.sync_api import expect

from tests.support.command_line import plain, ready, rows
from tests.web.player import click, holds, lacks, pick, sees, tap, unfold, write


def test_one_roll_is_undone_alone_and_a_set_up_comes_back(page):
    plain("party add Bo")
    plain("tide Mind --dice 4,1,1")
    plain("cubes --as Bo --dice 2,2")
    click(page, "Undo only #2")
    sees(page, "#stage", "2 + 2", "#2 is undone")
    assert ready("--as Player")["Mind"] == 4
    page.keyboard.type("y")
    sees(page, "#stage", "#2 is put back")
    assert ready("--as Player")["Mind"] == 3

    click(page, "2 Clacky Cubes", "Modifier up")
    unfold(page, "Stakes")
    write(page, "Intent", "up")
    tap(page, 3, 4)
    click(page, "Undo #6")
    sees(page, "#roll", "2d6 +1")
    holds(page, "Intent", "up")
    click(page, "Redo #6")
    sees(page, "#stage", "3 + 4 + 1 = 8")
    expect(page.get_by_role("button", name="Redo")).to_have_count(0)


def test_a_roll_gets_another_roller_pool_cost_or_modifier(page):
    sent = []
    page.on("request", lambda request: request.post_data and sent.append(request.post_data_json))
    plain("party add Bo")
    plain("tide Mind --dice 4,1,1 --cost Hands")
    click(page, "Correct #2")
    click(page, "Correct", inside="dialog")
    sees(page, "dialog", "Nothing is changed")
    pick(page, "Rolled by", "Bo")
    pick(page, "Pool", "Heart")
    pick(page, "Cost", "No cost")
    click(page, "Correct", inside="dialog")
    sees(page, "#stage", "Bo rolls Heart")
    assert sent[-1]["command"].keys() == {"id", "type", "of", "of_table", "roller", "pool", "cost"}
    assert ready("--as Player") == {"Hands": 2, "Heart": 3, "Mind": 4}
    assert ready("--as Bo") == {"Hands": 2, "Heart": 2, "Mind": 4}
    sees(page, "[data-replaced]", "#2", "replaced by a correction")
    expect(page.get_by_role("button", name="Correct #2")).to_have_count(0)

    plain("cubes --dice 3,3 --mod 2 --difficulty hard")
    click(page, "Correct #4")
    sees(page, "dialog output", "+2")
    click(page, "Modifier up", "Modifier up", "Correct", inside="dialog")
    sees(page, "#stage", "3 + 3 + 4 - 2 (hard) = 8")


def test_a_deadlock_is_judged_again_in_one_click_and_a_side_is_corrected(page):
    plain("contest elf:2,2 orc:1,2")
    sees(page, "#stage", "Standstill")
    click(page, "Make the deadlock a risk")
    sees(page, "#stage", "Worse than the risk", "Make the deadlock a standstill")
    click(page, "Correct #2")
    pick(page, "Side to change", "elf")
    write(page, "Rolled by", "Player", "combobox")
    click(page, *["Modifier up"] * 4, inside="dialog")
    pick(page, "Deadlock", "Deadlock: standstill")
    click(page, "Correct", inside="dialog")
    sees(page, "#stage", "2 + 2 + 4 = 8", "Full success")
    lacks(page, "#stage", "Make the deadlock")
    last = rows("log")[-1]
    assert (last["deadlock"], last["sides"][0]["name"]) == ("standstill", "Player")
