"""Tidepool's rolls, choices and rests in words."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rolltray.games.telling import Telling, dice_words, listed, noted, ready_words
from rolltray_core.character import Character
from rolltray_core.games import tide
from rolltray_core.types import Json

if TYPE_CHECKING:
    from rolltray_core.games.tide import Option, RestEvent, SleepEvent, TideEvent

CHOICES = {
    "accept": "take the failure",
    "sacrifice": "give up a pool's ready dice, and succeed",
    "waive": "no terms and no cost",
    "restore": "get a die back; the terms stand",
    "bonus": "no terms, and an extra effect",
    "both": "no terms, and a die back",
}
_CHOSEN = {
    "accept": "The failure stands.",
    "waive": "Any terms are waived.",
    "restore": "One die is restored.",
    "bonus": "Any terms are waived. Agree an extra effect with the GM.",
    "both": "Any terms are waived, and one die is restored.",
}
_MATCHES = ("A pair exhausts one die.", "A triple exhausts two dice.")


def roll_or_choice(event: TideEvent, notes: Json) -> tuple[Telling, str]:
    """All but its result, and that result's working."""
    name, working = event["character"], ""
    if event["type"] == "choose":
        telling = Telling(f"{name} chooses {event['choice']}", brief=f"Chose {event['choice']}")
    else:
        telling, hits = Telling(f"{name} rolls {event['pool']}"), event["successes"]
        count = "1 success" if hits == 1 else f"{hits or 'no'} successes"
        working = f"{listed(event['faces'])} = {count}"
        if event["exhausted"]:
            telling.details.append(_MATCHES[event["exhausted"] - 1])
    if "sacrificed" in event:
        pool, lost = event["sacrificed"]
        telling.details.append(f"{pool} is sacrificed: {dice_words(lost)} exhausted.")
    elif event.get("choice") == "bonus" and notes.get("effect"):
        telling.details += [_CHOSEN["waive"], *noted(notes, "effect")]
    elif "choice" in event:
        telling.details.append(_CHOSEN[event["choice"]])
    telling.details += [*_terms(event, notes), left_words(event)]
    if choices := " or ".join(event.get("choices", [])):
        telling.details.append(f"To choose: {choices}.")
        telling.prompt = f"Choose {choices}"
    elif event["outcome"] == "failure":
        telling.details.append("No second try until circumstances change.")
    return telling, working


def amendments(amended: Json) -> list[str]:
    """The pool and the cost that a correction replaced."""
    sentences = [f"The pool was {amended['pool']}."] if "pool" in amended else []
    if "cost" in amended:
        cost = amended["cost"]
        sentences.append(f"The cost was one {cost} die." if cost else "There was no cost.")
    return sentences


def left_words(event: TideEvent | RestEvent) -> str:
    return ready_words(event["pool"], *event["left"])


def option_label(option: Option) -> str:
    """What a player types to take one of `tide.options`."""
    return f"sacrifice {option['sacrificed'][0]}" if "sacrificed" in option else option["choice"]


def option_effect(option: Option, character: Character) -> str:
    """What one of `tide.options` would do, with the pools that it would change."""
    after = option["after"]
    moves = [
        f"{after.pool_name(index)} {character.ready_in(index)} -> {after.ready_in(index)}"
        for index in range(len(after.pools))
        if after.ready_in(index) != character.ready_in(index)
    ]
    words = "succeed" if "sacrificed" in option else CHOICES[option["choice"]]
    return f"{words} ({', '.join(moves)})" if moves else words


def _terms(event: TideEvent, notes: Json) -> list[str]:
    if event.get("choice") in tide.WAIVING:
        return []
    details = noted(notes, "terms")
    if "paid" in event:
        paid = "is paid: one {} die." if event["paid"] else "takes nothing: {} is empty."
        details.append("The cost " + paid.format(event["cost"]))
    elif "cost" in event:
        details.append(f"The cost, one {event['cost']} die, waits on the choice.")
    return details


def _rest(event: RestEvent) -> Telling:
    if "rested" in event:
        details = [
            f"{name} gets {dice_words(restored)} back in {pool}."
            for name, pool, restored in event["rested"]
        ]
        return Telling("The whole party takes a short rest", details=details)
    details = [f"{dice_words(event['restored']).capitalize()} restored.", left_words(event)]
    return Telling(f"{event['character']} takes a short rest", details=details)


def _sleep(event: SleepEvent) -> Telling:
    details = ["Every pool is full, and a new day starts."]
    return Telling(f"{event.get('character', 'The whole party')} sleeps", details=details)


RESTS: dict[str, Callable[[Any], Telling]] = {"rest": _rest, "sleep": _sleep}
