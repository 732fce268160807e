"""Commands about the table itself: `status` and `set`."""

import re
from typing import Annotated

from typer import Argument, Option

from rolltray.app import campaigns, mending
from rolltray.app.spelling import character_of
from rolltray.cli import options, screen
from rolltray.cli.seat import sit
from rolltray.games.telling import factors_words
from rolltray.logbook import ownership
from rolltray.parse import names, typed
from rolltray.parse.party_file import named_aid
from rolltray.present import changes, wording
from rolltray.present.status import describe, describe_character
from rolltray_core import check, games, next_roll
from rolltray_core.types import Json, Values

_NO_LIMIT = ("none", "off", "no limit", "unlimited")
_PRIVACY = {
    "on": (True, "The next roll is private."),
    "off": (None, "Rolls are public."),
    next_roll.PINNED: (
        next_roll.PINNED,
        "Every roll is private until: rolltray set private off\n"
        "That covers the laptop and the tray only. Players' phones still roll in the open.",
    ),
}
_TRAY_NOT_TOLD = (
    "The tray is not connected, so it does not know. For a secret roll on its buttons, add --port"
    " here, or choose PRIVATE in its menu."
)


def status(
    character: Annotated[
        str | None, Option("--as", metavar="CHARACTER", help="Show only this character.")
    ] = None,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Show the party, its open choices, the scene, the settings and the next roll."""
    with sit(campaign, port, as_json, only_reads=True) as seat:
        table = seat.keeper.table()
        where, undo = seat.where(table), mending.to_undo(seat.logbook, seat.campaign, table)
    shown = table.party.characters if character is None else [character_of(table, character)]
    if as_json:
        # Scripts compare an aid whole, so here one without a name has no such field.
        characters = [describe_character(each) | {"aid": named_aid(each.aid)} for each in shown]
        own = {"characters": characters, "aid": named_aid(table.party.aid)}
        screen.say_json(where | describe(table) | own | {"undo": undo and undo[1]})
        return
    played = f"After #{table.seq}" if table.seq else "Nothing has happened yet"
    screen.say(f"{played} on {screen.table_name(where['keeper'], where['campaign'])}")
    for each in shown:
        screen.show_character(each, active=each is table.active, pools=table.party.uses_pools())
    screen.show_party_aid(table.party)
    if table.party.scene:
        screen.say(f"The scene: {factors_words(table.party.scene)}")
    if playing := changes.playing_words(table.party):
        screen.say(f"The games: {playing}")
    offered = [games.get(name) for name in table.party.played()]
    keys = [key for game in offered for key, _ in getattr(game, "SETTINGS", ())]
    if settings := [f"{key} {changes.setting_words(table.settings[key])}" for key in keys]:
        screen.say(f"Settings: {', '.join(settings)}")
    if next_roll.is_set_up(table.next):
        screen.say(f"Next roll: {wording.setup_words(table)}")
    if private := table.next.get("private"):
        screen.say(next(words for value, words in _PRIVACY.values() if value == private))


def set_value(
    name: Annotated[
        str,
        Argument(
            help="resolution, deadlock, rests_per_day, active, campaign, private, games or system."
        ),
    ],
    value: Annotated[
        str,
        Argument(
            help="advanced or basic; standstill or risk; a number or none; a name; a name;"
            " on, off or pinned; all, or some of cubes,contest,tide,dice; a system, or none."
        ),
    ],
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Change a rule of the table, the active character, the open campaign, privacy or the games."""
    settings = dict(games.settings())
    known = (*settings, "active", "campaign", "private", "games", "system")
    name = check.one_of(names.keyword(name, known), "The setting", known)
    with sit(value if name == "campaign" else campaign, port, as_json, private) as seat:
        if name in settings:
            seat.show(seat.send(_rule(name, value, settings[name]), private=private))
            return
        if name in ("games", "system"):
            listed = [each for each in re.split(r"\s*(?:,|\band\b)\s*", value) if each]
            seat.play({"type": "play", name: listed if name == "games" else value})
            return
        table = seat.keeper.table()
        if name == "campaign":
            value = campaigns.open_campaign(seat.logbook, value).name
        elif name == "private":
            value = check.one_of(names.keyword(value, _PRIVACY), "Private", _PRIVACY)
            seat.keeper.set_next({"private": _PRIVACY[value][0]})
        else:
            value = character_of(table, value).name
            seat.keeper.set_next({"character": value})
        if as_json:
            screen.say_json(seat.where(table) | {"name": name, "value": value})
        elif name == "private":
            screen.say(_PRIVACY[value][1])
            is_here = table.id == seat.campaign.table_id
            if value != "off" and is_here and ownership.has_had_tray(seat.logbook, seat.campaign):
                screen.say(_TRAY_NOT_TOLD, err=True)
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
