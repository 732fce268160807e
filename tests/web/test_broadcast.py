"""One thread tells every tab, and the event loop never waits for it."""

import threading

from starlette.testclient import TestClient

from rolltray.web import state
from rolltray.web.routes import build
from rolltray.web.services import start_services
from tests.support.command_line import plain


def test_one_thread_builds_each_state_for_all_tabs_off_the_event_loop(rolltray_home, monkeypatch):
    def page(context):
        builders.add(threading.current_thread())
        assert free.wait(30)
        return real(context)

    builders, real, free = set(), state.page, threading.Event()
    monkeypatch.setattr(state, "page", page)
    with (
        start_services(rolltray_home, str(rolltray_home / "no-tray"), False) as services,
        TestClient(build(services, 80), "http://localhost") as client,
        client.websocket_connect("ws://localhost/live") as first,
        client.websocket_connect("ws://localhost/live") as second,
    ):
        assert client.get("/static/table.js").status_code == 200  # while a state is being built
        free.set()
        assert [tab.receive_json()["state"]["stage"] for tab in (first, second)] == [None, None]
        plain("cubes --dice 3,5")
        told = []
        for tab in (first, second):
            while not (news := tab.receive_json()).get("state", {}).get("stage"):
                pass
            told.append(news["state"]["stage"]["faces"])
    assert (told, len(builders)) == ([[3, 5], [3, 5]], 1)
