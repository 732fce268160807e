"""Showing a pool its dice: it takes their colour's word, and their look is taught too."""

from collections import Counter
from collections.abc import Sequence

from rolltray.app.seat import Seat
from rolltray.app.taught.collection import Collection
from rolltray.errors import RolltrayError
from rolltray.games.taught import Owner
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.taught.example import cut_out


def show(seat: Seat, character: str, pool: str, image: Array, dice: Sequence[Die]) -> None:
    """An undo of the colour takes the lesson back. Anyone else who owns the dice still does."""
    if not dice:
        raise RolltrayError("No dice are in view.")
    collection = Collection(seat.logbook, seat.campaign)
    record = collection.owner(character, pool)
    assert record and record.character
    owner = Owner(collection.characters[record.character].name, record.pool)
    colour = Counter(die.colour for die in dice).most_common(1)[0][0]
    d4s = [(die, die.value) for die in dice if die.kind == "d4" and die.value]
    read = [(die, face) for die, face in d4s if die.sure] or d4s
    lesson = read and collection.checked(_name(collection, owner, d4s[0][0]), "d4", record)
    edit = {"type": "edit", "character": owner.name, "pools": [{"pool": pool, "colour": colour}]}
    entry = seat.send(edit)
    if lesson:
        shown = [(cut_out(image, die.box), face) for die, face in read]
        collection.teach(lesson, shown, event=entry.cursor)


def _name(collection: Collection, owner: Owner, die: Die) -> str:
    """That of the taught die that it is, or else of the pool's own dice."""
    known = collection.known()
    if die.taught in known and not known[die.taught].fate:
        return known[die.taught].name
    own = (each for each in known.values() if each.owners == (owner,) and each.name == str(owner))
    return next((each.name for each in own), None) or collection.free_name(str(owner))
