"""Phones in Chromium: a touch screen, and a name for the laptop that makes the page insecure."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.support.page import LISTEN

NAME = "laptop.test"
RESOLVER = f"--host-resolver-rules=MAP {NAME} {LISTEN}"
SCREEN = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Phones(ExitStack):
    """Each has storage of its own. `heard` is all that each was sent, and `errors` their faults."""

    def __init__(self, browser, listens=True):
        super().__init__()
        self._browser, self._listens, self.errors, self.heard = browser, listens, [], {}

    def open(self, link):
        context = self.enter_context(self._browser.new_context(**SCREEN))
        context.on("weberror", lambda error: self.errors.append(error.error))
        phone = context.new_page()
        heard = self.heard[phone] = []
        if self._listens:
            phone.on(
                "websocket", lambda ws: ws.on("framereceived", lambda text: heard.append(text))
            )
        phone.goto(link.replace(LISTEN, NAME))
        return phone

    def join(self, invitation, character):
        phone = self.open(invitation)
        touch(phone, character)
        expect(phone.locator("#roll")).to_be_visible()
        return phone


def touch(phone, *names, inside="body"):
    for name in names:
        phone.locator(inside).get_by_role("button", name=name, exact=True).tap()


def touch_faces(phone, *faces):
    touch(phone, *(f"Face {face}" for face in faces))


def key_in(phone, label, words):
    phone.get_by_role("textbox", name=label, exact=True).tap()
    phone.keyboard.type(words)
