"""Finds a key with one changed byte, which would otherwise pass for an absent field.

An unknown key alone is no sign of damage, since a newer tray or another game may have sent it.
"""

from functools import lru_cache
from typing import Any

from rolltray_core import games

_KNOWN = frozenset(
    """aid all alone amended answered at at_least at_most bank banked basic beats_by carried changes
    character characters choice choices complete cost count deadlock dice difficulty discard
    discarded draft exhausted faces factors families game games granted id label left marks mods
    modifier name named natural no_dice notation npc number of of_table outcome outcomes paid pool
    private ready redone resolution rested restored rests_per_day roll roller sacrificed scene seq
    set_up settings shared showing side sides source standing successes system table terms tone
    total traits type under_by undone use_aid value vs was who words""".split()  # noqa: SIM905
)


def has_spoilt_key(stored: Any) -> bool:
    """Of an event or a snapshot, at any depth."""
    if isinstance(stored, list):
        return any(has_spoilt_key(each) for each in stored if isinstance(each, list | dict))
    is_anothers = "source" in stored and "type" in stored and not _is_built_in(stored)
    return not is_anothers and (_is_spoilt(tuple(stored)) or has_spoilt_key([*stored.values()]))


def _is_built_in(event: dict[str, Any]) -> bool:
    name = event.get("game", event["type"])
    module = getattr(games.get(name), "__name__", "") if name in games.NAMES else ""
    return module.startswith(games.__name__) or name in ("add", "correct")


@lru_cache(maxsize=4096)
def _is_spoilt(keys: tuple[str, ...]) -> bool:
    return any(
        len(key) == len(absent) and sum(a != b for a, b in zip(key, absent, strict=True)) == 1
        for key in set(keys) - _KNOWN
        for absent in _KNOWN - set(keys)
    )
