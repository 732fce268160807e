"""Spells the names in a command as the table spells them, since the engine matches exactly."""

from collections.abc import Mapping
from typing import Any

from rolltray import games
from rolltray.app import playing
from rolltray.parse import names, notation, typed
from rolltray_core import games as rules
from rolltray_core import saved_rolls
from rolltray_core.character import Character
from rolltray_core.party import Party
from rolltray_core.table import Table
from rolltray_core.types import Event, Json


def respell(command: Mapping[str, Any], table: Table, roll: Event | None = None) -> Json:
    """A command, or fields of the next roll, with every name as the table has it.

    A new name is matched too, so that the engine refuses a second `mind` beside `Mind`. For a
    correction, `roll` is the roll as it now stands.
    """
    spelt = dict(command)
    party = names.of_party(table.party)
    names.respell(spelt, ("character",), party)
    character = table.party.find(spelt.get("character", table.next["character"]))
    if "of" in spelt and "character" not in spelt:
        choosing = (c for c in table.party.characters if c.open and c.open[0] == spelt["of"])
        character = next(choosing, None)
    match spelt.get("type"):
        case "add":
            names.respell(spelt, ("name",), party)
            _respell_sheet(spelt)
        case "party":
            saved = names.match_saved
            spelt["characters"] = names.respell_each(
                spelt.get("characters"), [], lambda sheet: _respell_sheet(sheet, saved), saved
            )
            names.respell_rows(spelt, "scene", find=saved)
            playing.respell(spelt, table.party)
        case "play":
            playing.respell(spelt, table.party)
        case "scene":
            names.respell_rows(spelt, "factors", names.of_rows(table.party.scene))
        case "party_aid":
            _tidy_grant(spelt)
        case "edit":
            others = [name for name in party if not character or name != character.name]
            if not character or spelt.get("name") != character.name:
                names.respell(spelt, ("name",), others)
            names.respell_rows(
                spelt, "traits", names.of_rows(character.traits if character else [])
            )
            _tidy_grant(spelt)
            _respell_saved_rolls(spelt, table.party, character)
            if isinstance(spelt.get("pools"), list):
                pools = names.of_rows(character.pools if character else [])
                spelt["pools"] = [_respell_pool_edit(each, pools) for each in spelt["pools"]]
        case "correct":
            _respell_correction(spelt, table.party, roll)
        case kind:
            owner = rules.owner(str(kind or spelt.get("game")))
            for view in [games.view(owner)] if owner else games.views():
                view.respell(spelt, table.party, character)
    return spelt


def character_of(table: Table, typed: str | None) -> Character:
    """The character who was named, or the active one."""
    if typed is None:
        return table.active
    return table.party.named(names.match(typed, names.of_party(table.party)))


def _respell_correction(fields: Json, party: Party, roll: Event | None) -> None:
    """Its pools and sides are those of the roll as it stands, or of its new roller."""
    if not roll or not games.is_roll(roll):
        names.respell(fields, ("roller",), names.of_party(party))
        if isinstance(fields.get("faces"), str):
            fields["faces"] = typed.faces(fields["faces"])
        return
    view = games.view(str(rules.name_of(roll)))
    if isinstance(fields.get("faces"), str):
        fields["faces"] = view.typed_faces(fields["faces"], roll)
    thrown = rules.thrown(roll)
    rollers = [each.roller for each in thrown]
    names.respell(fields, ("side",), rollers + names.of_party(party))
    if fields.get("side") not in rollers and (renamed := party.find(fields.get("side"))):
        fields["side"] = next((e.roller for e in thrown if e.who == renamed.who), renamed.name)
    others = [name for name in rollers if name != fields.get("side")]
    names.respell(fields, ("roller",), names.of_party(party) + others)
    roller = party.find(fields.get("roller")) or party.numbered(thrown[0].who or 0)
    view.respell(fields, party, roller)


def _respell_sheet(sheet: Json, find: names.Find = names.match) -> None:
    for key in ("pools", "traits", "rolls"):
        names.respell_rows(sheet, key, find=find)


def _respell_saved_rolls(fields: Json, party: Party, character: Character | None) -> None:
    saved = saved_rolls.rows(character.rolls) if character else []
    names.respell_rows(fields, "rolls", names.of_rows(saved))
    for row in fields["rolls"] if isinstance(fields.get("rolls"), list) else []:
        match row:
            case [str(name), str(written)]:
                row[1] = notation.to_save(name, written, party.system)


def _tidy_grant(fields: Json) -> None:
    match fields.get("grant"):
        case [strength, lasting, str(name)]:
            fields["grant"] = [strength, lasting, names.new(name)]


def _respell_pool_edit(change: object, pools: list[str]) -> object:
    if not isinstance(change, dict):
        return change
    change = names.respell(dict(change), ("pool",), pools)
    if change.get("name") != change.get("pool"):
        names.respell(change, ("name",), [name for name in pools if name != change.get("pool")])
    if isinstance(change.get("name"), str):
        pools.append(change["name"])
    if isinstance(change.get("colour"), str):
        change["colour"] = names.colour(change["colour"])
    return change
