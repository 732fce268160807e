"""Keys, double clicks and haste, in real Chromium."""

from playwright.sync_api import expect

from tests.support.command_line import one, plain, rows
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


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_faces_typed_after_any_click_roll_once_and_press_nothing(page):
    plain("cubes --dice 6,6 --bank-for Player")
    click(page, "Use aid +1")
    page.keyboard.type("3 4")
    sees(page, "#stage", "3 + 4 + 1 (banked aid) = 8")
    click(page, "Modifier up")
    page.keyboard.type("2+ 2 \n")
    sees(page, "#stage", "2 + 2 + 1 = 5")
    page.locator("#roll").click()
    sees(page, "#stage", "#4")
    page.keyboard.type("3,7")
    sees(page, "#toast", "A d6 has no 7.")
    page.keyboard.type("5\n")
    sees(page, "#stage", "3 + 5 = 8")
    page.get_by_label("Private").check()
    page.keyboard.type("1 2")
    sees(page, "#stage", "#6 is covered")
    pick(page, "Difficulty", "hard (−2)")
    page.keyboard.type("r")
    sees(page, "#stage", "#7", "- 2 (hard)")
    for key in ("Tab", "Shift+Tab"):  # in a list that is reached so, letters find an entry
        page.keyboard.press(key)
    page.keyboard.type("hard")
    sees(page, "#roll", "-2")
    write(page, "Real dice", "5 5\n\n")
    sees(page, "#stage", "5 + 5 - 2 (hard)")
    page.keyboard.type("u")
    sees(page, "#stage", "#8 is undone")
    sources = [row.get("source") for row in rows("log")]
    assert sources == ["typed"] * 3 + ["rolled", "typed", "typed", "rolled", "typed", None]


def test_presses_keep_their_order_while_the_server_is_slow(page):
    hold_requests(page)
    page.locator("#party").get_by_role("button", name="Mind").click()
    page.keyboard.type("rr")
    let_requests_go(page)
    sees(page, "#stage", "Player rolls Mind")
    assert [row["type"] for row in rows("log")] == ["tide"]

    plain("party add Bo")
    page.locator("#party").get_by_role("button", name="Bo", exact=True).click()
    click(page, "Dice")
    write(page, "Dice notation", "")
    hold_requests(page)
    page.keyboard.type("2d\n2d4+1\nd8")
    let_requests_go(page)
    sees(page, "#roll", "Bo, 1d8")
    holds(page, "Dice notation", "d8")
    assert all(row["notation"] == "2d4+1" for row in rows("log")[2:])


def test_notation_typed_with_no_box_in_sight_is_never_taken_for_faces(page):
    hold_requests(page)
    page.keyboard.type("d2d20kh1+55")
    page.keyboard.press("Backspace")
    page.keyboard.type(" vs 15\n")
    let_requests_go(page)
    sees(page, "#stage", "2d20kh1+5 vs 15")
    for number, typed in enumerate(("2d6+1", "d20", "d10d4"), 2):
        page.wait_for_timeout(300)  # an Enter any sooner counts as the same press
        click(page, "2 Clacky Cubes")
        sees(page, "#roll", "2d6")
        page.keyboard.type(f"{typed}\n")
        sees(page, "#stage", f"#{number}")
    page.keyboard.press("Escape")
    page.wait_for_timeout(300)
    page.keyboard.type("3d8\n")  # the d20 that is set up sends digits to the box for faces
    sees(page, "#stage", "3d8")
    plain("set system blades")
    sees(page, "#roll", "1d6kh1")
    page.keyboard.press("Escape")
    page.wait_for_timeout(300)
    page.keyboard.type("2d6\n")  # one face is all that this roll needs
    sees(page, "#stage", "2d6kh1")
    page.keyboard.press("Escape")
    page.keyboard.type("5")
    sees(page, "#stage", "1d6kh1")
    plain("set games cubes")
    sees(page, "#roll", "2d6")
    page.keyboard.type("d2d6+1 bar")
    sees(page, "#toast", "does not play Dice")
    click(page, "+ Factor")
    page.keyboard.type("rain\n++34")
    sees(page, "#stage", "3 + 4 - 1 (rain) + 2 = 8")
    rolled = [row.get("notation", row["type"]) for row in rows("log") if "faces" in row]
    assert rolled == ["2d20kh1+5", "2d6+1", "1d20", "10d4", "3d8", "2d6kh1", "1d6kh1", "cubes"]


def test_a_double_click_counts_once_except_where_it_means_two(page):
    plain("party edit --ready Hands=0 --ready Mind=1")
    click(page, "Rest Player")
    page.locator("dialog").get_by_role("button", name="Heart").dblclick(delay=80)
    sees(page, "dialog", "Rest anyway", "Heart")
    click(page, "Cancel", "Rest Player")
    page.locator("dialog").get_by_role("button", name="Hands").dblclick(delay=80)
    sees(page, "#party", "Rests today: 1")
    button(page, "Everyone sleeps").dblclick(delay=150)
    sees(page, "#history", "sleeps")
    button(page, "Undo #3").dblclick(delay=150)
    button(page, "Redo #3").dblclick(delay=150)
    sees(page, "#history", "#3 is put back")
    for name in ("+ Helper", "NPC", "Modifier up", "Modifier up"):
        button(page, name).dblclick(delay=30)
    page.get_by_label("Private").dblclick()
    click(page, "+ Factor")  # +4 is more than one factor can be
    sees(page, "#roll", "Stranger", "+5")
    expect(page.get_by_role("combobox", name="Factor 2")).to_be_visible()
    button(page, "Face 3").dblclick(delay=80)
    sees(page, "#stage", "#6 is covered")
    tap(page, 1)
    button(page, "Face 2").dblclick(delay=150)
    sees(page, "#stage", "1 + 2 = 3")
    holds(page, "Real dice", "")
    kinds = ["edit", "rest", "sleep", "undo", "redo", "cubes", "cubes"]
    assert [row["type"] for row in rows("log")] == kinds
    assert rows("log")[-2]["total"] == 11


def test_a_refusal_goes_with_its_cause_and_speak_says_when_it_cannot(page):
    write(page, "Real dice", "9 9\n")
    sees(page, "#toast", "from 1 to 6")
    page.keyboard.press("Escape")
    click(page, "Speak", "+ Character")
    write(page, "Name", "Player\n")
    sees(page, "dialog .refusal", "Player")
    page.keyboard.type("2")
    expect(page.locator("dialog .refusal")).to_be_empty()
    page.keyboard.press("Escape")
    write(page, "Real dice", "7\n")
    expect(page.locator("#toast")).not_to_be_empty()
    plain("cubes --dice 1,1")
    expect(page.locator("#toast")).to_be_empty(timeout=5000)  # left alone, it would stay for 10 s

    page.reload()
    sees(page, "#banners", "stays silent")
    page.locator("#stage").click()
    lacks(page, "#banners", "silent")


def test_the_history_is_searched_and_campaigns_are_renamed_and_archived(page):
    plain("party add Zoë")
    plain("cubes --as Zoë --dice 3,3 --mod 2 --intent", "cross the bridge")
    plain("cubes --as Player --dice 3,3")
    plain("cubes --as Zoë --dice 6,6 --private --intent", "burn the bridge")
    sees(page, ".entries", "3 + 3 + 2 = 8", "cross the bridge", "3 + 3 = 6")
    lines = page.locator(".entry-line")
    page.keyboard.type("/bridge")
    expect(lines).to_have_count(1)
    plain("cubes --as Player --dice 1,1 --intent", "mend the bridge")
    expect(lines).to_contain_text(["mend", "cross"])
    click(page, "Clear the search")
    expect(lines).to_have_count(5)
    page.keyboard.type("/bridge")
    click(page, "Filter")
    pick(page, "Whose events", "Zoë")
    expect(lines).to_have_count(1)
    pick(page, "Which events", "Private")
    expect(lines).to_contain_text(["A private roll"])

    pick(page, "Campaign", "New campaign…")
    write(page, "Name", "main\n")
    sees(page, "dialog .refusal", "Main")
    pick(page, "It plays", "Fate (4dF)")
    write(page, "Name", "Reef\n")
    holds(page, "Search the history", "")
    page.keyboard.type("mr")  # the list has the focus, and entries that begin with both
    sees(page, "#stage", "Player rolls 4dF")
    pick(page, "Campaign", "Rename, archive or carry…")
    click(page, "Rename Main")
    page.keyboard.type("Old days\n")
    click(page, "Archive Old days")
    sees(page, "dialog", "Archived")
    lacks(page, "#header select", "Old days")
    click(page, "Restore Old days")
    sees(page, "#header select", "Old days")  # the dialog has changed its height by now
    click(page, "Close")
    pick(page, "Campaign", "Old days")
    sees(page, "#party", "Zoë")
    assert one("status")["campaign"] == "Old days"
    pick(page, "Campaign", "Rename, archive or carry…")
    click(page, "Archive Old days")
    sees(page, "#toast", "Old days is archived, and Reef is open.")
