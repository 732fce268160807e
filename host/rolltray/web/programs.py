"""The host's side of other programs: what its page shows of them, and what it can ask for."""

from typing import Any

from rolltray.app.programs import in_draft, pairing, requests, set_up
from rolltray.logbook import dice_requests, drafts, pairings
from rolltray.logbook.dice_requests import DiceRequest
from rolltray.web import schema
from rolltray.web.schema import Body, Count, Name
from rolltray.web.services import Context
from rolltray_core.types import Json


class Step(Body, tag_field="step", tag=str.lower, kw_only=True):
    table: Name | None = None  # the page says what it was showing with every request
    seen: Count | None = None

    def take(self, context: Context) -> Json | None:
        """Gives anything that only this reply may hold."""
        raise NotImplementedError


class Pair(Step):
    name: Name
    origin: str = ""

    def take(self, context: Context) -> Json:
        paired, token = pairing.pair(context.logbook, self.name, self.origin.strip() or None)
        return {"name": paired.name, "origin": paired.origin, "token": token}


class Revoke(Step):
    name: Name

    def take(self, context: Context) -> None:
        pairing.revoke(context.logbook, self.name)


class Take(Step):
    """Make a request the host's next roll again."""

    key: Name

    def take(self, context: Context) -> None:
        set_up.take_up(context.seat(), self.key)


class Decline(Step):
    key: Name

    def take(self, context: Context) -> None:
        for each in dice_requests.waiting(context.logbook.db):
            if set_up.key(each) == self.key:
                requests.cancel(context.logbook, each.pairing, each.id, "the player declined")


_ANY_STEP: Any = Pair | Revoke | Take | Decline


def take(context: Context, body: bytes) -> Json:
    step: Step = schema.read(body, _ANY_STEP)
    reply = step.take(context)
    context.services.requests.wake()
    return reply or {}


class Entering(Body):
    is_entering: bool


def note_entering(context: Context, draft_name: str, body: bytes) -> Json:
    context.services.requests.note_entering(draft_name, schema.read(body, Entering).is_entering)
    return {}


def describe(context: Context, draft: drafts.Draft) -> Json:
    """For the host. `draft` is theirs."""
    db = context.logbook.db
    waiting = dice_requests.waiting(db)
    paired = [{"name": each.name, "origin": each.origin} for each in pairings.current(db)]
    if not waiting:
        return {"paired": paired, "request": None}
    first, is_set_up = waiting[0], in_draft.is_taken_up(waiting[0], draft)
    in_the_way = None if is_set_up and not draft.private else in_draft.obstacle(first, draft)
    request = {
        "key": set_up.key(first),
        "asker": first.asker,
        "dice": dice_words(first),
        "purpose": first.purpose,
        "is_set_up": is_set_up,
        "obstacle": in_the_way or context.services.requests.trouble,
        "warning": _warning(first, draft),
        "behind": len(waiting) - 1,
    }
    return {"paired": paired, "request": request}


def as_calls(request: DiceRequest | None, draft: drafts.Draft, names: list[str]) -> list[Json]:
    """For a phone that plays these characters, in the shape of the host's call for a roll."""
    asked = [name for name in names if request and request.character in (None, name)]
    if not (request and asked):
        return []
    is_set_up = in_draft.is_taken_up(request, draft)
    in_the_way = in_draft.obstacle(request, draft) if is_set_up and draft.private else None
    call = {
        "id": set_up.key(request),
        "words": f"{dice_words(request)} for {request.asker}",
        "stakes": in_the_way or _warning(request, draft) or request.purpose,
        "waiting": [draft.setup["character"]] if is_set_up else asked,
        "hint": None if is_set_up else "A roll counts for this only once you set it up.",
        "taken": draft.setup["character"] if is_set_up else None,
    }
    return [call]


def _warning(request: DiceRequest, draft: drafts.Draft) -> str | None:
    if not in_draft.has_other_dice(request, draft):
        return None
    return f"Your roll now has other dice than {request.asker} asked for. Set it up again."


def dice_words(request: DiceRequest) -> str:
    return " + ".join(requests.terms(request.sizes))
