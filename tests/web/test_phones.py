"""A host and players' phones, in real Chromium, on loopback addresses."""

import cv2
import httpx
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.command_line import plain, rows
from tests.support.page import LISTEN, ForkedServer
from tests.web.devices import doubtful
from tests.web.inspection import faults
from tests.web.phones import NAME, Phones, key_in, touch, touch_faces
from tests.web.player import click, hold_requests, holds, lacks, pick, sees, unfold, write

SECRET = "hemlock"
# Each phone presses its own Roll at the same instant, which touches one after another could not.
ROLL_AT = (
    "(time) => { setTimeout(() => document.getElementById('roll').click(), time - Date.now()) }"
)


@pytest.fixture
def phones(browser):
    with Phones(browser) as opened:
        yield opened
    assert opened.errors == []


def scanned(host):
    """The link in the code that the host's screen shows."""
    code = host.get_by_role("img", name="QR code")
    expect(code).to_have_js_property("complete", True)
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


def rolls():
    return [row for row in rows("log") if "faces" in row]


def lose_the_next_answer(phone):
    """The request arrives, and the Wi-Fi goes before its answer does."""

    def drop(route):
        request = route.request
        own = {"authorization": request.headers["authorization"]}
        plain_url = request.url.replace(NAME, LISTEN)
        assert httpx.post(
            plain_url, content=request.post_data, headers=own, trust_env=False
        ).is_success
        phone.context.set_offline(True)
        route.abort()

    phone.route("**/seat/command", drop, times=1)


@pytest.mark.slow
def test_an_evening_with_a_host_and_four_phones(rolltray_home, visit, phones):
    server = ForkedServer(rolltray_home, "--listen", LISTEN)
    with server:
        host, overlay = visit(server.url), visit(f"{server.url}/overlay")
        click(host, "Phones", "Show the code")
        invitation = scanned(host)
        click(host, "Television's code")
        sees(host, "#link", "/tv#")
        television = phones.open(scanned(host))

        # Ada makes her character, and the others pick theirs.
        ada = phones.open(invitation)
        key_in(ada, "Name", "Ada")
        ada.keyboard.press("Enter")
        sees(ada, "#roll", "Ada, 2d6")
        assert ada.evaluate("isSecureContext") is False
        for name in ("Bo", "Cy", "Di"):
            plain("party add", name)
        di = phones.join(invitation, "Bo")  # a slip, which she mends by herself
        touch(di, "Sheet", "I do not play Bo", "Give up", "Di")
        bo, cy = (phones.join(invitation, name) for name in ("Bo", "Cy"))
        everyone = [ada, bo, cy, di]
        expect(host.get_by_text("at the table")).to_have_count(4)
        click(host, "Close")

        # The host has a roll of their own set up, and asks everyone for another.
        click(host, "Modifier down")
        unfold(host, "Stakes")
        write(host, "Intent", "an ambush")
        click(host, "Ask for a roll")
        host.keyboard.type("The bridge gives way")
        host.keyboard.press("Enter")
        for screen in (host, overlay, television, *everyone):
            sees(screen, ".call", "The bridge gives way")
        for bonus, phone in enumerate(everyone):
            touch(phone, *["Modifier up"] * bonus)
            sees(phone, "#roll", f"2d6 +{bonus}" if bonus else "2d6")
        at = host.evaluate("Date.now()") + 400
        for phone in everyone:
            phone.evaluate(ROLL_AT, at)
        for screen in (host, overlay, television, *everyone):
            expect(screen.locator(".call")).to_have_count(0)
        told = {row["character"]: (row["modifier"], row["notes"]) for row in rolls()}
        stakes = {"stakes": "The bridge gives way"}
        assert told == {name: (n, stakes) for n, name in enumerate(("Ada", "Bo", "Cy", "Di"))}
        sees(host, "#roll", "2d6 -1")
        holds(host, "Intent", "an ambush")

        # Ada has a secret, with real dice and a choice.
        touch(ada, "Sheet")
        ada.get_by_role("button", name="Mind").tap()
        ada.get_by_label("Private").tap()
        ada.get_by_text("Intent and terms").tap()
        key_in(ada, "Intent", SECRET)
        touch_faces(ada, 3, 4)
        touch(ada, "Erase the last face")
        holds(ada, "Real dice", "3")
        ada.reload()
        touch_faces(ada, 3, 1)
        ada.get_by_role("button", name="restore").tap()
        sees(ada, "#stage", SECRET, "One die is restored")
        sees(host, "#stage", "A private roll")

        # Bo's roll arrives, but its answer is lost, and he reloads. Cy taps with no Wi-Fi at all.
        lose_the_next_answer(bo)
        touch_faces(bo, 6, 6)
        sees(bo, "header", "Not sent yet")
        bo.context.set_offline(False)
        bo.reload()
        sees(bo, ".own", "12")
        holds(bo, "Real dice", "")
        cy.context.set_offline(True)
        touch_faces(cy, 1, 1)
        sees(cy, "header", "Not sent yet")
        cy.context.set_offline(False)
        sees(television, "#stage", "Cy rolls", "1 + 1 = 2")
        touch(di, "Modifier up")
        sees(di, "#roll", "2d6 +1")

    # The laptop restarts, and Di taps her dice in meanwhile.
    sees(ada, "header", "Reconnecting")
    touch_faces(di, 2, 5)
    sees(di, "header", "Not sent yet")
    with server:
        click(host, "Turn phones on")
        for screen in (host, overlay, television, *everyone):
            sees(screen, ".roll", "Di rolls", "2 + 5 + 1 = 8")
        di.get_by_role("button", name="Undo").tap()
        sees(di, "#roll", "2d6 +1")
        sees(di, ".own", "is undone")
        lacks(di, ".own", "Undo")
        touch(bo, "History")
        sees(bo, "#history", "is undone")
        lacks(bo, "#history", "Mind 3", "Ada rolls Mind")
        click(host, "Phones: 4", "Revoke Cy's seat")
        sees(cy, "main", "no longer good")

        # However many requests wait, the television keeps the roll in view.
        click(host, "Close")
        for name in ("Ada", "Bo", "Cy", "Di"):
            click(host, "Ask for a roll")
            host.keyboard.insert_text("The rope frays, and the river is a long way down. " * 3)
            click(host, name, "Ask", inside="dialog")
        television.set_viewport_size({"width": 1280, "height": 720})
        expect(television.locator(".call")).to_have_count(4)
        expect(television.locator(".roll")).to_be_in_viewport(ratio=1)

    later = [(row["character"], row["faces"], row["private"]) for row in rolls()[4:]]
    assert later == [
        ("Ada", [3, 3, 1], True),
        ("Bo", [6, 6], False),
        ("Cy", [1, 1], False),
        ("Di", [2, 5], False),
    ]
    for phone in (television, *everyone):
        heard = "".join(phones.heard[phone])
        assert (SECRET in heard, "Ada rolls Mind" in heard) == (phone is ada,) * 2
        assert "ambush" not in heard
        assert str(rolltray_home) not in heard


@pytest.mark.slow
def test_one_phone_plays_notation_and_real_dice_and_every_screen_is_sound(
    rolltray_home, visit, phones
):
    plain("party edit --name Ada --roll stealth=d20+5")
    plain("set games dice,cubes")
    with ForkedServer(rolltray_home, "--lan", "--listen", LISTEN) as server:
        host, ada = visit(f"{server.url}/#phones"), phones.open(server.invitation)
        sees(ada, "main", "Who do you play?")
        sees(host, "dialog", "Scan this")
        assert faults(ada) + faults(host, "dialog") == []
        touch(ada, "Ada")
        expect(ada.get_by_role("group", name="Game").get_by_role("button")).to_have_count(2)
        click(host, "Close", "Ask for a roll")
        pick(host, "Game", "Dice")
        write(host, "Dice, or a saved roll", "stealth")
        host.keyboard.press("Tab")
        host.keyboard.type("15")
        assert faults(host, "dialog") == []
        host.keyboard.press("Enter")
        sees(ada, "#roll", "1d20+5 vs 15")
        assert faults(ada) == []
        touch_faces(ada, 10)
        sees(ada, ".own", "15", "Success")

        # Her screen locks while the host rolls, and she scans the table's code again.
        screen = ada.context.new_cdp_session(ada)
        screen.send("Page.setWebLifecycleState", {"state": "frozen"})
        plain("cubes --npc guard --dice 1,2")
        screen.send("Page.setWebLifecycleState", {"state": "active"})
        sees(ada, "#stage", "guard")
        ada.goto(server.invitation.replace(LISTEN, NAME))

        touch(ada, "2 Clacky Cubes")
        sees(ada, "#roll", "2d6")
        jpeg = cv2.imencode(".jpg", doubtful())[1].tobytes()
        with ada.expect_file_chooser() as camera:
            ada.get_by_text("Photo").tap()
        camera.value.set_files({"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
        sees(ada, "#asks", "Seen: a d6 on 3")
        assert faults(ada) == []
        expect(host.locator(".ask")).to_have_count(0)
        touch(ada, "Die 2 is 4")
        sees(host, "#stage", "3 + 4 = 7")
        for tab in ("Sheet", "History"):
            touch(ada, tab)
            assert faults(ada) == []
        television = visit(f"{server.url}/tv")
        sees(television, "#stage", "3 + 4 = 7")
        assert faults(television) == []

        # She has a seat in a second campaign too, and her phone follows the host back.
        plain("campaign new Reef")
        sees(ada, "main", "another campaign")
        ada.goto(server.invitation.replace(LISTEN, NAME))
        key_in(ada, "Name", "Eve\n")
        sees(ada, "h1", "Eve")
        plain("campaign open Main")
        sees(ada, "#roll", "Ada, 2d6")


def test_a_phone_is_told_of_a_roll_that_was_not_made_and_picks_again_after_a_new_code(
    rolltray_home, visit, phones
):
    plain("party edit --name Ada")
    plain("party add Bo")
    with ForkedServer(rolltray_home, "--lan", "--listen", LISTEN) as server:
        host, ada = visit(server.url), phones.join(server.invitation, "Ada")
        host.get_by_label("Private").click()
        click(host, "Pin")
        sees(host, "#setup", "Pinned for the laptop and the tray only", "still roll in the open")

        ada.context.set_offline(True)
        touch_faces(ada, 5, 6)
        sees(ada, "header", "Not sent yet")
        plain("campaign new Reef")
        ada.context.set_offline(False)
        missed = "Your roll was not made, since the host had opened another campaign."
        sees(ada, ".banner.urgent", missed)
        sees(ada, "main", "is playing another campaign", "your seat comes back")
        plain("campaign open Main")
        ada.reload()
        sees(ada, "header", missed)
        holds(ada, "Real dice", "5 6")
        ada.locator("#roll").tap()
        sees(ada, ".own", "11", "Undo")
        lacks(ada, "header", missed)

        # This roll waits behind its set-up, and so is not among what a reload sends again.
        hold_requests(ada)
        touch(ada, "Modifier up")
        touch_faces(ada, 3, 3)
        ada.reload()
        sees(ada, "header", "Your roll may not have been made")
        touch(ada, "Dismiss")
        assert [row["faces"] for row in rolls()] == [[5, 6]]

        plain("set private off")
        plain("cubes --as Ada --dice 6,6")
        sees(ada, ".own", "12")
        lacks(ada, ".own", "Undo")

        click(host, "Phones: 1", "New codes")
        touch(ada, "Sheet", "I do not play Ada", "Give up", "Bo")
        sees(ada, "#roll", "Bo, 2d6")
