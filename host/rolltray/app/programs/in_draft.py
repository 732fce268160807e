"""How a request for dice stands in one seat's draft, and that draft without it."""

from dataclasses import replace

from rolltray.app.programs.requests import GAME
from rolltray.logbook.dice_requests import DiceRequest
from rolltray.logbook.drafts import Draft
from rolltray_core.notation.parser import parse
from rolltray_core.types import Json


def is_taken_up(request: DiceRequest, draft: Draft) -> bool:
    """Whether the draft's roll would answer it. A modifier changes none of its faces."""
    return is_for(request, draft.setup) and not has_other_dice(request, draft)


def has_other_dice(request: DiceRequest, draft: Draft) -> bool:
    """Whether it was taken up, and then given advantage, more dice or the like."""
    if not is_for(request, draft.setup):
        return False
    own, asked = (
        [term.text() for term in parse(each).terms()]
        for each in (draft.setup["notation"], request.notation)
    )
    return own != asked


def obstacle(request: DiceRequest, draft: Draft) -> str | None:
    """Why no request can take this draft's place, in words for its seat."""
    if draft.private:
        is_secret = not (draft.is_blank or is_for(request, draft.setup))
        advice = "Make that roll first." if is_secret else "Turn Private off to answer."
        return f"The next roll is private, and a private roll is sent nowhere. {advice}"
    return "Settle the dice that are waiting first." if draft.dice else None


def is_for(request: DiceRequest, setup: Json) -> bool:
    """Whether it is still meant for the request, though its dice or modifier may have changed."""
    return str(setup.get("notation")).endswith(f" # {request.label}")


def written(request: DiceRequest) -> str:
    return f"{request.notation} # {request.label}"


def without_dice(request: DiceRequest, draft: Draft) -> Draft:
    return draft.without_dice(request.reason or f"{request.asker} has its dice already")


def unseen_without(request: DiceRequest, draft: Draft, own: Draft | None = None) -> Draft:
    """A seat that turned to another game would find the request there on coming back to Dice.

    It finds what it had set up there before, which is in `own`.
    """
    others = dict(draft.other_games)
    if not is_for(request, others.get(GAME, {}).get("setup", {})):
        return draft
    del others[GAME]
    if own and own.setup["game"] == GAME:
        others[GAME] = {"setup": own.setup, "notes": own.notes}
    elif own and GAME in own.other_games:
        others[GAME] = own.other_games[GAME]
    return replace(draft, other_games=others)
