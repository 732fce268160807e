"""`rolltray odds`."""

from typing import Annotated

from typer import Argument

from rolltray import names
from rolltray.cli import options, screen
from rolltray.cli.cubes import modifier_fields
from rolltray.cli.seat import character_of, given, sit
from rolltray.errors import RolltrayError
from rolltray.parse import typed
from rolltray.present import status, wording
from rolltray_core import limits, next_roll
from rolltray_core.odds import percent
from rolltray_core.shapes import Json
from rolltray_core.table import Table

_MODIFIERS_THAT_MATTER = range(-5, 7)


def odds(
    what: Annotated[
        list[str] | None,
        Argument(metavar="[POOL | SIDE SIDE...]", help="A Tidepool pool, or a contest's sides."),
    ] = None,
    mod: options.Mods = None,
    difficulty: options.Difficulty = None,
    aid: options.Aid = None,
    use_aid: options.UseAid = False,
    pick_aid: options.PickAid = None,
    count: options.Count = None,
    deadlock: options.Deadlock = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a roll's exact odds; with no roll given or set up, the tables for both games."""
    what = what or []
    asked = {
        "cubes": modifier_fields(mod, difficulty, aid, use_aid, pick_aid)[0],
        "tide": given({"pool": what[0] if len(what) == 1 else None, "count": count}),
        "contest": given(
            {"sides": [typed.side(s) for s in what] if what[1:] else None, "deadlock": deadlock}
        ),
    }
    games = [game for game, fields in asked.items() if fields]
    if len(games) > 1:
        raise RolltrayError(f"Those options mix {' and '.join(games)}. Ask about one roll.")
    with sit(campaign, port, as_json) as seat:
        table = seat.keeper.table()
    setup = next_roll.updated(table.next, {"character": character_of(table, character).name})
    if games:
        setup = next_roll.cleared(setup) | {"game": games[0]} | asked[games[0]]
    for row in _rows(table, names.settle(setup, table)):
        if as_json:
            screen.say_json(seat.where(table) | row)
        else:
            _show(row)


def _rows(table: Table, setup: Json) -> list[Json]:
    planned = table.plan(setup)
    most = planned.get("count", limits.TIDE_DICE)
    tides = [status.tide_odds(count) for count in range(1, most + 1)]
    if len(setup) == 2:
        return [status.cubes_odds(modifier) for modifier in _MODIFIERS_THAT_MATTER] + tides
    if setup["game"] == "cubes":
        return [status.cubes_odds(planned["modifier"])]
    if setup["game"] == "contest":
        if not planned:
            raise RolltrayError("Name the contest's sides, as in: rolltray odds goblin elf+1")
        return [status.contest_odds(planned)]
    if most < setup.get("count", 1):
        raise RolltrayError(f"{setup['pool']} has {most} ready: rest, or ask about fewer dice.")
    return tides[-1:] if "count" in setup else tides


def _show(row: Json) -> None:
    def chance(ways: int) -> str:
        return f"{percent(ways, row['out_of'])}% ({ways:,}/{row['out_of']:,})"

    def listed(outcomes: Json) -> None:
        for outcome, ways in outcomes.items():
            screen.say(f"  {wording.VERDICTS[outcome][0]:<20} {chance(ways)}")

    if row["game"] == "cubes":
        screen.say(f"2d6 {row['modifier']:+}  succeeds {chance(row['outcomes']['success'])}")
    elif row["game"] == "contest":
        for side in row["sides"]:
            screen.say(f"{side['name']} {side['modifier']:+}")
            listed(side["outcomes"])
    else:
        screen.say(f"{row['count']}d4")
        listed(row["outcomes"])
        for dice, ways in zip(("one die", "two dice"), row["exhausts"][1:], strict=True):
            if ways:
                screen.say(f"  {'Exhausts ' + dice:<20} {chance(ways)}")
