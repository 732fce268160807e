"""`rolltray cubes`."""

from typing import Annotated

from typer import Option

from rolltray.cli import options, screen
from rolltray.cli.faces import Camera, Faces
from rolltray.cli.seat import given, sit
from rolltray.errors import RolltrayError
from rolltray.games.telling import aid_words
from rolltray.parse import typed
from rolltray_core.types import Json


def cubes(
    dice: options.Dice = None,
    photo: options.Photo = None,
    camera: Camera = False,
    mod: options.Mods = None,
    difficulty: options.Difficulty = None,
    aid: options.Aid = None,
    use_aid: options.UseAid = False,
    pick_aid: options.PickAid = None,
    bank_for: Annotated[
        str | None,
        Option(metavar="CHARACTER[=N]", help="On a success, bank aid of 1 to 3 for a character."),
    ] = None,
    lasting: Annotated[bool, Option("--lasting", help="That aid is never used up.")] = False,
    conflict: options.Conflict = None,
    intent: options.Intent = None,
    task: Annotated[str | None, Option(metavar="TEXT", help="How they go about it.")] = None,
    risk: Annotated[str | None, Option(metavar="TEXT", help="What failure brings.")] = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Roll 2 Clacky Cubes: 2d6, and 8 or more succeeds."""
    command, notes = modifier_fields(mod, difficulty, aid, use_aid, pick_aid)
    command |= {"type": "cubes", "character": character, "bank": _bank(bank_for, lasting)}
    notes |= {"conflict": conflict, "intent": intent, "task": task, "risk": risk}
    faces = Faces(dice, [photo] if photo else [], camera)
    with sit(campaign, port, as_json, private) as seat:
        event = faces.roll(seat, command, notes).event
        roller = seat.keeper.table().party.numbered(event["who"])
        if roller and roller.aid and not as_json:
            banked = ", ".join(map(aid_words, roller.aid))
            screen.say(f"{roller.name} has banked aid of {banked}: --use-aid adds it to a roll.")


def modifier_fields(
    mod: list[str] | None,
    difficulty: str | None,
    aid: list[str] | None,
    use_aid: bool,
    pick_aid: int | None,
) -> tuple[Json, Json]:
    """The command's fields for a roll's modifier, and the names of its parts as notes."""
    factors, factor_names = typed.modifiers(mod or [])
    helpers, helper_names = typed.helpers(aid or [])
    place = 1 if use_aid and pick_aid is None else pick_aid
    fields = factors | helpers | given({"difficulty": difficulty, "use_aid": place})
    return fields, factor_names | helper_names


def _bank(bank_for: str | None, lasting: bool) -> Json | None:
    if bank_for is None:
        if lasting:
            raise RolltrayError("--lasting goes with --bank-for CHARACTER.")
        return None
    name, strength = typed.pair(bank_for, "CHARACTER=N") if "=" in bank_for else (bank_for, "1")
    return {"for": name, "strength": typed.number(strength, "Aid's strength"), "lasting": lasting}
