"""`rolltray cubes`."""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

from rolltray.app.spelling import character_of
from rolltray.cli import options, screen
from rolltray.cli.faces import Camera, Faces
from rolltray.cli.seat import given, sit
from rolltray.errors import RolltrayError
from rolltray.games.telling import aid_words
from rolltray.parse import banked, names, typed
from rolltray_core.character import Character
from rolltray_core.party import Party
from rolltray_core.types import Json

_EVERYONE = ("party", "the party", "all", "everyone")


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
        Option(
            metavar="CHARACTER[=N]",
            help="On a success, bank aid of 1 to 3 for a character, or for: party.",
        ),
    ] = None,
    lasting: options.Lasting = False,
    conflict: options.Conflict = None,
    intent: options.Intent = None,
    task: Annotated[str | None, Option(metavar="TEXT", help="How they go about it.")] = None,
    risk: options.Risk = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
    trait: options.Traits = None,
    scene: options.Scene = None,
    use_party_aid: options.UsePartyAid = False,
    pick_party_aid: options.PickPartyAid = None,
    aid_name: options.AidName = None,
    npc: options.Npc = None,
) -> None:
    """Roll 2 Clacky Cubes: 2d6, and 8 or more succeeds."""
    if npc is not None and character is not None:
        raise RolltrayError("Give --as for a character or --npc for anyone else, not both.")
    if bank_for is None and (lasting or aid_name is not None):
        option = "--lasting" if lasting else "--aid-name"
        raise RolltrayError(f"{option} goes with --bank-for CHARACTER.")
    faces = Faces(dice, [photo] if photo else [], camera)
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        party = names.of_party(table.party)
        roller = character_of(table, character) if npc is None else None
        command, notes = modifier_fields(mod, difficulty, aid, use_aid, None, party)
        command |= kept_fields(
            table.party, roller, trait, scene, pick_aid, use_party_aid, pick_party_aid
        )
        command |= {"type": "cubes", "character": character, "npc": npc}
        if bank_for is not None:
            command["bank"] = _bank(bank_for, party) | given({"lasting": lasting, "name": aid_name})
        notes |= {"conflict": conflict, "intent": intent, "task": task, "risk": risk}
        event = faces.roll(seat, command, notes).event
        if "who" in event and not as_json:
            _offer_aid(seat.keeper.table().party, event["who"])


def modifier_fields(
    mod: list[str] | None,
    difficulty: str | None,
    aid: list[str] | None,
    use_aid: bool,
    pick_aid: int | None,
    party: Sequence[str] = (),
) -> tuple[Json, Json]:
    """The command's fields for a roll's modifier, and the names of its parts as notes."""
    factors, factor_names = typed.modifiers(mod or [])
    helpers, helper_names = typed.helpers(aid or [], party)
    place = 1 if use_aid and pick_aid is None else pick_aid
    fields = factors | helpers | given({"difficulty": difficulty, "use_aid": place})
    return fields, factor_names | helper_names


def kept_fields(
    party: Party,
    roller: Character | None,
    traits: list[str] | None,
    scene: list[str] | None,
    pick_aid: str | None,
    use_party_aid: bool,
    pick_party_aid: str | None,
) -> Json:
    """The command's fields for the parts of a modifier that the table keeps."""
    fields = given({"traits": traits or None, "scene": scene or None})
    if pick_aid is not None:
        fields["use_aid"] = banked.place(pick_aid, roller)
    if use_party_aid or pick_party_aid is not None:
        fields["use_shared"] = 1 if pick_party_aid is None else banked.place(pick_party_aid, party)
    return fields


def _bank(bank_for: str, party: list[str]) -> Json:
    name, strength = typed.name_and_value(bank_for, party, "CHARACTER=N", "1")
    is_for_all = name not in party and names.keyword(name, _EVERYONE) in _EVERYONE
    helped: Json = {"party": True} if is_for_all else {"for": name}
    return helped | {"strength": typed.number(strength, "Aid's strength")}


def _offer_aid(party: Party, who: int) -> None:
    roller = party.numbered(who)
    if roller and roller.aid:
        own = ", ".join(map(aid_words, roller.aid))
        screen.say(f"{roller.name} has banked aid of {own}: --use-aid adds it to a roll.")
    if party.aid:
        shared = ", ".join(map(aid_words, party.aid))
        screen.say(f"The party has aid of {shared}: --use-party-aid adds it to a roll.")
