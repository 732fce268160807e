"""Commands about the table itself: `undo`, `correct`, `status` and `set`."""

from typing import Annotated

from typer import Argument, Option

from rolltray.app.spelling import character_of
from rolltray.cli import options, screen
from rolltray.cli.seat import sit
from rolltray.cli.tide import offer_choice
from rolltray.parse import names, typed
from rolltray.present import changes, wording
from rolltray.present.status import describe, describe_character
from rolltray_core import check, games, next_roll
from rolltray_core.types import Json, Values

_NO_LIMIT = ("none", "off", "no limit", "unlimited")
Whose = Annotated[
    str | None, Option("--as", metavar="CHARACTER", help="Refuse unless the event is theirs.")
]


def undo(
    character: Whose = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Take back the newest event that still stands, up to 20 deep."""
    with sit(campaign, port, as_json, private) as seat:
        table = seat.keeper.table()
        seq = table.standing[-1] if table.standing else None
        if seq:
            seat.require_theirs(seq, character)
        seat.play({"type": "undo", "of": seq})
        if seq and not as_json and (undone := seat.logbook.entry(table.id, seq)):
            screen.say(f"It was: {wording.line(undone)}")


def correct(
    seq: Annotated[str, Argument(help="The roll's number.")],
    faces: Annotated[list[str], Argument(help="All its faces; a contest's, side by side.")],
    character: Whose = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Give an earlier roll other faces."""
    number = typed.number(seq.removeprefix("#"), "The roll's number")
    command = {"type": "correct", "of": number, "faces": typed.faces(" ".join(faces))}
    with sit(campaign, port, as_json, private) as seat:
        seat.require_theirs(number, character)
        offer_choice(seat, seat.play(command))


def status(
    character: Annotated[
        str | None, Option("--as", metavar="CHARACTER", help="Show only this character.")
    ] = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Show the party, its open choices, the settings and the next roll."""
    with sit(campaign, port, as_json) as seat:
        table = seat.keeper.table()
        where = seat.where(table)
    shown = table.party.characters if character is None else [character_of(table, character)]
    if as_json:
        characters = [describe_character(each) for each in shown]
        screen.say_json(where | describe(table) | {"characters": characters})
        return
    played = f"After #{table.seq}" if table.seq else "Nothing has happened yet"
    screen.say(f"{played} on {screen.table_name(where['keeper'], where['campaign'])}")
    for each in shown:
        screen.show_character(each, active=each is table.active)
    settings = [
        f"{key} {changes.setting_words(table.settings[key])}" for key, _ in games.settings()
    ]
    screen.say(f"Settings: {', '.join(settings)}")
    if next_roll.is_set_up(table.next):
        screen.say(f"Next roll: {wording.setup_words(table)}")


def set_value(
    name: Annotated[str, Argument(help="resolution, deadlock, rests_per_day, active or campaign.")],
    value: Annotated[
        str,
        Argument(help="advanced or basic; standstill or risk; a number or none; a name; a name."),
    ],
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Change a rule of the table, the active character, or the open campaign."""
    settings = dict(games.settings())
    known = (*settings, "active", "campaign")
    name = check.one_of(names.keyword(name, known), "The setting", known)
    with sit(value if name == "campaign" else campaign, port, as_json, private) as seat:
        if name in settings:
            seat.show(seat.send(_rule(name, value, settings[name]), private=private))
            return
        table = seat.keeper.table()
        if name == "campaign":
            value = seat.logbook.open_campaign(value).name
        else:
            value = character_of(table, value).name
            seat.keeper.set_next({"character": value})
        if as_json:
            screen.say_json(seat.where(table) | {"name": name, "value": value})
        else:
            screen.say(
                f"{value} is the {'active character' if name == 'active' else 'open campaign'}."
            )


def _rule(name: str, value: str, allowed: Values) -> Json:
    meant: str | int | None = None
    if isinstance(allowed, tuple):
        meant = names.keyword(value, allowed)
    elif names.keyword(value, _NO_LIMIT) not in _NO_LIMIT:
        meant = typed.number(value, f"{name}, unless none,")
    return {"type": "set", "name": name, "value": meant}
