"""The API's doors, sockets and description, on the real server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from types import SimpleNamespace

import httpx
import pytest
from starlette.routing import WebSocketRoute
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from rolltray.web.routes import build
from tests.device.player import read
from tests.support.command_line import one, plain
from tests.support.interpreter import ROOT
from tests.support.manual import blocks
from tests.support.page import LISTEN, ForkedServer
from tests.support.phones import bearer
from tests.support.waiting import until

HOSTS = build(None, 0)
API = [
    (method, route.path)
    for route in HOSTS.state.api.routes
    for method in sorted(getattr(route, "methods", {"SOCKET"}) - {"HEAD"})
]
OURS, THEIRS, UNPAIRED = (f"https://{name}.example" for name in ("ours", "theirs", "unpaired"))
WORD = "ferryman"


@pytest.fixture
def api(rolltray_home):
    with ForkedServer(rolltray_home, "--lan", "--listen", LISTEN) as server, ExitStack() as stack:
        client = httpx.Client(base_url=server.url, trust_env=False, timeout=60, verify=False)

        def listen(path, token=None, **options):
            url = f"ws://127.0.0.1:{server.port}{path}"
            socket = stack.enter_context(connect(url, proxy=None, **options))
            if token is not None:
                socket.send(json.dumps({"token": token}))
            return socket

        token = one("pair Ours --origin", OURS)["token"]
        yield SimpleNamespace(
            server=server, client=stack.enter_context(client), listen=listen, token=token
        )


def attempt(api, method, path, token, origin):
    """Gives the status, and all that came back."""
    path = f"/api/v1{path}".replace("{id}", "ours")
    if method == "SOCKET":
        try:
            socket = api.listen(path, token, origin=origin)
        except InvalidStatus as refused:
            return refused.response.status_code, ""
        heard = socket.recv(30)
        return {"token": 401, "origin": 403, None: 200}[json.loads(heard).get("code")], heard
    headers = (bearer(token) if token else {}) | ({"Origin": origin} if origin else {})
    body = {"dice": [6]} if method == "PUT" else None
    reply = api.client.request(method, path, headers=headers, json=body)
    allowed = reply.headers.get("access-control-allow-origin")
    assert allowed == (origin if origin in (OURS, THEIRS) else None)
    return reply.status_code, reply.text


def test_every_route_as_a_stranger_a_player_another_website_and_the_program(api):
    plain(f"cubes --dice 6,6 --intent {WORD}")
    script, revoked = one("pair Script")["token"], one("pair Gone --origin", OURS)["token"]
    plain("pair Gone --revoke")
    plain("pair Theirs --origin", THEIRS)
    player = one("seats")["url"].split("=")[1]
    assert attempt(api, "PUT", "/requests/{id}", api.token, OURS)[0] == 200
    for token, origin, status in [
        *(
            (token, origin, 401)
            for token in ("", "x" * 32, revoked, player)
            for origin in (None, OURS)
        ),
        *((api.token, origin, 403) for origin in (THEIRS, UNPAIRED, "null", f"{OURS}:8443")),
        (script, OURS, 403),
    ]:
        for method, path in API:
            got, text = attempt(api, method, path, token, origin)
            assert got == status, (method, path, token, origin)
            assert not text or json.loads(text).keys() == {"error", "code"}
    assert attempt(api, "GET", "/requests/{id}", script, None)[0] == 404
    assert "waiting" in attempt(api, "GET", "/requests/{id}", api.token, None)[1]
    for method, path in API:
        status, text = attempt(api, method, path, api.token, OURS)
        assert (status, WORD in text) == (200, path == "/events")
    rebound = bearer(api.token) | {"Host": "ours.example"}
    assert api.client.get("/api/v1/events", headers=rebound).status_code == 403


def test_a_paired_website_gets_nothing_outside_the_api(api):
    headers = bearer(api.token) | {"Origin": OURS}
    paths = [route.path for route in HOSTS.routes if not isinstance(route, WebSocketRoute)]
    assert "/api/programs" in paths
    for path in [*paths, "/api/v1x/events"]:
        for method in ("GET", "POST", "OPTIONS"):
            reply = api.client.request(method, path, headers=headers)
            assert (reply.status_code, "access-control-allow-origin" in reply.headers) == (
                403,
                False,
            )
    assert api.client.get("/api/v1/%2e%2e/state", headers=headers).status_code == 404
    for path in (route.path for route in HOSTS.routes if isinstance(route, WebSocketRoute)):
        with pytest.raises(InvalidStatus, match="403"):
            api.listen(path, origin=OURS, additional_headers=bearer(api.token))
    players = api.server.invitation.split("/#")[0]
    for method, path in API:
        url = f"{players}/api/v1{path}"
        reply = api.client.request(method.replace("SOCKET", "GET"), url, headers=bearer(api.token))
        assert reply.status_code == 404
    assert api.client.get(f"{players}/seat/state", headers=bearer(api.token)).status_code == 401


def test_a_socket_and_a_held_reply_follow_the_feed_until_the_token_is_revoked(api):
    def held(after):
        path = f"/api/v1/events?after={after}&wait=30"
        return pool.submit(api.client.get, path, headers=bearer(api.token))

    plain("cubes --dice 1,1")
    socket = api.listen("/api/v1/events?after=now", additional_headers=bearer(api.token))
    assert json.loads(socket.recv(30))["events"] == []
    with ThreadPoolExecutor(1) as pool:
        reply = held(1)
        plain("cubes --private")
        plain("cubes --dice 2,2")
        page = json.loads(socket.recv(30))
        assert [event["seq"] for event in page["events"]] == [3]
        assert reply.result().json() == page
        reply = held(3)
        plain("pair Ours --revoke")
        plain("cubes")
        assert reply.result().status_code == 401
    assert json.loads(socket.recv(30))["code"] == "token"
    socket.close()
    assert socket.close_code == 4401


def test_the_description_has_every_route_and_the_manual_every_field(api):
    described = api.client.get("/api/v1/openapi.json", headers=bearer(api.token)).json()
    routes = {(m.upper(), path) for path, methods in described["paths"].items() for m in methods}
    served = {(method, f"/api/v1{path}") for method, path in API}
    assert served - routes == {("SOCKET", "/api/v1/events"), ("GET", "/api/v1/openapi.json")}
    schemas = described["components"]["schemas"]
    assert set(re.findall(r'"\$ref": "#/components/schemas/(\w+)"', json.dumps(described))) == {
        *schemas
    }
    manual = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
    fields = {name for schema in schemas.values() for name in schema["properties"]}
    assert [name for name in fields if not re.search(f'[`"]{name}[`"]', manual)] == []


def test_the_manuals_client_is_answered_on_the_tray_whose_leds_say_what_to_throw(
    rolltray_home, monkeypatch
):
    def leds():
        with connect(f"ws://127.0.0.1:{server.port}/live", proxy=None) as live:
            for news in map(json.loads, live):
                if virtual := news.get("virtual"):
                    yield read("\n".join(virtual["rows"]))

    (code,) = blocks("reference/api.md", "python")
    assert len(code.splitlines()) == 10
    printed = []
    with ForkedServer(rolltray_home, "--virtual") as server, ThreadPoolExecutor(1) as pool:
        monkeypatch.setenv("ROLLTRAY_URL", server.url)
        monkeypatch.setenv("ROLLTRAY_TOKEN", one("pair Script")["token"])
        until(lambda: one("status")["keeper"] == "tray")
        client = pool.submit(exec, code, {"print": lambda *words, **_: printed.extend(words)})
        shown = leds()
        for wanted in ("2D20", "SCRIPT"):
            assert any(wanted in words for words in islice(shown, 20))
        shown.close()
        press = {"button": "ROLL"}
        httpx.post(f"{server.url}/api/virtual", json=press, trust_env=False)
        client.result()
    assert printed[0] == one("log --last 1")["faces"]
    assert printed[-1].startswith("Player rolls 2d20+1d4 (Script: Attack)")
