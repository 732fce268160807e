"""`rolltray odds`."""

import re
from typing import Annotated, cast

from typer import Argument, Option

from rolltray import games
from rolltray.app.odds import rows
from rolltray.app.spelling import character_of
from rolltray.cli import odds_chart, options, screen
from rolltray.cli.cubes import kept_fields, modifier_fields
from rolltray.cli.roll import System, Vs
from rolltray.cli.seat import given, sit
from rolltray.cli.sides import read_sides
from rolltray.errors import RolltrayError
from rolltray.games.roll_chances import RollOdds
from rolltray.parse import names, notation, typed
from rolltray_core import saved_rolls
from rolltray_core.character import Character
from rolltray_core.dice import percent
from rolltray_core.party import Party
from rolltray_core.types import Json


def odds(
    what: Annotated[
        list[str] | None,
        Argument(
            metavar="[POOL | SIDE SIDE... | NOTATION]",
            help="A Tidepool pool, a contest's sides, dice notation or a saved roll.",
        ),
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
    trait: options.Traits = None,
    scene: options.Scene = None,
    use_party_aid: options.UsePartyAid = False,
    pick_party_aid: options.PickPartyAid = None,
    roll: Annotated[
        str | None, Option(metavar="NOTATION", help="A roll in dice notation, or a saved roll.")
    ] = None,
    vs: Vs = None,
    system: System = None,
) -> None:
    """Show a roll's exact odds; with no roll given or set up, the tables for the campaign's games.

    With a contest's sides, --trait, --scene, --pick-aid and --pick-party-aid start with SIDE:.
    """
    what = what or []
    with sit(campaign, port, as_json, only_reads=True) as seat:
        table = seat.keeper.table()
    party, roller = names.of_party(table.party), character_of(table, character)
    if roll is None and what and _is_notation(what, table.party, roller, bool(vs or system)):
        what, roll = [], " ".join(what)
    asked = {
        "cubes": modifier_fields(mod, difficulty, aid, use_aid, None, party)[0],
        "tide": given({"pool": what[0] if len(what) == 1 else None, "count": count}),
        "contest": given({"deadlock": deadlock}),
        "roll": given({"notation": roll, "vs": vs, "system": system}),
    }
    if what[1:]:
        if use_party_aid:
            raise RolltrayError("Say which side uses the party's aid: --pick-party-aid SIDE:AID")
        sides = read_sides(what, table)
        sides.usual = None if character is None else typed.known_name(character, sides.names)
        sides.add_factors(trait, scene)
        sides.add_banked_aid(*([each] if each else [] for each in (pick_aid, pick_party_aid)))
        asked["contest"]["sides"] = sides.entries
    else:
        asked["cubes"] |= kept_fields(
            table.party, roller, trait, scene, pick_aid, use_party_aid, pick_party_aid
        )
    named = [game for game, fields in asked.items() if fields]
    if len(named) > 1:
        raise RolltrayError(f"Those options mix {' and '.join(named)}. Ask about one roll.")
    question = {"game": named[0]} | asked[named[0]] if named else {}
    for row in rows(table, character, question):
        if as_json:
            screen.say_json({**seat.where(table), **row})
        elif row["game"] == "roll":
            odds_chart.show(cast("RollOdds", row))
        else:
            _show(dict(row))


def _is_notation(words: list[str], party: Party, roller: Character, has_options: bool) -> bool:
    """Whether the arguments are a roll of Dice. A pool's or a character's name comes first."""
    known = names.of_party(party) if words[1:] else names.of_rows(roller.pools)
    if names.match(words[0], known) in known:
        return False
    is_dice = re.match(r"(?i)[-+(]*(\d*d([\d%]|f\b)|\d+$)", words[0])
    is_saved = notation.saved_at_start(" ".join(words), saved_rolls.rows(roller.rolls))
    return bool(has_options or is_dice or is_saved or not (words[1:] or roller.pools))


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
