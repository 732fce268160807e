"""A table's state as plain JSON, for `--json` and the page."""

from rolltray import games
from rolltray.parse import party_file
from rolltray_core.character import Character
from rolltray_core.table import Table
from rolltray_core.types import Json, Row


def describe(table: Table) -> Json:
    return {
        "table": table.id,
        "seq": table.seq,
        "settings": table.settings,
        "games": table.party.played(),
        "system": table.party.system and table.party.system["name"],
        "uses_pools": table.party.uses_pools(),
        "next": table.next,
        "undo": table.standing[-1] if table.standing else None,
        "characters": [describe_character(each) for each in table.party.characters],
        "scene": party_file.named_factors(table.party.scene),
        "aid": _describe_aid(table.party.aid),
    }


def describe_character(character: Character) -> Json:
    return party_file.named_fields(character) | {
        "aid": _describe_aid(character.aid),
        "open": open_choice(character),
    }


def open_choice(character: Character) -> Json | None:
    if not character.open:
        return None
    options = [option for view in games.views() for option in view.options(character)]
    return {"of": character.open[0], "options": options}


def _describe_aid(rows: list[Row]) -> list[Json]:
    return [aid | {"name": aid.get("name")} for aid in party_file.named_aid(rows)]
