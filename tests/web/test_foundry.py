"""The Foundry module in Chromium, on another origin, between a stand-in and the real server."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.clips import clip
from tests.support.command_line import one, plain, rows
from tests.support.evenings import WHITE_D6
from tests.support.waiting import until
from tests.web.inspection import drawn, faults, left_to_right
from tests.web.player import click, sees, tap, write

pytestmark = pytest.mark.slow

STAND_IN = Path(__file__).parents[1] / "standin/foundry"


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Foundry's. The module is installed there as a user would install it."""
    folder = shutil.copytree(STAND_IN, tmp_path_factory.mktemp("foundry") / "Data")
    (folder / "modules").mkdir()
    plain("foundry", folder / "modules")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as files:
        threading.Thread(target=files.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://localhost:{files.server_port}"
        files.shutdown()


@pytest.fixture
def foundry(server, address, visit):
    tab = visit(address)
    configure(tab, "Rolltray's address", server.url)
    connect(tab, one("pair Foundry --origin", address)["token"])
    return tab


def configure(foundry, setting, value):
    write(foundry, setting, value)
    foundry.keyboard.press("Tab")


def connect(foundry, token):
    configure(foundry, "Token", token)
    foundry.wait_for_function("sessionStorage['rolltray.place']")


def roll(foundry, formula):
    write(foundry, "Chat", f"{formula}\n")


def chat(foundry, *results):
    expect(foundry.locator("#chat b")).to_have_text(list(results))


def asks(page, dice, purpose):
    sees(page, "#stage .call", f"Foundry asks for {dice}", purpose)
    sees(page, "#roll", dice.replace(" ", ""), purpose)


def asks_nothing(page):
    expect(page.locator("#stage .call")).to_have_count(0)
    sees(page, "#roll", "2d6")


def next_notation():
    return one("status")["next"].get("notation", "")


def throw(purpose, faces):
    """From a terminal, once Rolltray has set up the roll with this purpose."""
    until(lambda: next_notation().endswith(purpose))
    plain("roll --dice", faces)


@contextmanager
def stopped(server):
    server.__exit__()
    yield
    server.__enter__()


def test_from_pairing_on_the_page_to_advantage_an_exploding_die_and_a_d100(page, address, visit):
    foundry = visit(address)
    roll(foundry, "1d4")
    sees(foundry, "#notifications", "not paired yet")
    click(foundry, "Submit")
    plain("pair Other --origin", f"https://{'long' * 15}.example")
    click(page, "Share", "Pair a program")
    write(page, "Its address", f"{address}/game\n")
    token = page.locator(".token").inner_text()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the module").click()
    assert b"rolltray/module.json" in download.value.path().read_bytes()
    page.set_viewport_size({"width": 340, "height": 800})
    assert faults(page, "dialog") == []
    page.keyboard.press("Escape")
    configure(foundry, "Rolltray's address", page.url)
    connect(foundry, token)

    roll(foundry, "2d20kh + 1d4 + 5 # <i>Stealth</i> &lt;3")
    asks(page, "2d20 + 1d4", "Stealth <3")
    assert faults(page, "#stage") == []
    page.keyboard.type("17 3 2\n")
    made = ["1d4: [1] = 1", "2d20kh + 1d4 + 5: [17 3 2] = 24"]
    chat(foundry, *made)

    roll(foundry, "1d6x")
    for count, (purpose, face) in enumerate([("1d6x", 6), ("exploding", 6), ("exploding", 2)], 1):
        sees(page, "#history", f"#{count}")
        asks(page, "1d6", purpose)
        tap(page, face)
    made.append("1d6x: [6 6 2] = 14")
    chat(foundry, *made)

    roll(foundry, "1d100")
    asks(page, "1d100", "1d100")
    click(page, "Digit 4", "Digit 7", "The d100 shows 47")
    chat(foundry, *made, "1d100: [47] = 47")
    asks_nothing(page)
    plain("undo")
    sees(foundry, "#notifications", "Foundry keeps the dice")

    click(page, "Share", "Pair a program", "Revoke Foundry")
    sees(foundry, "#notifications", "wrong or revoked")


def test_a_roll_that_is_cancelled_at_either_end_or_reloaded_takes_no_later_dice(foundry, page):
    for end in (partial(click, foundry, "Close"), foundry.reload):
        roll(foundry, "1d20")
        asks(page, "1d20", "1d20")
        end()
        asks_nothing(page)
    roll(foundry, "1d8")
    click(page, "Decline")
    sees(foundry, "#notifications", "the player declined")
    plain("roll '1d8 # Foundry: 1d8' --dice 8")
    click(foundry, "Submit")
    configure(foundry, "Roll mode", "gmroll")
    roll(foundry, "1d12")
    sees(foundry, "#notifications", "Your roll mode is private")
    asks_nothing(page)
    click(foundry, "Submit")
    chat(foundry, "1d20: [1] = 1", "1d8: [1] = 1", "1d12: [1] = 1")


def test_a_roll_that_is_half_entered_on_the_page_is_finished_first(foundry, page):
    with page.expect_response("**/api/entering"):
        tap(page, 3)
    roll(foundry, "1d8")
    sees(page, "#stage .call", "Foundry asks for 1d8", "Set it up")
    page.wait_for_timeout(3500)  # longer than the server remembers one word from the page
    tap(page, 5)
    sees(page, "#history", "3 + 5 = 8")
    asks(page, "1d8", "1d8")
    tap(page, 7)
    chat(foundry, "1d8: [7] = 7")

    asks_nothing(page)
    with page.expect_response("**/api/entering"):
        page.keyboard.type("d20+4 ambu")
    roll(foundry, "1d4")
    sees(page, "#stage .call", "Foundry asks for 1d4")
    page.keyboard.type("sh\n")
    sees(page, "#history", "1d20+4", "ambush")
    asks(page, "1d4", "1d4")


def test_rolls_wait_their_turn_and_outlast_a_restart_of_rolltray(foundry, server):
    roll(foundry, "1d8r1 + (1d4)d6 + 1dc # first")
    throw("first", "1,2")
    foundry.wait_for_function("sessionStorage['rolltray.open'] === '[]'")
    click(foundry, "Submit")  # for the coin
    throw("reroll, first", "7")
    until(lambda: "2d6" in next_notation())
    with stopped(server):
        roll(foundry, "2d6 # second")
        sees(foundry, "#notifications", "Rolltray does not answer")
    throw("first", "3,4")
    throw("second", "3,4")
    chat(foundry, "1d8r1 + (1d4)d6 + 1dc: [1 7 3 4 1] = 15", "2d6: [3 4] = 7")


def test_other_rolls_go_to_chat_only_if_wanted_and_only_once(foundry, server):
    plain("cubes --dice 1,1")
    foundry.wait_for_function("sessionStorage['rolltray.place'].startsWith('after=1&')")
    foundry.get_by_label("Post other rolls to chat").check()
    plain("cubes --dice 6,6 --private")
    plain("cubes --dice 3,5 --intent '<img src=x onerror=fail()>'")
    equal = "1d6 + 1d6: [3 5] = 8"
    chat(foundry, equal)
    sees(foundry, "#chat", "<img src=x")
    foundry.reload()
    with stopped(server):
        plain("cubes --dice 3,5")
    chat(foundry, equal, equal)
    roll(foundry, "1d4 # asked")
    throw("asked", "4")
    chat(foundry, equal, equal, "1d4: [4] = 4")
    for line, others in [
        ("hide 3", [equal, "1d4: [4] = 4"]),
        ("correct 4 2,2", ["1d4: [4] = 4", "1d6 + 1d6: [2 2] = 4"]),
        ("undo", ["1d4: [4] = 4", equal]),
        ("undo 4", ["1d4: [4] = 4"]),
        ("redo", ["1d4: [4] = 4", equal]),
    ]:
        plain(line)
        chat(foundry, *others)
    plain("tide Mind --dice 3,3,4")
    sees(foundry, "#chat", "To choose")
    plain("choose both")
    expect(foundry.locator("#chat")).not_to_contain_text("To choose")
    sees(foundry, "#chat", "[3 3 4] = 10")


def test_a_clip_under_the_camera_fills_two_waiting_rolls_with_equal_throws(
    foundry, server, tmp_path
):
    film = clip(tmp_path / "throws.avi", WHITE_D6, [2, 5], [2, 5])
    for _ in range(2):
        roll(foundry, "2d6 + 1")
    until(next_notation)
    start = {"step": "start", "choice": str(film)}
    assert httpx.post(f"{server.url}/api/camera", json=start, trust_env=False).is_success
    chat(foundry, *["2d6 + 1: [2 5] = 8"] * 2)
    assert [row["source"] for row in rows("log")] == ["camera"] * 2


def test_a_hebrew_name_does_not_reverse_its_sum_in_the_chat(foundry):
    foundry.get_by_label("Post other rolls to chat").check()
    plain("contest", "דן:3,5", "elf:1,2")
    sees(foundry, "#chat", "Contest")
    assert drawn("Contest: «דן» 3 + 5 = 8") in left_to_right(foundry.locator("#chat"))[0]
