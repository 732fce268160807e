"""The page's server, from outside a browser."""

import socket

import httpx
import pytest
from starlette.routing import WebSocketRoute
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from rolltray.web.routes import build
from tests.support.command_line import refused
from tests.support.discord_server import TOKEN, Discord
from tests.support.page import Server

ROUTES = build(None, 0).routes
FOREIGN = [
    {"Host": "elsewhere.example"},
    {"Origin": "http://elsewhere.example"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
]

ACCENTS = "a" + "\u0301\u0316" * 50_000  # slow to normalise


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def client(shared):
    with httpx.Client(base_url=shared.url, trust_env=False, timeout=60) as opened:
        yield opened


def seq(client):
    return client.get("/api/state").json()["state"]["table"]["seq"]


@pytest.mark.parametrize("headers", FOREIGN)
def test_a_foreign_request_is_refused_on_every_route(client, headers):
    paths = [route.path.replace("{action}", "command") for route in ROUTES]
    assert "/api/camera/preview" in paths
    before, roll = seq(client), {"command": {"type": "cubes"}}
    for path in paths:
        assert client.get(path, headers=headers).status_code == 403
        assert client.post(path, headers=headers, json=roll).status_code == 403
    assert client.post("/api/command", json=roll).status_code == 200
    assert seq(client) == before + 1


def test_only_the_pages_own_origin_may_listen(shared):
    for path in (route.path for route in ROUTES if isinstance(route, WebSocketRoute)):
        url = f"ws://127.0.0.1:{shared.port}{path}"
        with pytest.raises(InvalidStatus, match="403"):
            connect(url, origin="http://elsewhere.example", proxy=None)
        with connect(url, origin=shared.url, proxy=None) as ours:
            assert "stage" in ours.recv(30)


def test_an_oversized_upload_is_refused_before_it_is_sent(shared):
    with socket.create_connection(("127.0.0.1", shared.port), timeout=30) as connection:
        head = f"POST /api/photo HTTP/1.1\r\nHost: 127.0.0.1:{shared.port}\r\n"
        connection.sendall(f"{head}Content-Length: 5000000000\r\n\r\n".encode())
        assert b" 413 " in connection.recv(100)


@pytest.mark.parametrize(
    ("action", "body", "cause"),
    [
        ("command", "{", "JSON object"),
        ("command", "[]", "JSON object"),
        ("command", '{"command": 3}', "needs command"),
        ("command", '{"command": {"type": "cubes", "id": []}}', "name"),
        ("command", '{"command": {"type": "cubes"}, "notes": {"intent": 3}}', "intent"),
        ("command", '{"command": {"type": "cubes"}, "table": "gone"}', "Another table"),
        ("command", '{"command": {"type": "cubes", "character": "\\ud800"}}', "no character"),
        ("command", '{"command": {"type": "cubes"}, "table": "\\ud800"}', "broken text"),
        ("command", '{"command": {"type": "contest", "faces": 3}}', "faces must be a list"),
        pytest.param("campaign", f'{{"name": "{ACCENTS}"}}', "text is too long", id="accents"),
        pytest.param("seats", f'{{"step": "{ACCENTS}"}}', "text is too long", id="typed accents"),
        ("next", '{"fields": {"modifier": 99}}', "-12 to 12"),
        ("campaign", '{"name": ""}', "name"),
        ("tray", '{"step": "push"}', "No tray"),
        ("camera", '{"step": "answer", "id": "x", "faces": "1 2"}', "closed"),
        ("photo", "not a picture", "The photo"),
        ("dance", "{}", "command, next"),
    ],
)
def test_a_wrong_request_gets_its_cause_and_changes_nothing(client, action, body, cause):
    before, reply = seq(client), client.post(f"/api/{action}", content=body)
    assert (reply.status_code, seq(client)) == (400, before)
    assert cause in reply.json()["error"]


def test_a_set_up_that_a_roll_has_overtaken_is_refused(client):
    late = {"seen": seq(client), "notes": {"intent": "poison"}}
    client.post("/api/command", json={"command": {"type": "cubes"}})
    assert "just used" in client.post("/api/next", json=late).json()["error"]
    assert client.get("/api/state").json()["state"]["notes"] == {}


def test_a_request_sent_twice_is_one_roll(client):
    before = seq(client)
    for _ in range(2):
        client.post("/api/command", json={"command": {"type": "cubes", "id": "twice"}})
    assert seq(client) == before + 1


def test_discord_is_set_up_from_the_page_which_never_sees_the_url_again(client):
    with Discord() as discord:
        reply = client.post("/api/discord", json={"url": discord.url})
        client.post("/api/command", json={"command": {"type": "cubes", "faces": "6 5"}})
        assert "6 + 5 = 11" in discord.wait_for(1)[0]
        assert reply.json()["state"]["discord"]["on"]
        assert TOKEN not in reply.text + client.post("/api/discord", json={"off": True}).text


def test_a_taken_port_is_named(shared):
    assert f"Port {shared.port} is taken" in refused(f"--no-browser --http-port {shared.port}")


def test_the_history_is_searched_and_an_export_is_named(client):
    notes = {"intent": "find the ferry"}
    client.post("/api/command", json={"command": {"type": "cubes"}, "notes": notes})
    (found,) = client.get("/api/history?q=Ferry&rolls=1&who=player").json()["entries"]
    assert found["intent"] == "find the ferry"
    assert client.get("/api/history?tone=loud").json()["code"] == "invalid"
    named = client.get("/api/export?format=csv&evening=2026-03-14").headers["content-disposition"]
    assert named.endswith("Main%202026-03-14.csv")
