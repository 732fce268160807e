"""Showing and picking characters, their pools and their banked aid."""

from rolltray_device.ui import font, labels, pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.character import Character
    from rolltray_device.ui.stage import Asks, Stage


def draw_character(stage: "Stage", character: "Character") -> None:
    """The name, and the pools at a glance."""
    canvas, party = stage.canvas, stage.table.party
    piles = font.render("?") if character.open else pictures.piles(character)
    canvas.clear()
    canvas.put_right(piles)
    canvas.put(font.render(labels.of_character(party, character, 30 - len(piles))), 0)
    if len(party.characters) <= 8:
        canvas.put(b"\x80\0" * len(party.characters), 0)
        canvas.put(b"\x40", 2 * party.characters.index(character))


def draw_pool(
    stage: "Stage", word: str, character: "Character", index: int, rolled: int = 4
) -> None:
    room = 30 - len(font.render(word))
    stage.canvas.line(word, labels.of_pool(character, index, room))
    stage.canvas.put_right(pictures.pool_of(character, index, rolled))


def aid_words(character: "Character") -> "list[str]":
    return [f"{'TOOL' if lasting else 'AID'}\t+{strength}" for strength, lasting in character.aid]


def pick_character(stage: "Stage", word: str, index: int) -> "Asks[int]":
    party = stage.table.party

    def draw(at: int) -> None:
        room = 30 - len(font.render(word))
        stage.canvas.line(word, labels.of_character(party, party.characters[at], room))
        stage.canvas.place(at, len(party.characters))

    return stage.pick(len(party.characters), draw, index)


def turn_character(stage: "Stage", by: int) -> None:
    """Make a later or an earlier character the roller."""
    everyone = stage.table.party.characters
    other = everyone[(everyone.index(stage.table.active) + by) % len(everyone)]
    stage.set_next({"character": other.name})
