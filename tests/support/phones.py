"""Phones as their requests, with no browser."""

import json
import secrets

from starlette.testclient import TestClient

from rolltray.app.players import seating
from rolltray.web import seats
from rolltray.web.routes import build


def new_id():
    return secrets.token_urlsafe(12)


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


class Phone:
    def __init__(self, client, token):
        self.client, self.token = client, token

    @classmethod
    def joining(cls, client, invitation, character, **more):
        body = {"id": new_id(), "character": character, **more}
        reply = client.post("/join", json=body, headers=bearer(invitation))
        assert reply.status_code == 200, reply.text
        return cls(client, reply.json()["token"])

    def get(self, path):
        return self.client.get(f"/seat/{path}", headers=bearer(self.token))

    def post(self, action, **body):
        return self.client.post(f"/seat/{action}", json=body, headers=bearer(self.token))

    def do(self, action, **body):
        return _state_of(self.post(action, **body))

    @property
    def state(self):
        return _state_of(self.get("state"))

    @property
    def question(self):
        return (self.state["dice"] or {}).get("question")

    def set_up(self, notes=None, private=None, **fields):
        return self.do("next", fields=fields, notes=notes or {}, private=private)

    def tries(self, kind, **fields):
        return self.post("command", command={"id": new_id(), "type": kind, **fields})

    def send(self, kind, **fields):
        """Gives the newest entry that the phone then shows."""
        return _state_of(self.tries(kind, **fields))["history"]["entries"][-1]

    def undo(self):
        table, seq = self.state["table"]["undo_place"]
        return self.send("undo", of_table=table, of=seq)

    def photo(self, data, key=None):
        url = f"/seat/photo?key={key or new_id()}"
        return _state_of(self.client.post(url, content=data, headers=bearer(self.token)))


class Lan:
    """The players' routes of a `Host`. It follows the host through a restart."""

    def __init__(self, host):
        self.host, self._services, self._client = host, None, None

    def __getattr__(self, method):
        if self._services is not self.host.services:
            self._services = self.host.services
            self._client = TestClient(build(self._services, 80).state.players)
        return getattr(self._client, method)

    @property
    def invitation(self):
        return seating.code(self.host.logbook, seating.INVITATION)

    def join(self, character, **more):
        return Phone.joining(self, self.invitation, character, **more)

    def as_host(self, step, **body):
        seats.take(self.host.context, json.dumps({"step": step, **body}).encode())


def _state_of(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()["state"]
