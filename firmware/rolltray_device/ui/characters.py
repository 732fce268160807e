"""Showing and picking characters, their pools and their banked aid."""

from rolltray_device.ui import font, labels, pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_core.party import Party
    from rolltray_core.types import Json
    from rolltray_device.ui.stage import Asks, Stage


def draw_character(stage: "Stage", character: "Character") -> None:
    """The name, and the pools at a glance."""
    canvas, party = stage.canvas, stage.table.party
    piles = pictures.piles(character) if party.uses_pools() else b""
    piles = font.render("?") if character.open else piles
    canvas.clear()
    canvas.put_right(piles)
    canvas.put(font.render(labels.of_character(party, character, 30 - len(piles))), 0)
    canvas.meaning = ("character", character.name)
    if len(party.characters) <= 8:
        canvas.put(b"\x80\0" * len(party.characters), 0)
        canvas.put(b"\x40", 2 * party.characters.index(character))


def draw_pool(
    stage: "Stage", word: str, character: "Character", index: int, rolled: int = 4
) -> None:
    room = 30 - len(font.render(word))
    stage.canvas.line(word, labels.of_pool(character, index, room))
    stage.canvas.put_right(pictures.pool_of(character, index, rolled))
    stage.canvas.meaning = (word + "|",) + pool_parts(character, index)


def pool_parts(character: "Character", index: int) -> "tuple[str, int, int]":
    return character.pool_name(index), character.ready_in(index), character.size_of(index)


def aid_words(character: "Character | Party") -> "list[str]":
    """Each aid by its name. One with no name to show is a TOOL if it lasts, and else an AID."""
    return [
        (labels.spell("".join(row[2:])) or ("TOOL" if row[1] else "AID")) + f"\t+{row[0]}"
        for row in character.aid
    ]


def pick_character(stage: "Stage", word: str, index: int, or_all: bool = False) -> "Asks[int]":
    """With `or_all`, the whole party comes after the last character."""
    party = stage.table.party
    count = len(party.characters)

    def draw(at: int) -> None:
        room = 30 - len(font.render(word))
        name = labels.of_character(party, party.characters[at], room) if at < count else "ALL"
        stage.canvas.line(word, name)
        stage.canvas.place(at, count + or_all)
        whole = party.characters[at].name if at < count else ("ALL",)
        stage.canvas.meaning = ("text", whole) if "=" in word else (word + "|", whole)

    return stage.pick(count + or_all, draw, index)


def turn_character(stage: "Stage", by: int, kept: "tuple[str, ...]" = ()) -> None:
    """Make another character the roller, with these fields of the set-up. An NPC makes way."""
    setup: Json = dict(stage.table.next)
    everyone = stage.table.party.characters
    at = everyone.index(stage.table.active) + (0 if "npc" in setup else by)
    fields = {key: setup[key] for key in kept if key in setup}
    fields["character"] = everyone[at % len(everyone)].name
    stage.set_next(fields)
