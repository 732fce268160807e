"""Showing a pool its dice: it takes their colour's word, and their look is taught too."""

from collections import Counter
from collections.abc import Sequence

from rolltray.app import drafts
from rolltray.app.seat import Seat
from rolltray.app.taught.collection import Collection, Lesson
from rolltray.errors import RolltrayError
from rolltray.games.taught import Owner
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.taught.example import cut_out
from rolltray_core.refusal import Refusal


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
    edit = {"type": "edit", "character": owner.name, "pools": [{"pool": pool, "colour": colour}]}
    try:
        event = seat.send(edit).cursor
    except Refusal as refusal:
        if refusal.code != "same" or not read:
            raise
        event = None  # it has that colour already, and the lesson is all that is new
    if read:
        lesson = Lesson(_name(collection, owner, read[0][0]), "d4", record)
        shown = [(cut_out(image, die.box), face) for die, face in read]
        try:
            collection.teach(lesson, shown, event=event, shared=True)
        except Refusal as refusal:
            notice = f"{owner} is {colour}, but its dice were not taught. {refusal}"
            drafts.tell(seat.logbook, seat.campaign, notice)


def _name(collection: Collection, owner: Owner, die: Die) -> str:
    """That of the taught die that it is, or else of the pool's own dice."""
    known = collection.known()
    if die.taught in known and not known[die.taught].fate:
        return known[die.taught].name
    own = (each for each in known.values() if each.owners == (owner,) and each.name == str(owner))
    return next((each.name for each in own), None) or collection.free_name(str(owner))
