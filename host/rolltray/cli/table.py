"""Commands about the table itself: `undo`, `correct`, `status` and `set`."""

from typing import Annotated

from typer import Argument, Option

from rolltray import names
from rolltray.app.keepers import submit
from rolltray.cli import options, screen
from rolltray.cli.seat import TerminalSeat, character_of, sit
from rolltray.cli.tide import offer_choice
from rolltray.errors import RolltrayError
from rolltray.parse import typed
from rolltray.present import changes, wording
from rolltray.present.status import describe, describe_character
from rolltray_core import check, contest, roster
from rolltray_core.party import SETTINGS
from rolltray_core.shapes import Json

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
            _require_theirs(seat, seq, character)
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
        _require_theirs(seat, number, character)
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
    settings = [f"{key} {changes.setting_words(table.settings[key])}" for key in SETTINGS]
    screen.say(f"Settings: {', '.join(settings)}")
    if len(table.next) > 2:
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
    known = (*SETTINGS, "active", "campaign")
    name = check.one_of(names.keyword(name, known), "The setting", known)
    with sit(value if name == "campaign" else campaign, port, as_json, private) as seat:
        if name in SETTINGS:
            seat.show(submit(seat.logbook, seat.keeper, _rule(name, value), private=private))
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


def _rule(name: str, value: str) -> Json:
    word = names.keyword(value, (*roster.RESOLUTIONS, *contest.DEADLOCKS, *_NO_LIMIT))
    meant: str | int | None = word
    if name == "rests_per_day":
        meant = None if word in _NO_LIMIT else typed.number(value, "rests_per_day, unless none,")
    return {"type": "set", "name": name, "value": meant}


def _require_theirs(seat: TerminalSeat, seq: int, character: str | None) -> None:
    if character is None:
        return
    theirs, event = character_of(seat.keeper.table(), character), seat.keeper.event(seq)
    if event and theirs.who not in [each.get("who") for each in event.get("sides", [event])]:
        raise RolltrayError(f"#{seq} is not {theirs.name}'s. Leave out --as to go ahead anyway.")
