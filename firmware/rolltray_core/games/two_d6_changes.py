"""A 2d6 roller's modifiers after the fact: corrected, given back by an undo, or kept up to date."""

from rolltray_core import aid
from rolltray_core.games import two_d6
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from rolltray_core.character import Character
    from rolltray_core.games.two_d6 import Sum
    from rolltray_core.party import Party
    from rolltray_core.types import Event, Json


def net_of(parts: "Sum") -> int:
    """The roll's net modifier, or the sum of its unnamed factors."""
    return parts["modifier"] - two_d6.beside_net(parts)


def amend_modifier(party: "Party", parts: "Sum", command: "Mapping[str, Any]") -> "Json":
    """Put a correction's net modifier in the place of the roll's, or of its factors."""
    was = net_of(parts)
    if "modifier" not in command or two_d6.check_net(command["modifier"]) == was:
        return {}
    if "basic" in parts:
        raise Refusal("basic", "That roll was basic, which adds nothing. Undo it and roll again.")
    if command["modifier"] and party.settings["resolution"] == "basic":
        raise two_d6.basic_refusal()
    parts.pop("factors", None)
    parts["modifier"] += command["modifier"] - was
    return {"modifier": was}


def drop_personal(parts: "Sum") -> None:
    """Take out what the roller brought: their traits, and their own banked aid."""
    net = net_of(parts)
    named = parts.pop("named", [])[len(parts.pop("traits", [])) :]
    if named:
        parts["named"] = named
    parts.pop("use_aid", None)
    parts.pop("banked", None)
    if "aid" not in parts and "shared" not in parts:
        parts.pop("basic", None)
    parts["modifier"] = net + two_d6.beside_net(parts)


def setup_of(party: "Party", roller: "Character | None", parts: "Sum") -> "Json":
    """The modifier fields that would give a roll's sum again."""
    setup: Json = {key: value for key, value in parts.items() if key in two_d6.MODIFIER_FIELDS}
    setup["modifier"] = net_of(parts)
    if "factors" in parts or not setup["modifier"]:
        del setup["modifier"]
    # Lasting aid may have moved or gone since, without standing in the way of the undo.
    for key, row, rows in (
        ("use_aid", parts.get("banked"), roller.aid if roller else []),
        ("use_shared", parts.get("shared"), party.aid),
    ):
        if row and rows[setup[key] - 1 : setup[key]] != [row]:
            _put(setup, key, rows.index(row) + 1 if row in rows else None)
    return setup


def follow(
    modifiers: "Mapping[str, Any]", name: str, event: "Event", before: "Party", party: "Party"
) -> "Any":
    """A roller's set-up after an event: each aid where it now is, and without what has gone."""
    setup, was = dict(modifiers), before.find(name)
    now = party.successor(was)
    discarded = event.get("discard", 0)
    if "use_aid" in setup and was:
        own = discarded if event.get("who") == was.who else 0
        _put(setup, "use_aid", now and aid.followed(setup["use_aid"], was.aid, now.aid, own))
    if "use_shared" in setup:
        shared = 0 if "who" in event else discarded
        _put(setup, "use_shared", aid.followed(setup["use_shared"], before.aid, party.aid, shared))
    for key, rows in (("traits", now.traits if now else []), ("scene", party.scene)):
        if setup.get(key):
            names = [row[0] for row in rows]
            _put(setup, key, [each for each in setup[key] if each in names])
    return setup


def _put(setup: "Json", key: str, value: object) -> None:
    if value:
        setup[key] = value
    else:
        del setup[key]
