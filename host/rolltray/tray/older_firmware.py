"""Plays on a tray with the first release's firmware, which has none of today's abilities.

Privacy, traits, saved rolls, the scene, the choice of games and characters' ids then stay on the
laptop.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

NOTICE = (
    "The tray has older firmware, so it shows private rolls, and cannot roll other dice or carry"
    " saved rolls, traits, the scene or an open choice. Run: rolltray flash"
)
ADVICE = "The tray has older firmware, which cannot do that. Run: rolltray flash"
GAME_IT_LACKS = "roll"
NO_DICE = (
    "The tray has older firmware, which cannot roll dice notation. Run: rolltray flash. Until then,"
    " such rolls can be made on the laptop without the tray."
)
_SHEET = ("name", "pools", "aid", "rests")
_COMMON = ("type", "id", "after")


def require_known_game(game: object) -> None:
    if game == GAME_IT_LACKS:
        raise Refusal("invalid", NO_DICE)


def explained(refusal: Refusal, try_here: Callable[[], object]) -> Refusal:
    """Such a tray calls whatever is new invalid. Today's rules tell whether it really is."""
    if refusal.code != "invalid":
        return refusal
    try:
        try_here()
    except Refusal as todays:
        return todays
    return Refusal("invalid", ADVICE)


def command_for(command: Mapping[str, Any]) -> Json:
    """Without the parts that the laptop can see to by itself."""
    plain = {key: value for key, value in command.items() if key != "private"}
    if plain.get("type") == "choose":
        plain.pop("character", None)  # only a handover can leave two choices under one number
    if plain.get("type") != "party" or not isinstance(plain.get("characters"), list):
        return plain
    sheets = [_sheet(each) if isinstance(each, dict) else each for each in plain["characters"]]
    return {key: plain[key] for key in _COMMON if key in plain} | {"characters": sheets}


def rules_for(command: Mapping[str, Any], settings: Json) -> Iterator[Json]:
    """The commands that give it the rules which came with a party. `settings` are the tray's."""
    given = command.get("settings")
    for name, value in given.items() if isinstance(given, dict) else ():
        if settings.get(name) != value:
            yield {"type": "set", "name": name, "value": value}


def with_what_it_lacks(theirs: Json, ours: Json) -> Json:
    """The contents of its table, with all that it could not carry taken from the laptop's."""
    known = {sheet["name"]: sheet for sheet in ours["characters"]}
    sheets = []
    for sheet in theirs["characters"]:
        own = known.get(sheet["name"], {})
        sheets.append(
            {key: value for key, value in sheet.items() if key != "id"}
            | {key: own[key] for key in ("id", "traits", "rolls") if key in own}
        )
        if "aid" in own and _sheet(own)["aid"] == sheet["aid"]:
            sheets[-1]["aid"] = own["aid"]  # with their names
    return ours | {"characters": sheets, "settings": theirs["settings"]}


def left_behind(contents: Json) -> list[str]:
    """Words for each part of a party's contents that such a tray cannot take."""
    sheets = contents["characters"]
    parts = {
        "saved rolls": any(sheet.get("rolls") for sheet in sheets),
        "the system": contents.get("system"),
        "the choice of games": contents.get("games"),
        "traits": any(sheet.get("traits") for sheet in sheets),
        "the scene": contents.get("scene"),
        "the party's aid": contents.get("aid"),
    }
    return [words for words, there in parts.items() if there]


def _sheet(sheet: Json) -> Json:
    plain = {key: sheet[key] for key in _SHEET if key in sheet}
    if isinstance(plain.get("aid"), list):
        plain["aid"] = [aid[:2] if isinstance(aid, list) else aid for aid in plain["aid"]]
    return plain
