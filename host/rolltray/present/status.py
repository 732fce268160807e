"""A table's state and the odds of a roll as plain JSON, for `--json` and the page."""

from rolltray.present import wording
from rolltray_core import odds, tide
from rolltray_core.character import Character
from rolltray_core.shapes import Json
from rolltray_core.table import Table


def describe(table: Table) -> Json:
    return {
        "table": table.id,
        "seq": table.seq,
        "settings": table.settings,
        "next": table.next,
        "undo": table.standing[-1] if table.standing else None,
        "characters": [describe_character(each) for each in table.party.characters],
    }


def describe_character(character: Character) -> Json:
    sheet = character.sheet()
    options = [
        {
            "choice": option["choice"],
            "pool": option["sacrificed"][0] if "sacrificed" in option else None,
            "label": wording.option_label(option),
            "effect": wording.option_effect(option, character),
        }
        for option in tide.options(character)
    ]
    pool_fields = ("name", "size", "ready", "colour")
    return {
        "name": character.name,
        "pools": [dict(zip(pool_fields, row, strict=True)) for row in sheet["pools"]],
        "aid": [{"strength": strength, "lasting": lasting} for strength, lasting in character.aid],
        "rests": character.rests,
        "open": {"of": character.open[0], "options": options} if character.open else None,
    }


def cubes_odds(modifier: int) -> Json:
    ways, out_of = odds.cubes(modifier)
    outcomes = {"success": ways, "failure": out_of - ways}
    return {"game": "cubes", "modifier": modifier, "out_of": out_of, "outcomes": outcomes}


def contest_odds(planned: Json) -> Json:
    """For a contest as `Table.plan` gives it."""
    modifiers = [side["modifier"] for side in planned["sides"]]
    sides = []
    for index, side in enumerate(planned["sides"]):
        outcomes, out_of = odds.contest(modifiers, index, planned["deadlock"])
        sides.append({"name": side["name"], "modifier": side["modifier"], "outcomes": outcomes})
    return {"game": "contest", "out_of": out_of, "sides": sides}


def tide_odds(count: int) -> Json:
    """`exhausts` has the ways to exhaust 0, 1 and 2 dice."""
    ways, out_of = odds.tidepool(count)
    return {
        "game": "tide",
        "count": count,
        "out_of": out_of,
        "outcomes": {outcome: sum(row) for outcome, row in zip(tide.OUTCOMES, ways, strict=False)},
        "exhausts": [sum(column) for column in zip(*ways, strict=True)],
    }
