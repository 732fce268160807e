"""`rolltray odds`."""

from typing import Annotated

from typer import Argument

from rolltray import games
from rolltray.app.odds import rows
from rolltray.cli import options, screen
from rolltray.cli.cubes import modifier_fields
from rolltray.cli.seat import given, sit
from rolltray.errors import RolltrayError
from rolltray.parse import typed
from rolltray_core.dice import percent
from rolltray_core.types import Json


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
    named = [game for game, fields in asked.items() if fields]
    if len(named) > 1:
        raise RolltrayError(f"Those options mix {' and '.join(named)}. Ask about one roll.")
    with sit(campaign, port, as_json) as seat:
        table = seat.keeper.table()
    question = {"game": named[0]} | asked[named[0]] if named else {}
    for row in rows(table, character, question):
        if as_json:
            screen.say_json({**seat.where(table), **row})
        else:
            _show(dict(row))


def _show(row: Json) -> None:
    view = games.view(row["game"])

    def chance(ways: int) -> str:
        return f"{percent(ways, row['out_of'])}% ({ways:,}/{row['out_of']:,})"

    def listed(outcomes: Json) -> None:
        for outcome, ways in outcomes.items():
            screen.say(f"  {view.verdicts[outcome]:<20} {chance(ways)}")

    if row["game"] == "cubes":
        screen.say(f"2d6 {row['modifier']:+}  succeeds {chance(row['outcomes']['success'])}")
    elif row["game"] == "contest":
        for side in row["sides"]:
            screen.say(f"{side['name']} {side['modifier']:+}")
            listed(side["outcomes"])
    elif row["game"] == "tide":
        screen.say(f"{row['count']}d4")
        listed(row["outcomes"])
        for dice, ways in zip(("one die", "two dice"), row["exhausts"][1:], strict=True):
            if ways:
                screen.say(f"  {'Exhausts ' + dice:<20} {chance(ways)}")
    else:
        screen.say(view.title)
        listed(row["outcomes"])
