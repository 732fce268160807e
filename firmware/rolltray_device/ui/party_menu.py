"""Making, naming and mending characters."""

from rolltray_core import check, limits
from rolltray_core.character import SUGGESTED_POOLS
from rolltray_core.dice import Need
from rolltray_device.hardware.buttons import BACK, OK, ROLL
from rolltray_device.ui import characters, font, labels, results, rolling
from rolltray_device.ui.canvas import WIDTH
from rolltray_device.ui.stage import NO_KEY, STEPS, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.types import Json
    from rolltray_device.ui.stage import Asks, Screen, Stage

_ARRAYS = ("234", "243", "324", "342", "423", "432")
_SUGGESTED = [name for name, _ in SUGGESTED_POOLS]
_POOL_NAMES = _SUGGESTED + ["Luck", "Magic", "Gear"]
_LETTERS = "✓ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_MOST_LETTERS = 16


def party(stage: "Stage") -> "Screen":
    stage.may_roll = False
    everyone = stage.table.party.characters

    def draw(at: int) -> None:
        if at:
            characters.draw_character(stage, everyone[at - 1])
        else:
            stage.canvas.line("NEW")
            stage.canvas.place(0, len(everyone) + 1)

    index = 0
    while index >= 0:
        index = yield from stage.pick(len(everyone) + 1, draw, index)
        if index == 0:
            yield from _new_characters(stage)
        elif index > 0:
            yield from _edit(stage, everyone[index - 1])


def _new_characters(stage: "Stage") -> "Screen":
    """One after another, until BACK. OK takes the array that is shown; ROLL rolls the sizes."""
    table, array = stage.table, 0
    has_pools = table.party.uses_pools()
    while True:
        stand_in = _stand_in(stage)
        check.at_most(len(table.party.characters) + 1, limits.CHARACTERS, "characters")
        number = 1
        while table.party.find(f"P{number}"):
            number += 1
        command: Json = {"type": "add", "name": f"P{number}"}
        if has_pools:
            stage.canvas.line(command["name"], " ".join(_ARRAYS[array]))
            stage.canvas.place(array, len(_ARRAYS))
            stage.canvas.meaning = ("new", command["name"]) + tuple(_ARRAYS[array])
        else:
            stage.canvas.line("ADD", command["name"])
        key = yield from stage.key()
        if key in STEPS:
            array = (array + STEPS[key]) % len(_ARRAYS)
        elif key == BACK or (key == ROLL and not has_pools):
            raise Leave
        elif key in (OK, ROLL):
            sizes = [int(size) if key == OK else None for size in _ARRAYS[array]]
            if has_pools:
                command["pools"] = [list(pool) for pool in zip(_SUGGESTED, sizes)]
            if key == OK:
                results.apply(stage, command)
            else:
                count = 2 * len(sizes)
                yield from rolling.throw(stage, command, [Need(command["name"], 4, count, count)])
            if stand_in:
                table.apply({"type": "remove", "character": stand_in})
            key = yield from _welcome(stage, "stand-in" if stand_in else "joined")
            stage.unread, array = key if key == BACK else NO_KEY, 0


def _welcome(stage: "Stage", meaning: str) -> "Asks[int]":
    """Show the newest character, whom LEFT or RIGHT names. Gives any other key."""
    while True:
        character = stage.table.party.characters[-1]
        characters.draw_character(stage, character)
        stage.canvas.meaning = ("added", character.name, (meaning,))
        yield from results.glimpse(stage)
        key = yield from stage.key()
        if key not in STEPS:
            return key
        change = yield from _ask_name(stage, character)
        if change:
            results.apply(stage, dict(change, type="edit", character=character.name))


def _stand_in(stage: "Stage") -> "str | None":
    """A new table's own character, while there is nothing to lose by replacing them."""
    everyone = stage.table.party.characters
    if len(everyone) > 1:
        return None
    from rolltray_core import roster  # noqa: PLC0415  # a large party has no room to spare for it

    untouched = roster.from_sheet(0, {"name": "Player"}).record()
    return "Player" if everyone[0].record() == untouched else None


def _edit(stage: "Stage", character: "Character") -> "Screen":
    character.require_no_choice()
    index = len(character.pools) * stage.table.party.uses_pools()  # on NAME
    while True:
        has_pools = stage.table.party.uses_pools()
        pools = len(character.pools) if has_pools else 0
        extras = ["NAME"] + ["+POOL"] * has_pools + ["DROP AID"] * bool(character.aid) + ["REMOVE"]
        index = min(index, pools + len(extras) - 1)
        index = yield from _pick_part(stage, character, pools, extras, index)
        if index < 0:
            return
        word = extras[index - pools] if index >= pools else ""
        if word == "REMOVE":
            if (yield from stage.confirm("SURE?")):
                yield from results.carry_out(stage, {"type": "remove", "character": character.name})
            continue
        if word == "NAME":
            change = yield from _ask_name(stage, character)
        elif word == "DROP AID":
            change = yield from _drop_aid(stage, character)
        elif word:
            change = yield from _new_pool(stage, character)
            index = pools if change else index
        else:
            change = yield from _edit_pool(stage, character, index)
        if change:
            change["type"], change["character"] = "edit", character.name
            results.apply(stage, change)
            if word == "NAME":
                return


def _pick_part(
    stage: "Stage", character: "Character", pools: int, extras: "list[str]", index: int
) -> "Asks[int]":
    def draw(at: int) -> None:
        if at < pools:
            name = labels.of_character(stage.table.party, character, 13)
            characters.draw_pool(stage, name, character, at)
            stage.canvas.meaning = ("pool", character.name) + characters.pool_parts(character, at)
        else:
            stage.canvas.line(extras[at - pools])

    return stage.pick(pools + len(extras), draw, index)


def _ask_name(stage: "Stage", character: "Character") -> "Asks[Json]":
    """Letter by letter. Each place starts on the tick that ends the name, between Z and A."""
    name = ""

    def draw(at: int) -> None:
        start, letter = font.render(name + "-")[:-2], font.render(_LETTERS[at])
        stage.canvas.clear()
        stage.canvas.put((start + bytes([each | 0x80 for each in letter]))[-WIDTH:], 0)
        stage.canvas.meaning = ("naming",)

    while True:
        picked = yield from stage.pick(len(_LETTERS), draw)
        if picked > 0:
            name = (name + _LETTERS[picked])[:_MOST_LETTERS]
        elif name and not picked:
            spelt = name[0] + name[1:].lower()
            if spelt == character.name or not stage.table.party.find(spelt):
                return {"name": spelt}
            yield from results.say_why(stage, "taken")
        elif name:
            name = name[:-1]
        elif picked:
            return {}
        else:
            stage.left_ms = 0  # say at once why nothing happened


def _drop_aid(stage: "Stage", character: "Character") -> "Asks[Json]":
    place = yield from stage.pick_word(characters.aid_words(character))
    if place >= 0 and (yield from stage.confirm("DROP?")):
        return {"discard": place + 1}
    return {}


def _new_pool(stage: "Stage", character: "Character") -> "Asks[Json]":
    taken = [pool[0] for pool in character.pools]
    number = len(taken) + 1
    while f"X{number}" in taken:
        number += 1
    names = [name for name in _POOL_NAMES if name not in taken] + [f"X{number}"]
    picked = yield from stage.pick_word([name.upper() for name in names])
    if picked >= 0:
        size = yield from _pick_number(stage, "SIZE", 1, limits.POOL_SIZE, 2)
        if size > 0:
            return {"pools": [{"name": names[picked], "size": size}]}
    return {}


def _edit_pool(stage: "Stage", character: "Character", index: int) -> "Asks[Json]":
    ready, size = character.ready_in(index), character.size_of(index)
    change: Json = {"pool": character.pool_name(index)}
    picked = yield from stage.pick_word((f"READY\t{ready}", f"SIZE\t{size}", "REMOVE"))
    if picked == 0:
        change["ready"] = yield from _pick_number(stage, "READY", 0, size, ready)
        changed = change["ready"] not in (-1, ready)
    elif picked == 1:
        change["size"] = yield from _pick_number(stage, "SIZE", 1, limits.POOL_SIZE, size)
        changed = change["size"] not in (-1, size)
    else:
        change["remove"] = changed = picked == 2 and (yield from stage.confirm("SURE?"))
    return {"pools": [change]} if changed else {}


def _pick_number(stage: "Stage", word: str, low: int, high: int, now: int) -> "Asks[int]":
    """Gives -1 for BACK."""
    words = [f"{word}=\t{number}" for number in range(low, high + 1)]
    picked = yield from stage.pick_word(words, now - low)
    return picked + low if picked >= 0 else -1
