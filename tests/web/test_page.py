"""Scenes of both games on the laptop's table, in real Chromium."""

from playwright.sync_api import expect

from tests.support.command_line import one, plain, ready, rows
from tests.support.history import fill
from tests.support.page import ForkedServer
from tests.web.player import answer, click, lacks, pick, sees, set_up_pool, tap, unfold, write

ATTACK = "<img src=x onerror=alert(1)>"


def test_a_scene_of_2_clacky_cubes(page):
    click(page, "Modifier down", "+ Factor", "+ Factor", "+ Helper")
    write(page, "Factor 1 name", "rain")
    pick(page, "Factor 2", "+2")
    write(page, "Helper 1 name", "Bo")
    pick(page, "Difficulty", "hard (−2)")
    unfold(page, "Stakes")
    write(page, "Intent", "secure the rope")
    write(page, "Risk", "it snaps")
    pick(page, "Bank aid for", "On a success, bank aid for Player")
    pick(page, "Strength to bank", "+3")
    sees(page, ".odds", "42% to succeed at +0 (15 in 36)")
    tap(page, 3, 5)
    sees(page, "#stage", "3 + 5 - 1 (rain) + 2 - 2 (hard) + 1 (aid from Bo) = 8", "secure the rope")
    expect(page.get_by_role("textbox", name="Intent")).to_have_value("")

    click(page, "Use aid +3")
    write(page, "Real dice", "1 + 2")
    page.keyboard.press("Enter")
    sees(page, "#stage", "1 + 2 + 3 (banked aid) = 6", "Failure")
    click(page, "Correct #2")
    write(page, "The right faces", "7 1")
    click(page, "Correct", inside="dialog")
    sees(page, "dialog", "from 1 to 6, not 7")
    write(page, "The right faces", "4 2")
    page.keyboard.press("Enter")
    sees(page, "#stage", "= 9", "The faces were 1, 2.")
    click(page, "Copy #3")
    assert "4 + 2 + 3 (banked aid) = 9 -> Success" in page.evaluate(
        "navigator.clipboard.readText()"
    )
    click(page, "Undo #3")
    sees(page, "#stage", "= 6", "#3 is undone")


def test_a_contest(page):
    click(page, "Contest", "+ Side")
    third = page.get_by_role("group", name="Side 3")
    write(third, "Name", "troll", "combobox")
    third.get_by_role("button", name="Modifier down").click()
    third.locator("summary").click()
    write(third, "Risk", "turns to stone")
    pick(page, "Deadlock", "Deadlock: risk")
    sees(page, "#roll", "Player +0 against Foe +0 against troll -1")
    tap(page, 3, 4, 2)
    sees(page, ".next-die", "Foe's second die")
    tap(page, 2, 2, 2)
    expect(page.locator("#stage .verdict")).to_have_text(
        ["✕Suffers the risk"] * 2 + ["✕Worse than the risk"]
    )
    sees(page, "#stage", "turns to stone")
    click(page, "Set up the sides")
    page.locator("#roll").click()
    sees(page, "#stage", "#2", "troll")


def test_a_scene_of_tidepool_with_a_reload_during_the_choice(page):
    click(page, "+ Character")
    write(page, "Name", "Zoë")
    pick(page, "Pool 3 colour", "blue")
    click(page, "Add")
    set_up_pool(page, "Zoë", "Mind")
    sees(page, ".counts", "Exhausts 1 25%", "Exhausts 1 56%", "Exhausts 2 6%")
    pick(page, "Cost", "Cost: one Heart die")
    tap(page, 3, 3, 1)
    sees(page, "#stage", "Effortless success")
    page.reload()
    sees(page, "#asks", "Heart 3 → 2, Mind 3 → 4")
    sees(page, "#roll", "Zoë must choose first")
    click(page, "Dice")
    sees(page, "#roll", "Zoë, 1d20")  # the engine allows that, since it changes nothing
    answer(page, "restore")
    sees(page, "#stage", "3, 3, 1", "The cost is paid")
    assert ready("--as zoë") == {"Hands": 2, "Heart": 2, "Mind": 4}

    set_up_pool(page, "Zoë", "Hands")
    page.locator(".counts button").first.click()
    sees(page, "#roll", "1d4")
    tap(page, 2)
    answer(page, "sacrifice Mind")
    expect(page.locator("#party").get_by_role("img", name="0 of 4 ready, blue")).to_be_visible()
    click(page, "Rest Zoë")
    page.locator("dialog").get_by_role("button", name="Mind").click()
    sees(page, "#party", "Rests today: 1")
    click(page, "Everyone sleeps")
    sees(page, "#stage", "The whole party sleeps")
    set_up_pool(page, "Zoë", "Heart")
    page.locator("#roll").click()
    sees(page, "#stage", "Zoë rolls Heart")
    assert rows("log")[-1]["source"] == "rolled"


def test_a_new_character_may_roll_every_size(page):
    click(page, "+ Character")
    write(page, "Name", "Bo")
    pick(page, "Pool 2 colour", "red")
    click(page, "Roll every size", "Add")
    sees(page, "#history", "each halved")
    (bo,) = one("status --as Bo")["characters"]
    assert [pool["colour"] for pool in bo["pools"]] == [None, "red", None]
    assert all(pool["ready"] == pool["size"] for pool in bo["pools"])


def test_editing_the_party_the_rules_and_the_campaign(page):
    click(page, "Edit Player")
    write(page, "Name", "Ada")
    pick(page, "Pool 2 ready", "1 ready")
    pick(page, "Pool 3 size", "Size 2")
    pick(page, "Bank aid", "Bank aid +2 lasting")
    click(page, "Remove pool 1", "+ Pool")
    write(page, "Pool 3 name", "Luck")
    click(page, "Save")
    sees(page, "#party", "Ada", "Banked aid: +2 lasting")
    assert ready() == {"Heart": 1, "Mind": 2, "Luck": 2}
    click(page, "Rules")
    pick(page, "Resolution", "basic")
    click(page, "Close")
    expect(page.get_by_role("group", name="Modifier")).to_have_count(0)
    pick(page, "Campaign", "New campaign…")
    write(page, "Name", "Reef")
    click(page, "Start")
    sees(page, "#party", "Player")
    assert one("status")["campaign"] == "Reef"
    pick(page, "Campaign", "Main")
    sees(page, "#history", "Resolution is now basic")


def test_a_double_click_is_one_roll_and_two_tabs_and_a_terminal_agree(page, server, visit):
    other = visit(server.url)
    page.locator("#roll").dblclick(delay=60)
    sees(other, "#stage", "#1")
    click(other, "Modifier up")
    sees(page, "#roll", "2d6 +1")
    plain("cubes --dice 6,6")
    for tab in (page, other):
        sees(tab, "#stage", "#2", "6 + 6 + 1 = 13")
    assert len(rows("log")) == 2


def test_what_was_being_typed_does_not_outlive_its_roll(page):
    page.get_by_label("Private").check()
    unfold(page, "Stakes")
    page.get_by_role("textbox", name="Intent").press_sequentially("poison")
    click(page, "Modifier up")
    sees(page, "#roll", "+1")
    page.get_by_role("textbox", name="Intent").focus()
    assert one("cubes --dice 6,6")["notes"] == {"intent": "poison"}
    sees(page, "#stage", "#1")
    expect(page.get_by_role("textbox", name="Intent")).to_have_value("")
    page.evaluate("document.querySelector('[aria-label=Risk]').focus()")
    page.keyboard.type("po")
    page.evaluate("document.activeElement.remove()")  # as a roll from elsewhere does
    page.keyboard.type("uring")
    page.keyboard.press("Escape")
    page.keyboard.type("11")
    sees(page, "#stage", "#2", "1 + 1")
    assert [(row["type"], row["private"]) for row in rows("log")] == [
        ("cubes", True),
        ("cubes", False),
    ]


def test_nothing_half_done_follows_to_another_character_or_table(page):
    plain("party add Bo")
    set_up_pool(page, "Player", "Mind")
    unfold(page, "Intent and terms")
    write(page, "Terms", "lose the pack")
    tap(page, 3)
    set_up_pool(page, "Bo", "Hands")
    tap(page, 4, 1)
    sees(page, "#stage", "4, 1")
    assert rows("log")[-1]["notes"] == {}
    click(page, "Correct #2")
    plain("set campaign Other")
    expect(page.locator("dialog")).to_have_count(0)


def test_the_keyboard_alone_and_the_result_aloud(page):
    page.evaluate("window.said = []; speechSynthesis.speak = (words) => said.push(words.text); 0")
    page.get_by_role("button", name="Speak").press("Enter")
    page.keyboard.type("++-44")
    sees(page, "#spoken", "Player rolls 2d6. 9. Success.")
    assert page.evaluate("said") == ["Player rolls 2d6. 9. Success."]
    plain("tide Mind --dice 4,4")
    sees(page, "#asks", "restore")
    page.keyboard.type("c\n")
    sees(page, "#stage", "One die is restored")
    page.keyboard.type("u")
    sees(page, "#asks", "restore")
    controls = page.locator("button, input, select").evaluate_all(
        "all => all.map(e => e.ariaLabel || e.closest('label')?.innerText || e.textContent)"
    )
    assert all(controls)


def test_names_and_notes_stay_text(page, server, visit):
    plain("party add", ATTACK, f"{ATTACK[:20]}=2")
    plain("cubes --dice 6,6 --as", ATTACK, "--intent", ATTACK, "--campaign", "Main")
    for tab in (page, visit(f"{server.url}/overlay?pools")):
        sees(tab, ".roll", f"{ATTACK} rolls 2d6")
        sees(tab, ".roll .meaning", ATTACK)
        assert tab.locator("img[src=x]").count() == 0


def test_the_page_and_the_overlay_outlive_a_restart(rolltray_home, visit):
    server = ForkedServer(rolltray_home)
    with server:
        page, overlay = visit(server.url), visit(f"{server.url}/overlay")
        tap(page, 1, 1)
        sees(overlay, ".roll", "#1")
    sees(page, ".whose", "not running")
    click(page, "Fairness")
    sees(page, "dialog", "did not answer", "Try again")
    plain("cubes --dice 2,2")
    with server:
        sees(page, "dialog", "d6s")
        lacks(page, "dialog", "did not answer")
        click(page, "Close")
        sees(overlay, ".roll", "#2")
        sees(page, ".whose", "Laptop's table")
        tap(page, 3, 3)
        sees(page, "#stage", "#3")


def test_the_overlay_is_transparent_and_leaves_out_private_rolls(page, server, visit):
    plain("tide Mind --dice 4,1,1")
    overlay = visit(f"{server.url}/overlay?pools")
    sees(overlay, ".roll", "Player rolls Mind")
    expect(overlay.get_by_role("img", name="3 of 4 ready")).to_be_visible()
    assert overlay.locator("[data-fresh]").count() == 0
    page.get_by_label("Private").check()
    tap(page, 6, 6)
    sees(page, "#history", "private")
    plain("party add Bo")
    sees(overlay, ".party", "Bo")
    sees(overlay, ".roll", "Player rolls Mind")
    paint = (
        "[...document.querySelectorAll('html, body')].map(e => getComputedStyle(e).backgroundColor)"
    )
    assert overlay.evaluate(paint) == ["rgba(0, 0, 0, 0)"] * 2


def test_a_long_history_its_charts_and_its_export(page, rolltray_home):
    fill(rolltray_home, 300)
    expect(page.locator(".entry-line")).to_have_count(40)
    click(page, "Earlier")
    expect(page.locator(".entry-line")).to_have_count(80)
    click(page, "Fairness")
    d6 = next(
        group for group in one("fairness")["dice"] if group["title"] == "d6s rolled by Rolltray"
    )
    chart = page.locator("figure", has_text="d6s rolled by Rolltray")
    expect(chart).to_contain_text(d6["words"])
    heights = chart.locator("rect").evaluate_all("all => all.map(e => e.getBBox().height)")
    scales = {round(height / count, 2) for height, count in zip(heights, d6["counts"], strict=True)}
    assert len(scales) == 1
    click(page, "Close", "Share")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_bytes().decode() == plain("export")
