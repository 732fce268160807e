"""Spells the names in a command as the table spells them, since the engine matches exactly."""

from collections.abc import Mapping
from typing import Any

from rolltray import games
from rolltray.parse import names
from rolltray_core import games as rules
from rolltray_core import limits
from rolltray_core.character import NAME, Character
from rolltray_core.table import Table
from rolltray_core.types import Json


def respell(command: Mapping[str, Any], table: Table) -> Json:
    """A command, or fields of the next roll, with every name as the table has it.

    A new name is matched too, so that the engine refuses a second `mind` beside `Mind`.
    """
    spelt = dict(command)
    party = [character.name for character in table.party.characters]
    names.respell(spelt, ("character",), party)
    character = table.party.find(spelt.get("character", table.next["character"]))
    if "of" in spelt:
        choosing = (c for c in table.party.characters if c.open and c.open[0] == spelt["of"])
        character = next(choosing, None)
    match spelt.get("type"):
        case "add":
            names.respell(spelt, ("name",), party)
            _respell_pool_rows(spelt)
        case "party":
            spelt["characters"] = names.respell_each(
                spelt.get("characters"), [], _respell_pool_rows
            )
        case "edit":
            others = [name for name in party if not character or name != character.name]
            names.respell(spelt, ("name",), others)
            if isinstance(spelt.get("pools"), list):
                pools = [pool[NAME] for pool in character.pools] if character else []
                spelt["pools"] = [_respell_pool_edit(each, pools) for each in spelt["pools"]]
        case kind:
            owner = rules.owner(str(kind or spelt.get("game")))
            for view in [games.view(owner)] if owner else games.views():
                view.respell(spelt, party, character)
    return spelt


def character_of(table: Table, typed: str | None) -> Character:
    """The character who was named, or the active one."""
    if typed is None:
        return table.active
    return table.party.named(names.match(typed, [each.name for each in table.party.characters]))


def _respell_pool_rows(sheet: Json) -> None:
    rows = sheet.get("pools")
    if not isinstance(rows, list) or len(rows) > limits.POOLS_A_CHARACTER:
        return
    known: list[str] = []
    sheet["pools"] = []
    for row in rows:
        if isinstance(row, list) and row and isinstance(row[0], str):
            known.append(names.match(row[0], known))
            row = [known[-1], *row[1:]]
        sheet["pools"].append(row)


def _respell_pool_edit(change: object, pools: list[str]) -> object:
    if not isinstance(change, dict):
        return change
    change = names.respell(dict(change), ("pool",), pools)
    names.respell(change, ("name",), [name for name in pools if name != change.get("pool")])
    if isinstance(change.get("name"), str):
        pools.append(change["name"])
    if isinstance(change.get("colour"), str):
        change["colour"] = names.colour(change["colour"])
    return change
