"""Teaching dice on the page and on a phone, in real Chromium, with the real reader."""

import cv2
import pytest
from playwright.sync_api import expect

from tests.support.command_line import one, plain, rows
from tests.support.page import LISTEN, ForkedServer
from tests.support.stream_server import Phone as Stream
from tests.web.devices import D6_AT_S, drop, still
from tests.web.inspection import faults
from tests.web.phones import Phones, key_in, touch
from tests.web.player import click, lacks, pick, sees, unfold, write

pytestmark = pytest.mark.slow

NAME = "<i>Ruby</i>"


@pytest.fixture
def server(rolltray_home):
    plain("party add Ada")
    plain("party add Bo")
    with ForkedServer(rolltray_home, "--lan", "--listen", LISTEN) as running:
        yield running


def test_the_host_teaches_under_the_camera_and_a_phone_from_its_photo(
    page, browser, server, tmp_path
):
    with Stream(still(0), fps=10) as stream, Phones(browser) as phones:
        phone = phones.join(server.invitation, "Bo")
        click(page, "Choose a camera")
        write(page, "A phone's stream URL", f"{stream.url}\n")
        sees(page, "#camera", "Waiting for")
        click(page, "Taught dice", "Teach a die")
        write(page, "Name", NAME)
        drop(page, still(D6_AT_S))
        sees(page, "dialog", "first name the die")
        pick(page, "Belongs to", "Bo")
        click(page, "Start")
        sees(phone, "header", f"not being rolled, while {NAME} is being taught")
        stream.show(still(D6_AT_S))
        sees(page, "dialog", "1 more after this one", "Enter confirms 3")
        page.set_viewport_size({"width": 340, "height": 800})
        assert faults(page, "dialog") == []
        page.keyboard.press("2")  # a slip
        sees(page, "dialog", "Untaught: 1, 3, 4, 5, 6")
        page.keyboard.press("Backspace")
        sees(page, "dialog", "Enter confirms 3")
        page.keyboard.press("Enter")
        sees(page, "dialog", "Enter confirms 6")
        page.keyboard.press("6")
        sees(page, "dialog", "Untaught: 1, 2, 4, 5")
        click(page, "Done")
        sees(page, ".taught", "Untaught: 1, 2, 4, 5")
        lacks(phone, "header", "not being rolled")
        click(page, "Close", "Stop")
        assert [row["type"] for row in rows("log") if "faces" in row] == []

        drop(page, still(D6_AT_S))
        sees(page, "#stage", "Bo rolls", "3 + 6")
        click(page, "Taught dice")
        unfold(page, "Fairness: thrown 2 times")
        assert faults(page, "dialog") == []

        touch(phone, "Sheet", "Taught dice", f"Forget {NAME}")
        expect(phone.locator("canvas")).to_have_count(0)  # that picture is the table camera's
        touch(phone, f"Forget for good: {NAME}", "Teach a die")
        key_in(phone, "Name", "Mine")
        touch(phone, "Start")
        cv2.imwrite(str(photo := tmp_path / "dice.jpg"), still(D6_AT_S))
        phone.get_by_label("Take a photo").set_input_files(photo)
        touch(phone, "It shows 3")
        sees(phone, "dialog", "Take back the 3")
        assert faults(phone, "dialog") == []
        touch(phone, "Done")
        expect(phone.get_by_role("img", name="Mine")).to_be_visible()
        assert faults(phone, "dialog") == []
        assert one("dice list")["owner"] == "Bo"
    assert phones.errors == []
