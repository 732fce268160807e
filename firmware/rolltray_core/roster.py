"""Commands that shape a table: its characters, their pools, and its settings."""

from rolltray_core import aid, check, dice, factors, games, limits, saved_rolls
from rolltray_core.character import COLOUR, COLOURS, NAME, Character
from rolltray_core.character import SUGGESTED_POOLS as SUGGESTED_POOLS
from rolltray_core.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.party import Party
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, EditCommand, Facts, Json, Row, Rule

SHEET_FIELDS = ("name", "pools", "aid", "rests", "id", "traits", "rolls")
POOL_EDIT_FIELDS = ("pool", "name", "size", "ready", "colour", "remove")


def rolled_size(two_d4: "list[int]") -> int:
    return sum(two_d4) // 2


def from_sheet(who: int, sheet: "Json") -> Character:
    """A checked character. A sheet's pool is `[name, size]`, then optionally ready and colour.

    With no ready count, or a null one, all its dice are ready.
    """
    character = Character(who, [check.name(sheet.get("name")), [], "", [], 0, None])
    rows = _pool_rows(sheet)
    pools, ready = [], ""
    for row in rows:
        pool = _pool(row[0], row[1], row[3] if len(row) > 3 else None)
        pools.append(pool)
        ready += _ready(row[1] if row[2:3] in ([], [None]) else row[2], row[1])
    character.pools, character.ready = pools, ready
    aid.grant_all(character, sheet.get("aid", []))
    character.traits = factors.checked(sheet.get("traits", []), factors.TRAIT)
    character.rolls = saved_rolls.updated("", sheet.get("rolls", []))
    if "id" in sheet:
        character.id = check.name(sheet["id"])
    character.rests = check.whole(sheet.get("rests", 0), "Rests", 0, limits.COUNTER)
    return character


def add(turn: "Turn", command: "Command") -> "Facts":
    """A pool whose size is null has it rolled, from two of the command's `faces` if it has any."""
    characters = turn.party.characters
    check.at_most(len(characters) + 1, limits.CHARACTERS, "characters")
    has_pools = "pools" in command or turn.party.uses_pools()
    rows = [list(row) for row in _pool_rows(command)] if has_pools else []
    unsized = [row for row in rows if row[1] is None]
    event: Facts = {}
    if unsized or "faces" in command:
        event["source"] = dice.source(command, "faces" in command)
        event["faces"] = faces = dice.take(command, 2 * len(unsized), 4, turn.draw)
        for index, row in enumerate(unsized):
            row[1] = rolled_size(faces[2 * index : 2 * index + 2])
    character = from_sheet(characters[-1].who + 1, {"name": command.get("name"), "pools": rows})
    character.id = f"{turn.table}-{turn.seq}"
    characters.append(character)
    check_party(turn.party)
    event["character"], event["who"] = character.name, character.who
    return event


def edit(turn: "Turn", command: "EditCommand") -> "Facts":
    character = turn.actor(command)
    before = Character(character.who, character.record())
    character.name = check.name(command.get("name", character.name))
    event: Facts = {"character": character.name, "who": character.who}
    origins = [pool[NAME] for pool in character.pools]
    for change in check.row(command.get("pools", []), "The pools"):
        _edit_pool(character, check.fields(change, "A pool's edit", POOL_EDIT_FIELDS), origins)
    if "discard" in command:
        aid.discard(character, command["discard"])
        event["discard"] = command["discard"]
    if "grant" in command:
        aid.grant(character, command["grant"])
    character.traits = factors.updated(character.traits, command.get("traits", []), factors.TRAIT)
    character.rolls = saved_rolls.updated(character.rolls, command.get("rolls", []))
    if character.record() == before.record():
        raise Refusal("same", f"That would change nothing about {character.name}.")
    check_party(turn.party)
    was = {pool[NAME]: before.ready_in(index) for index, pool in enumerate(before.pools)}
    event["ready"] = [
        [name, ready, size]
        for name, size, ready, _ in character.sheet()["pools"]
        if ready != was.get(name, size)
    ]
    return event


def remove(turn: "Turn", command: "Command") -> "Facts":
    character = turn.actor(command)
    if len(turn.party.characters) == 1:
        raise Refusal("last", f"{character.name} is the only character: add another first.")
    turn.party.characters.remove(character)
    return {"character": character.name, "who": character.who}


def default_settings() -> "Json":
    return {
        name: None if isinstance(values, int) else values[0] for name, values in games.settings()
    }


def set_rule(turn: "Turn", command: "Command") -> "Facts":
    settings = games.settings()
    name = check.one_of(command.get("name"), "The setting", [known for known, _ in settings])
    value, values = command.get("value"), dict(settings)[name]
    what = f"The rule for {name.replace('_', ' ')}"
    if not isinstance(values, int):
        check.one_of(value, what, values)
    elif value is not None:
        check.whole(value, what, 0, values)
    turn.party.settings[name] = value
    return {"name": name, "value": value}


def _pool_rows(sheet: "Json | Command") -> "list[Row]":
    rows = check.row(sheet.get("pools", [list(pool) for pool in SUGGESTED_POOLS]), "The pools")
    _check_pool_count(len(rows))
    return [check.row(row, "A pool", 2, 4) for row in rows]


def _check_pool_count(count: int) -> None:
    check.at_most(count, limits.POOLS_A_CHARACTER, "pools a character")


def _pool(name: object, size: object, colour: object) -> "Row":
    return [
        check.name(name),
        check.whole(size, "A pool's size", 1, limits.POOL_SIZE),
        None if colour is None else check.one_of(colour, "A colour", COLOURS),
    ]


def _ready(ready: object, size: int) -> str:
    return str(check.whole(ready, f"The ready dice in a pool of {size}", 0, size))


def _edit_pool(character: Character, change: "Json", origins: "list[str | None]") -> None:
    """Change or remove the pool that `pool` names. With no `pool`, add one.

    `origins` has each pool's name before the edit. Those count first, so that two can swap names.
    """
    if "pool" in change:
        name = change["pool"]
        index = origins.index(name) if name and name in origins else character.pool_index(name)
        old, size, ready = (
            character.pools[index],
            character.size_of(index),
            character.ready_in(index),
        )
    else:
        index, old, size, ready = len(character.pools), [None, 0, None], 0, 0
        origins.append(None)
    pools, digit = [], ""
    if not ("pool" in change and check.flag(change.get("remove", False), "Remove")):
        new_size = change.get("size", size)
        pools = [_pool(change.get("name", old[NAME]), new_size, change.get("colour", old[COLOUR]))]
        # Dice that a pool gains are ready; those that it loses are the exhausted ones first.
        kept = min(new_size, ready + max(0, new_size - size))
        digit = _ready(change.get("ready", kept), new_size)
    else:
        del origins[index]
    character.pools = character.pools[:index] + pools + character.pools[index + 1 :]
    character.ready = character.ready[:index] + digit + character.ready[index + 1 :]
    _check_pool_count(len(character.pools))


def check_party(party: "Party") -> None:
    characters = party.characters
    if not characters:
        raise Refusal("last", "A party needs at least one character.")
    check.distinct([each.name for each in characters], "characters")
    for character in characters:
        check.distinct([pool[NAME] for pool in character.pools], f"of {character.name}'s pools")
    check.at_most(
        sum([len(each.pools) for each in characters]), limits.POOLS_A_PARTY, "pools a party"
    )
    check.at_most(
        sum([len(each.traits) for each in characters]), limits.TRAITS_A_PARTY, "traits a party"
    )
    saved = sum([len(each.rolls.encode()) for each in characters])
    check.at_most(saved, limits.SAVED_BYTES_A_PARTY, "letters of saved rolls a party")


COMMANDS: "dict[str, tuple[Rule, tuple[str, ...]]]" = {
    "add": (add, ("name", "pools", "faces", "source")),
    "edit": (edit, ("character", "name", "pools", "discard", "grant", "traits", "rolls")),
    "remove": (remove, ("character",)),
    "set": (set_rule, ("name", "value")),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Released names that now come from modules that load after this one."""
        if name == "replace":
            from rolltray_core.handover import replace  # noqa: PLC0415

            return replace
        if name == "RESOLUTIONS":
            return dict(games.settings())["resolution"]
        raise AttributeError(name)
