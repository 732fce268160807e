"""Tidepool's commands: `tide`, `choose`, `rest` and `sleep`."""

from typing import Annotated

from typer import Argument, Option

from rolltray.app.spelling import character_of
from rolltray.cli import options, screen
from rolltray.cli.faces import Camera, Faces
from rolltray.cli.seat import TerminalSeat, sit
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray.parse import names, typed
from rolltray.present import status
from rolltray_core.character import Character
from rolltray_core.party import Party
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json


def tide(
    pool: Annotated[str | None, Argument(help="Default: the pool that is set up.")] = None,
    count: options.Count = None,
    dice: options.Dice = None,
    photo: options.Photo = None,
    camera: Camera = False,
    terms: Annotated[str | None, Option(metavar="TEXT", help="A limit in the story.")] = None,
    cost: Annotated[
        str | None, Option(metavar="POOL", help="Exhaust one die of this pool, unless waived.")
    ] = None,
    intent: options.Intent = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Roll Tidepool: up to three d4s from a pool, and each 3 or 4 is a success."""
    command: Json = {"type": "tide", "character": character, "pool": pool, "count": count}
    command |= {"cost": cost, "terms": True if terms else None}
    faces = Faces(dice, [photo] if photo else [], camera)
    with sit(campaign, port, as_json, private) as seat:
        offer_choice(seat, faces.roll(seat, command, {"terms": terms, "intent": intent}))


def choose(
    choice: Annotated[str, Argument(help="accept, sacrifice, waive, restore, bonus or both.")],
    pool: Annotated[str | None, Argument(help="The pool to sacrifice.")] = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
    note: Annotated[str | None, Option(metavar="TEXT", help="What the bonus effect is.")] = None,
) -> None:
    """Make the choice that a Tidepool roll left open."""
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        chooser = character_of(table, character)
        waiting = [each for each in table.party.characters if each.open]
        if character is None and len(waiting) == 1:
            chooser = waiting[0]
        if not chooser.open:
            others = " or ".join(f"--as {each.name}" for each in waiting)
            way = f" Use {others}." if others else " Roll with rolltray tide first."
            raise RolltrayError(f"{chooser.name} has no open choice.{way}")
        command = _answer(_opened(chooser), choice, pool)
        if note is not None and names.keyword(command["choice"], ["bonus"]) != "bonus":
            raise RolltrayError("--note says what the bonus effect is, so it goes with bonus.")
        seat.play(command, {"effect": note})


def rest(
    pool: Annotated[str | None, Argument(help="The pool to refill.")] = None,
    note: Annotated[str | None, Option(metavar="TEXT", help="What the rest uses up.")] = None,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
    everyone: Annotated[bool, Option("--all", help="Everyone who is worn rests.")] = False,
    more: Annotated[
        list[str] | None,
        Argument(metavar="[CHARACTER=POOL]...", help="With --all. Default: their most worn."),
    ] = None,
) -> None:
    """Take a short rest, which refills one pool."""
    if not everyone and (pool is None or more):
        raise RolltrayError("Name one pool to refill, or let everyone rest with --all.")
    with sit(campaign, port, as_json, private) as seat:
        fields: Json = {"pool": pool}
        if everyone:
            pairs = [] if pool is None else [pool, *(more or [])]
            fields = {
                "all": True,
                "pools": _pools_to_rest(pairs, seat.keeper.table().party) or None,
            }
        try:
            entry = seat.play({"type": "rest", "character": character} | fields, {"note": note})
        except Refusal as refusal:
            if refusal.code != "rests":
                raise
            way = "To change the limit: rolltray set rests_per_day NUMBER"
            raise Refusal(refusal.code, f"{refusal.message} {way}") from None
        if entry.event.get("restored") == 0:
            screen.say("That pool was full already. rolltray undo gives the rest back.", err=True)


def sleep(
    everyone: Annotated[bool, Option("--all", help="The whole party sleeps.")] = False,
    character: options.As = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Sleep, which refills every pool and starts a new day."""
    with sit(campaign, port, as_json, private) as seat:
        seat.play({"type": "sleep", "character": character, "all": everyone or None})


def offer_choice(seat: TerminalSeat, entry: Entry) -> None:
    """After a roll that opened a choice: list it, and on a terminal ask for it at once."""
    if seat.as_json or not entry.event.get("choices"):
        return
    character = seat.keeper.table().party.numbered(entry.event["who"])
    if not character or not character.open:  # made meanwhile, on the tray or the page
        return
    screen.show_options(character)
    opened = _opened(character)
    while screen.is_interactive():
        try:
            words = input(f"Choose [{opened['options'][0]['label']}]: ").split(maxsplit=1)
        except (EOFError, KeyboardInterrupt):
            screen.say()
            break
        try:
            seat.play(_answer(opened, *(words or ["1"])))
            return
        except Refusal as refusal:
            if refusal.code == "stale":
                raise
            screen.say(refusal.message, err=True)
    screen.say("The choice stays open: answer with rolltray choose.")


def _pools_to_rest(pairs: list[str], party: Party) -> dict[str, str]:
    pools: dict[str, str] = {}
    for each in pairs:
        name, pool = typed.name_and_value(each, names.of_party(party), "CHARACTER=POOL")
        if name in pools:
            raise RolltrayError(f"{name} is named twice, but a short rest refills one pool.")
        pools[name] = pool
    return pools


def _opened(character: Character) -> Json:
    opened = status.open_choice(character)
    assert opened
    return opened


def _answer(opened: Json, choice: str, pool: str | None = None) -> Json:
    """The command for a choice given as a word, or as its number in the list."""
    for place, option in enumerate(opened["options"], 1):
        if names.tidy(choice) == str(place) and pool is None:
            choice, pool = option["choice"], option["pool"]
    return {"type": "choose", "of": opened["of"], "choice": choice, "pool": pool}
