"""Dice as the camera saw them, each with its picture, on their way to becoming one roll."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rolltray.app.commands import submit
from rolltray.app.keepers import Keeper
from rolltray.games.taught import shape_of
from rolltray.logbook import pictures
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.taught import pictured
from rolltray.logbook.taught.pictured import PicturedDie
from rolltray.vision import proof
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw, apart, die_json
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json


@dataclass(frozen=True)
class Witnessed:
    die: Die
    throw: Throw
    said: tuple[str, int] | None = None  # the kind and face that it gave its roll, if that is clear
    as_read: Die | None = None  # what the camera made of it, once the player has confirmed `die`

    @property
    def first_read(self) -> Die:
        return self.as_read or self.die

    def lies_among(self, spares: Sequence[Die]) -> bool:
        """Whether it is still on the table: in its place, or knocked aside with the same face."""
        if any(apart(self.die, spare) < 0.5 for spare in spares):
            return True
        now, then = (Counter(die.result for die in each) for each in (spares, self.throw.spares))
        return now[self.die.result] > then[self.die.result]


def witnessed(throw: Throw) -> list[Witnessed]:
    return [Witnessed(die, throw) for die in throw.dice]


def picture(dice: Sequence[Witnessed]) -> bytes:
    shown = [each for each in dice if each.throw.picture]
    parts = [(each.throw.picture, each.throw.dice.index(each.first_read)) for each in shown]
    return proof.gathered(parts) if parts else b""


def submit_with_proof(
    logbook: Logbook,
    keeper: Keeper,
    command: Json,
    notes: Json,
    private: bool,
    dice: Sequence[Witnessed],
    table: Table | None = None,
) -> Entry:
    """Send a command that has its `id` and faces. A refused one leaves nothing behind."""
    sheet = picture(dice)
    with logbook.transaction() as db:
        pictures.keep(logbook, command["id"], sheet, [die_json(e.first_read) for e in dice])
        pictured.keep(db, command["id"], _as_said(dice))
    try:
        return submit(logbook, keeper, command | {"source": "camera"}, notes, private, table=table)
    except Refusal:
        pictures.discard(logbook, command["id"])
        raise


def _as_said(dice: Sequence[Witnessed]) -> Iterator[PicturedDie]:
    for tile, each in enumerate(each for each in dice if each.throw.picture):
        if each.said:
            die, (kind, face) = each.first_read, each.said
            is_as_read = die.sure and die.result == (shape_of(kind), face)
            key = die.taught if isinstance(die.taught, int) else None
            yield PicturedDie(tile, key, kind, face, answered=not is_as_read)
