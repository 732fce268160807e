"""Which games a campaign plays, and by which system."""

from rolltray import games
from rolltray.errors import RolltrayError
from rolltray.parse import names, system_files, typed
from rolltray_core.party import Party
from rolltray_core.types import Json

_EVERY_GAME = ("all", "any", "default")


def respell(command: Json, party: Party) -> None:
    """Take a command's `games` and `system` by their names, in place."""
    if isinstance(command.get("games"), list):
        command["games"] = _games(command["games"])
    if isinstance(command.get("system"), str):
        command["system"] = system_files.chosen(command["system"], party.system)
    if command["type"] == "play" and command.get("system") and "games" not in command:
        # A first system says that this is another kind of evening. Chosen games stay beside it.
        command["games"] = [*party.games, *(v.name for v in games.views() if v.has_systems)]


def _games(given: list[object]) -> list[object]:
    known = {word: view.name for view in games.views() for word in (view.name, view.title)}
    meant: list[object] = []
    for each in given:
        word = names.keyword(str(each), [*known, *_EVERY_GAME])
        if word in _EVERY_GAME:
            return []
        if word not in known:
            titles = ", ".join(f"{view.name} ({view.title})" for view in games.views())
            hint = f" It is a system: rolltray set system {word}" * (word in system_files.paths())
            raise RolltrayError(f"{typed.quoted(word)} is not one of the games: {titles}.{hint}")
        meant.append(known[word])
    return meant
