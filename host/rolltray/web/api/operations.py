"""What a paired program can ask for. The routes and the OpenAPI description are made from these.

Each runs in a worker thread. Its docstring is its description.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rolltray.app.programs import events, requests
from rolltray.logbook.book import Logbook
from rolltray.logbook.pairings import Pairing
from rolltray.web.api import replies
from rolltray.web.api.models import Asking, DiceRequest, Events, EventsQuery, RequestQuery
from rolltray.web.services import Context


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    run: Callable[..., Any]  # given a context, the caller, the query, and any body
    query: type  # which has the path's parameters too
    reply: type
    body: type | None = None
    is_news: Callable[[Any], bool] = lambda _: True  # whether a reply ends a `wait`


def list_events(context: Context, caller: Pairing, query: EventsQuery) -> Events:
    """The public events after a cursor, oldest first.

    A WebSocket at the same address is sent the same replies, one whenever there is news.
    """
    return context.read(lambda read: _events(read.logbook, caller, query))


def _events(logbook: Logbook, caller: Pairing, query: EventsQuery) -> Events:
    if query.after == "now":  # which must not move on while the caller waits
        query.after, query.logbook = logbook.last_public_cursor(), None
    assert isinstance(query.after, int)
    events.require_own_cursor(logbook, query.after, query.logbook)
    return replies.page(logbook, caller, query.after, query.limit)


def ask_for_dice(
    context: Context, caller: Pairing, query: RequestQuery, body: Asking
) -> DiceRequest:
    """Ask the table to throw some dice.

    Sent again with the same id, it asks nothing more, and gives that request as it now is.
    """
    wanted = body.dice, body.purpose, body.character, body.expires_in
    asked = requests.ask(context.logbook, caller, query.id, *wanted)
    context.services.requests.wake()
    return replies.request(context.logbook, asked)


def get_request(context: Context, caller: Pairing, query: RequestQuery) -> DiceRequest:
    """One of your requests, with its dice once they have been thrown."""
    return replies.request(context.logbook, requests.look_up(context.logbook, caller.id, query.id))


def cancel_request(context: Context, caller: Pairing, query: RequestQuery) -> DiceRequest:
    """Cancel one of your requests. One that has ended already stays as it is."""
    reason = f"{caller.name} withdrew its request"
    ended = requests.cancel(context.logbook, caller.id, query.id, reason)
    context.services.requests.wake()
    return replies.request(context.logbook, ended)


def _has_ended(request: DiceRequest) -> bool:
    return request.state != "waiting"


EVENTS = Operation(
    "GET", "/events", list_events, EventsQuery, Events, is_news=lambda page: bool(page.events)
)
OPERATIONS = (
    EVENTS,
    Operation("PUT", "/requests/{id}", ask_for_dice, RequestQuery, DiceRequest, Asking, _has_ended),
    Operation("GET", "/requests/{id}", get_request, RequestQuery, DiceRequest, None, _has_ended),
    Operation("DELETE", "/requests/{id}", cancel_request, RequestQuery, DiceRequest),
)
