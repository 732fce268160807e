"""The players' address, from outside a browser. It is served on loopback alone."""

import json
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rolltray.errors import RolltrayError
from rolltray.web import lan
from rolltray.web.players.admission import GUESSES
from rolltray.web.routes import build
from tests.support.command_line import refused
from tests.support.discord_server import TOKEN, Discord
from tests.support.page import LISTEN, ForkedServer
from tests.support.phones import Phone, bearer, new_id

HOSTS = build(None, 0)
PLAYERS = [
    (method, route.path)
    for route in HOSTS.state.players.routes
    if not isinstance(route, Mount)
    for method in sorted(getattr(route, "methods", {"SOCKET"}) - {"HEAD"})
]
OPEN_TO_ALL = ("/", "/tv")
SECRET = "hemlock"
_addresses = (f"127.0.1.{last}" for last in range(1, 255))


class Table:
    """A server at which Ada has made a private roll and has its choice open, and Bo sits too."""

    def __init__(self, server, stack):
        self.server, self._stack = server, stack
        self.url, self.invitation = server.invitation.split("/#invitation=")
        self.host = stack.enter_context(httpx.Client(base_url=server.url, trust_env=False))
        self.ada, self.bo = (
            Phone.joining(self.client(), self.invitation, name, new=True) for name in ("Ada", "Bo")
        )
        self.as_host("ask", id="the-call", characters=["Ada"], fields={"game": "cubes"})
        self.ada.set_up({"intent": SECRET}, True, game="tide", pool="Mind")
        self.secret = self.ada.send("tide", faces=[3, 3, 1])
        self.ada.set_up({"intent": SECRET})

    def client(self):
        """Each comes from a loopback address of its own, as phones do."""
        transport = httpx.HTTPTransport(local_address=next(_addresses), verify=False)
        client = httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=60)
        return self._stack.enter_context(client)

    def as_host(self, step, **body):
        reply = self.host.post("/api/seats", json={"step": step, **body})
        assert reply.status_code == 200, reply.text
        return reply.json()["state"]["phones"]

    def listen(self, path, secret, **options):
        url, source = self.url.replace("http", "ws") + path, (next(_addresses), 0)
        opened = self._stack.enter_context(
            connect(url, proxy=None, source_address=source, **options)
        )
        opened.send(secret)
        return opened

    def attempt(self, method, path, secret):
        """A request for something of Ada's. Gives its status, and all that came back."""
        if method == "SOCKET":
            heard = self.listen(path, secret).recv(30)
            return 401 if "closed" in json.loads(heard)["state"] else 200, heard
        choice = {"type": "choose", "id": new_id(), "of": self.secret["seq"], "choice": "restore"}
        bodies = {
            "/join": {"id": new_id(), "character": "Ada"},
            "/seat/next": {"fields": {"character": "Ada"}},
            "/seat/command": {"command": choice},
            "/seat/camera": {"step": "answer", "id": "any"},
            "/seat/call": {"call": "the-call", "character": "Ada"},
            "/seat/throw": {"id": new_id()},
            "/seat/leave": {"character": "Cat"},
            "/seat/entering": {"is_entering": False},
            "/seat/preview": {"fields": {"character": "Ada"}},
            "/seat/photo": "no picture",
            "/seat/dice": {"step": "begin", "key": "adas-die", "name": "Ruby", "shape": "d6"}
            | {"owner": {"character": "Ada"}},
            "/seat/dice/photo": "no picture",
        }
        query = {
            "/seat/history": {"before": 99},
            "/seat/photo": {"key": new_id()},
            "/seat/dice/sitting": {"key": "adas-die"},
            "/seat/dice/photo": {"key": "adas-die", "id": new_id()},
        }.get(path)
        body = bodies[path] if method == "POST" else None
        headers = bearer(secret) if secret else {}
        reply = self.client().request(method, path, json=body, params=query, headers=headers)
        return reply.status_code, reply.text


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with ForkedServer(home, "--lan", "--listen", LISTEN) as server, ExitStack() as stack:
        discord = stack.enter_context(Discord())
        seated = Table(server, stack)
        assert seated.host.post("/api/discord", json={"url": discord.url}).status_code == 200
        yield seated


def test_every_route_as_a_stranger_as_another_player_and_as_the_player(table):
    television = table.as_host("link", character="Ada")["television"].split("=")[1]
    others = {"": "", "guess": "x" * 22, "invited": table.invitation, "television": television}
    others["Bo"] = table.bo.token
    Phone.joining(table.client(), table.invitation, "Cat", new=True)
    table.as_host("assign", seat=table.ada.state["seat"]["id"], character="Cat")
    before, statuses = table.ada.state, {}
    assert table.attempt("POST", "/seat/dice", table.ada.token)[0] == 200  # she is teaching a die
    for method, path in PLAYERS:
        for who, secret in others.items():
            status, text = table.attempt(method, path, secret)
            assert SECRET not in text
            assert table.ada.token not in text
            if status != 401 and path not in OPEN_TO_ALL:
                statuses[who, method, path] = status
    assert table.ada.state == before
    assert statuses == {  # all else was turned away at the door
        ("television", "SOCKET", "/tv/live"): 200,
        ("invited", "GET", "/join"): 200,
        ("invited", "POST", "/join"): 400,
        ("Bo", "SOCKET", "/seat/live"): 200,
        ("Bo", "GET", "/seat/state"): 200,
        ("Bo", "GET", "/seat/history"): 200,
        ("Bo", "POST", "/seat/entering"): 200,  # about his own draft
        ("Bo", "POST", "/seat/photo"): 400,
        ("Bo", "GET", "/seat/dice"): 200,
        ("Bo", "POST", "/seat/dice"): 403,
        ("Bo", "GET", "/seat/dice/sitting"): 400,
        ("Bo", "POST", "/seat/dice/photo"): 400,
        ("Bo", "POST", "/seat/next"): 403,
        ("Bo", "POST", "/seat/preview"): 403,
        ("Bo", "POST", "/seat/command"): 403,
        ("Bo", "POST", "/seat/camera"): 400,
        ("Bo", "POST", "/seat/call"): 403,
        ("Bo", "POST", "/seat/throw"): 400,
        ("Bo", "POST", "/seat/leave"): 403,
    }
    refusals = {"/seat/photo": 400, "/seat/camera": 400, "/seat/throw": 400}  # no dice, no camera
    refusals["/seat/dice/photo"] = 400
    for method, path in PLAYERS:
        status, text = table.attempt(method, path, table.ada.token)
        is_a_seats = path.startswith("/seat/")
        assert status == (refusals.get(path, 200) if is_a_seats or path in OPEN_TO_ALL else 401)
        has_state = is_a_seats and not path.startswith(
            ("/seat/preview", "/seat/entering", "/seat/dice")
        )
        assert (SECRET in text) == (has_state and status == 200)
        for hosts_own in (TOKEN, str(table.server.home), table.bo.token, table.invitation):
            assert hosts_own not in text


def test_none_of_the_hosts_routes_is_served_to_players(table):
    client, shared = table.client(), {path for _, path in PLAYERS}
    paths = [route.path for route in HOSTS.routes if route.path not in shared]
    assert {"/api/{action}", "/live", "/api/camera/preview"} <= set(paths)
    for route in HOSTS.routes:
        path = route.path.replace("{action}", "command").replace("/static", "/static/table.html")
        if route.path in paths and isinstance(route, WebSocketRoute):
            with pytest.raises(InvalidStatus):
                table.listen(path, table.ada.token)
        elif route.path in paths:
            headers = bearer(table.ada.token) | {"Host": f"127.0.0.1:{table.server.port}"}
            for method in ("GET", "POST"):
                assert client.request(method, path, headers=headers).status_code == 404


def test_another_websites_request_is_refused_even_with_a_token(table):
    foreign = {"Origin": "http://elsewhere.example"}
    reply = table.client().get("/seat/state", headers=bearer(table.bo.token) | foreign)
    assert reply.status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        table.listen("/seat/live", table.bo.token, origin=foreign["Origin"])


def test_guesses_are_slowed_down_without_locking_out_whoever_is_seated(table):
    client = table.client()

    def status(token, **headers):
        return client.get("/seat/state", headers=bearer(token) | headers).status_code

    assert status(table.bo.token) == 200
    guesses = [status("wrong", **{"X-Forwarded-For": f"127.0.2.{n}"}) for n in range(12)]
    assert guesses == [401] * GUESSES.amount + [429] * 2
    assert (status(table.ada.token), status(table.bo.token)) == (429, 200)


@pytest.mark.parametrize(
    ("action", "body", "cause"),
    [
        ("command", "{", "truncated"),
        ("command", '{"command": {"type": "cubes"}}', "`id`"),
        ("command", '{"command": {"type": "cubes", "id": "a.b.c.d.e"}}', "$.id"),
        ("command", '{"command": {"type": "cubes", "id": "12345678", "faces": [1.5]}}', "faces"),
        ("command", '{"command": {"type": "cubes", "id": "12345678", "luck": 1}}', "luck"),
        ("command", '{"command": {"type": "contest", "id": "12345678", "sides": [3]}}', "side"),
        ("command", '{"command": {"type": "cubes", "id": "12345678"}, "seat": 1}', "`seat`"),
        ("next", '{"private": "yes"}', "$.private"),
        ("next", '{"fields": {"game": []}}', "game"),
        ("next", '{"fields": {"modifier": 99}}', "-12 to 12"),
        ("next", '{"notes": {"intent": "\\ud800"}}', "not one that Rolltray takes"),
        ("camera", '{"step": "start", "id": "demo"}', "$.step"),
        ("next", "[" * 5000, "not one that Rolltray takes"),
    ],
    ids=lambda value: value[:40],
)
def test_a_request_outside_the_schema_gets_its_cause_and_changes_nothing(
    table, action, body, cause
):
    bo, before = table.bo, table.bo.state
    reply = bo.client.post(f"/seat/{action}", content=body, headers=bearer(bo.token))
    assert (reply.status_code, bo.state) == (400, before)
    assert cause in reply.json()["error"]


def test_a_preview_of_no_game_says_so(table):
    assert "game" in table.bo.post("preview", fields={"game": []}).json()["error"]


def test_it_is_off_until_asked_for_and_revoking_or_turning_off_ends_a_socket(rolltray_home):
    with ForkedServer(rolltray_home, "--listen", LISTEN) as server, ExitStack() as stack:
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((LISTEN, server.port))
        on = httpx.post(f"{server.url}/api/seats", json={"step": "on"}, trust_env=False)
        server.invitation = on.json()["state"]["phones"]["invitation"]
        table = Table(server, stack)
        ada, bo = (table.listen("/seat/live", each.token) for each in (table.ada, table.bo))
        seat = json.loads(ada.recv(30))["state"]["seat"]["id"]
        assert "Bo" in bo.recv(30)
        table.as_host("revoke", seat=seat)
        assert "closed" in json.loads(list(ada)[-1])["state"]
        assert table.as_host("off")["url"] is None
        with pytest.raises(ConnectionClosed):
            while True:
                bo.recv(30)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((LISTEN, server.port))


@pytest.mark.parametrize("address", ["0.0.0.0", "127.0.0.1", "table"])
def test_players_cannot_be_given_the_hosts_own_address(address, rolltray_home):
    options = f"--no-browser --http-port 0 --port {rolltray_home}/no-tray"
    assert address in refused(f"{options} --listen {address}")


def test_the_lans_address_is_chosen_from_the_adapters(monkeypatch):
    def adapter(name, ip):
        ips = [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(ip, 24, name)]
        return SimpleNamespace(nice_name=name, ips=ips)

    adapters = [adapter("lo", "127.0.0.1"), adapter("eth1", "169.254.3.3")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "socket", None)  # so that nothing can be sent or bound
    listener = lan.PlayersListener()
    listener.prepare(HOSTS.state.players, 0, None)
    with pytest.raises(RolltrayError, match="no local network"):
        listener.start()
    adapters += [adapter("docker0", "172.17.0.1"), adapter("wwan0", "8.8.4.4")]
    adapters += [adapter("VirtualBox Host-Only", "192.168.56.1"), adapter("wlan0", "10.0.0.7")]
    assert listener.choices() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]
