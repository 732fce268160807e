"""A paired program, as its requests to the API."""

from starlette.testclient import TestClient

from rolltray.app.programs import pairing
from rolltray.web.routes import build
from tests.support.phones import bearer, new_id


class Program:
    """It speaks to a `Host`, and follows that through a restart."""

    def __init__(self, host, name="Foundry"):
        self._host, self._services, self._client = host, None, None
        self.token, self.cursor = pairing.pair(host.logbook, name, None)[1], 0

    @property
    def client(self):
        if self._services is not self._host.services:
            self._services = self._host.services
            self._client = TestClient(build(self._services, 80), "http://127.0.0.1")
        return self._client

    def tries(self, method, path, body=None, **query):
        url = f"/api/v1/{path}"
        return self.client.request(method, url, json=body, params=query, headers=bearer(self.token))

    def call(self, method, path, body=None, **query):
        reply = self.tries(method, path, body, **query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def events(self, after=0):
        return self.call("GET", "events", after=after)["events"]

    def news(self):
        """The events since it last looked."""
        page = self.call("GET", "events", after=self.cursor)
        self.cursor = page["cursor"]
        return page["events"]

    def ask(self, *dice, **more):
        return self.call("PUT", f"requests/{new_id()}", {"dice": dice, **more})["id"]

    def request(self, name, **query):
        return self.call("GET", f"requests/{name}", **query)

    def faces(self, name):
        """None until it is answered."""
        dice = self.request(name).get("dice")
        return dice and [die["face"] for die in dice]

    def cancel(self, name):
        return self.call("DELETE", f"requests/{name}")
