"""The virtual tray, photos and the demo clip on the page, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from rolltray.app.tray_service import DOUBLE_CLICK_S
from rolltray.vision.proof import TILE_PX
from tests.support import evenings
from tests.support.command_line import one, plain, ready, rows
from tests.support.stream_server import Phone
from tests.web.devices import D4_AT_S, D6_AT_S, doubtful, drop, plug_in, still
from tests.web.player import (
    answer,
    click,
    hold_requests,
    lacks,
    let_requests_go,
    pick,
    sees,
    set_up_pool,
    tap,
    unfold,
    write,
)
from tools.film import acts


def test_the_virtual_trays_buttons_play_both_games_with_the_pages_notes(page):
    plug_in(page)
    page.get_by_role("button", name="RIGHT").hover()
    page.mouse.down()
    expect(page.locator("#roll")).to_contain_text(re.compile(r"2d6 \+[2-9]"))  # a hold repeats
    page.mouse.up()
    unfold(page, "Stakes")
    for note in ("Intent", "Risk"):
        write(page, note, "the rope")
    page.get_by_role("button", name="ROLL", exact=True).dblclick()
    sees(page, "#stage", "the rope")
    expect(page.locator(".leds .lit")).to_have_attribute("d", re.compile("h0"))
    assert one("cubes --dice 6,6")["keeper"] == "tray"
    sees(page, "#stage", "6 + 6 = 12")
    set_up_pool(page, "Player", "Hands")
    page.wait_for_timeout(1000 * DOUBLE_CLICK_S)
    click(page, "ROLL")
    sees(page, "#stage", "Player rolls Hands")
    sees(page, "#history .heading", "Undo tray #3")
    expect(page.get_by_role("button", name="Correct tray #3")).to_be_visible()
    assert [(row["keeper"], row["type"]) for row in rows("log")] == [
        ("tray", "cubes"),
        ("tray", "cubes"),
        ("tray", "tide"),
    ]


def test_the_virtual_tray_plays_while_it_is_unplugged(page):
    plug_in(page)
    click(page, "Unplug")
    sees(page, ".whose", "unplugged")
    page.get_by_role("button", name="ROLL", exact=True).press("Space")
    plug_in(page, "Plug in")
    sees(page, "#stage", "Player rolls 2d6")
    assert [row["keeper"] for row in rows("log")] == ["tray"]


@pytest.mark.slow
def test_the_demo_has_a_stage_of_its_own_and_keeps_nothing(page):
    click(page, "Play the demo clip")
    sees(page, "#demo", "nothing is kept", "rolls")
    expect(page.locator("#demo .die").first).to_be_visible()
    expect(page.locator("#stage")).to_be_hidden()
    tap(page, 1, 2)
    expect(page.locator("#stage .roll")).to_be_visible()
    click(page, "Close the demo")
    expect(page.locator("#demo")).to_have_count(0)
    assert [row["faces"] for row in rows("log")] == [[1, 2]]


def test_an_unplugged_trays_party_plays_on_and_goes_back(page):
    plug_in(page)
    set_up_pool(page, "Player", "Mind")
    tap(page, 4, 4, 4)
    answer(page, "bonus")
    page.get_by_label("Private").check()
    click(page, "Unplug")
    sees(page, ".whose", "unplugged")
    click(page, "Play on here")
    sees(page, ".whose", "Laptop's table")
    assert ready()["Mind"] == 2
    assert one("tide Hands --dice 3,3")["private"]
    plain("choose waive")
    plug_in(page, "Plug in")
    expect(page.locator("#party").get_by_role("img", name="1 of 2 ready")).to_be_visible()
    sees(page, "#history", "come across from the laptop")
    plain("party add Bo")
    sees(page, "#party", "Bo")
    click(page, "Push party")
    sees(page, "dialog", "Warning: the tray has been played")
    click(page, "Copy the party")
    expect(page.locator("dialog, .banner")).to_have_count(0)
    assert (one("status")["keeper"], ready()) == ("tray", {"Hands": 1, "Heart": 3, "Mind": 2})


def test_dropped_photos_roll_both_games_and_keep_their_proof(page):
    hold_requests(page)
    drop(page, still(D6_AT_S), still(D4_AT_S))
    sees(page, "#banners", "Reading 2 photos")
    let_requests_go(page)
    sees(page, "#stage", "3 + 6 = 9")
    proof = page.get_by_role("img", name="The dice of #1")
    expect(proof).not_to_have_js_property("naturalWidth", 0)
    expect(page.get_by_role("combobox", name="Which pool")).to_be_visible()
    assert len(rows("log")) == 1
    pick(page, "Which pool", "Heart")
    click(page, "Use 1, 4, 2")
    sees(page, "#stage", "Player rolls Heart", "1 success")


def test_an_unsure_die_is_one_tap_to_change(page):
    drop(page, doubtful())
    expect(page.get_by_role("group", name="Die 2")).to_be_visible()
    assert rows("log") == []
    click(page, "Die 2 is 5")
    sees(page, "#stage", "3 + 5 = 8")


def test_a_throw_of_many_dice_asks_only_about_the_doubtful_one(page):
    stage = evenings.felt_stage(die_px=96)
    for face, place in enumerate((90 + 100j, 220 + 250j, 350 + 110j, 480 + 250j, 625 + 120j), 1):
        acts.lay(stage, *evenings.dice(stage, evenings.WHITE_D6), place, face)
    plain("set system blades")
    drop(page, stage.shoot())
    question = page.locator("#question")
    expect(question.get_by_role("group", name=re.compile(r"^Die \d$"))).to_have_count(1)
    expect(question.locator("img")).to_have_js_property("naturalWidth", TILE_PX)
    click(page, "Die 5 is 6")
    sees(page, "#stage", "5d6kh1")
    assert rows("log")[-1]["faces"] == [1, 2, 3, 4, 6]


def test_a_questions_faces_can_be_typed(page):
    drop(page, doubtful())
    write(page, "The faces", "2 4")
    page.keyboard.press("Enter")
    sees(page, "#stage", "2 + 4 = 6")


@pytest.mark.slow
def test_a_phones_stream_is_seen_framed_and_gives_a_pool_its_colour(page):
    with Phone(still(D4_AT_S), fps=5) as phone:
        click(page, "Choose a camera")
        write(page, "A phone's stream URL", phone.url)
        click(page, "Watch the stream")
        expect(page.locator(".outline")).to_have_count(3)
        click(page, "Pool colour")
        sees(page, "dialog", "look blue")
        sees(page, "#banners", "Resume")
        click(page, "Use this colour")
        sees(page, "#history", "Hands 2 (blue)")
        click(page, "Tray area")
        picture = page.locator("dialog .preview")
        box = picture.bounding_box()
        corner = {"x": 0.63 * box["width"], "y": box["height"] - 2}
        picture.drag_to(picture, source_position={"x": 2, "y": 2}, target_position=corner)
        click(page, "Keep this area")
        expect(page.locator(".outline")).to_have_count(2)
        page.get_by_label("Private").check()
        expect(page.locator(".preview")).to_have_count(0)
        click(page, "Look at the camera's picture")
        expect(page.locator(".outline")).to_have_count(2)
        click(page, "Stop")
        expect(page.get_by_role("button", name="Forget this camera")).to_be_visible()
        lacks(page, "#banners", "Resume")
    assert [row["type"] for row in rows("log")] == ["edit"]
