from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.page import ForkedServer, chromium
from tests.web.phones import RESOLVER

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session, since no other event loop can run beside Playwright's."""
    with chromium(RESOLVER) as launched:
        yield launched


@pytest.fixture
def server(rolltray_home):
    with ForkedServer(rolltray_home) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a tab. A script error in any of them fails the test.

    Each has a window of its own, since a click in a tab that is behind another takes two seconds.
    """
    errors = []
    with ExitStack() as windows:

        def open_tab(url):
            tab = windows.enter_context(
                browser.new_page(permissions=["clipboard-read", "clipboard-write"])
            )
            tab.on("pageerror", lambda error: errors.append(error))
            tab.goto(url)
            return tab

        yield open_tab
    assert errors == []


@pytest.fixture
def page(server, visit):
    tab = visit(server.url)
    expect(tab.locator("#roll")).to_be_visible()
    return tab
