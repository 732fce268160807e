"""Teaching, naming, giving away and forgetting dice. Every change is allowed or refused here.

The host may change any die. A player's seat sees and changes only those of its own characters.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from rolltray.app import running
from rolltray.app.players import characters
from rolltray.app.players.permission import FORBIDDEN
from rolltray.app.taught import owners
from rolltray.app.visibility import Audience, Player, Viewer
from rolltray.errors import RolltrayError
from rolltray.games import taught
from rolltray.games.taught import KnownDie
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray.logbook.taught import dice, examples
from rolltray.logbook.taught.dice import OwnerRecord, TaughtDie
from rolltray.parse import names
from rolltray.vision.reading import Key
from rolltray_core import check, limits
from rolltray_core.refusal import Refusal

MOST_DICE = 200  # each shape of a set is one


@dataclass(frozen=True)
class Lesson:
    """What is to be taught. With no `owner`, a die that is known keeps those that it has."""

    name: str
    kind: str
    owner: OwnerRecord | None = None


class Collection:
    """The taught dice, as one seat has them in one campaign. It is for one request."""

    def __init__(
        self, logbook: Logbook, campaign: Campaign, seat: SeatRecord | None = None
    ) -> None:
        self.logbook, self.campaign, self.seat = logbook, campaign, seat
        self.table = running.table(logbook, campaign)
        party = characters.by_id(logbook, campaign, self.table)
        self.characters = characters.played_by(seat, party) if seat else party

    @property
    def viewer(self) -> Viewer:
        """The host's screen can be seen by the room."""
        return Player(self.seat.id) if self.seat else Audience.ROOM

    def known(self) -> dict[Key, KnownDie]:
        """The dice that this seat may see, by their ids."""
        own = {each.name for each in self.characters.values()}
        named = {each.die for each in examples.standing(self.logbook.db)}
        return {
            key: die
            for key, die in owners.known(self.logbook, self.campaign, self.table).items()
            if key in named and (not self.seat or any(each.name in own for each in die.owners))
        }

    def named(self, name: str) -> TaughtDie:
        die, known = self._find(name), self.known()
        if not die or die.id not in known:
            have = ", ".join(each.name for each in known.values()) or "none"
            raise RolltrayError(f"No die is called {name[:48]}. The taught dice: {have[:400]}.")
        return die

    def owner(
        self, character: str | None = None, pool: str | None = None, side: str | None = None
    ) -> OwnerRecord | None:
        record = owners.record_of(self.logbook, self.campaign, self.table, character, pool, side)
        if self.seat and record and record.character not in self.characters:
            raise self._not_theirs()
        return record

    def checked(self, name: str, kind: str, owner: OwnerRecord | None) -> Lesson:
        """Refuse at once whatever would be refused with the first picture."""
        name, kind = check.name(names.new(name)), taught.kind_named(kind)
        shapes = {(e.die, e.shape) for e in examples.standing(self.logbook.db) if e.deliberate}
        die = self._find(name)
        if die and any(die.id == key for key, _ in shapes):
            self._require_theirs(die.id)
            if die.fate != (kind == taught.FATE):
                are = "are" if die.fate else "are not"
                raise RolltrayError(f"{die.name} {are} Fate dice. Give these another name.")
        elif self.seat and not owner:
            raise self._not_theirs()
        if (die and die.id, taught.shape_of(kind)) not in shapes and len(shapes) >= MOST_DICE:
            raise Refusal("limit", f"{MOST_DICE} dice are taught already. Forget one first.")
        return Lesson(die.name if die else name, kind, owner)

    def teach(
        self,
        lesson: Lesson,
        shown: Sequence[tuple[bytes, int]],
        is_own_photo: bool = False,
        event: int | None = None,
        shared: bool = False,
    ) -> list[int]:
        """Keep pictures, each with its face, and give their ids. It is all of them or none.

        With the cursor of an `event`, they last while that stands, and so does their owner.
        The owner takes the place of any others, unless the dice are `shared`.
        """
        shape, seat = taught.shape_of(lesson.kind), self.seat if is_own_photo else None
        for _, face in shown:
            if face not in taught.faces_of(lesson.kind):
                raise RolltrayError(f"A {lesson.kind} has no face {face}.")
        with self.logbook.transaction() as db:
            lesson = self.checked(lesson.name, lesson.kind, lesson.owner)
            die = self._claim_name(lesson.name) or dice.add(
                db, lesson.name, lesson.kind == taught.FATE
            )
            if lesson.owner and not shared:
                dice.remove_owners(db, die.id, self.campaign.id)
            if lesson.owner:
                dice.add_owner(db, die.id, self.campaign.id, lesson.owner, event)
            whose = seat.id if seat else None
            return [
                examples.add(
                    db, die.id, shape, face, jpeg, deliberate=True, event=event, photographer=whose
                )
                for jpeg, face in shown
            ]

    def give(self, die_id: int, owner: OwnerRecord | None) -> None:
        """In this campaign the die becomes that owner's alone, or nobody's."""
        with self.logbook.transaction() as db:
            self._require_theirs(die_id)
            if self.seat and not owner:
                raise self._not_theirs()
            dice.remove_owners(db, die_id, self.campaign.id)
            if owner:
                dice.add_owner(db, die_id, self.campaign.id, owner)

    def rename(self, die_id: int, name: str) -> None:
        name = check.name(names.new(name))
        with self.logbook.transaction() as db:
            self._require_theirs(die_id)
            if (other := self._claim_name(name)) and other.id != die_id:
                raise RolltrayError(f"Another die is called {other.name}.")
            dice.rename(db, die_id, name)

    def forget(self, die_id: int) -> None:
        """Its pictures are deleted, for every campaign. A second time, nothing happens."""
        with self.logbook.transaction() as db:
            if not any(each.id == die_id for each in dice.every(db)):
                return
            self._require_theirs(die_id)
            if self.seat and dice.is_owned_elsewhere(db, die_id, self.campaign.id):
                raise Refusal(FORBIDDEN, "Another campaign uses that die too. Ask the host.")
            dice.remove(db, die_id)

    def forget_unnamed(self) -> None:
        """What answers and corrections have taught about dice that have no name."""
        if self.seat:
            raise Refusal(FORBIDDEN, "Only the host can do that.")
        examples.remove_unnamed(self.logbook.db)

    def free_name(self, wanted: str) -> str:
        stem = wanted.encode()[: limits.NAME_BYTES - 4].decode(errors="ignore").strip()
        taken = {die.name.casefold() for die in self.known().values()}
        tries = (stem if at == 1 else f"{stem} {at}" for at in count(1))
        return next(each for each in tries if each.casefold() not in taken)

    def _find(self, name: str) -> TaughtDie | None:
        every = {each.name: each for each in dice.every(self.logbook.db)}
        return every.get(names.match(names.tidy(name), every))

    def _claim_name(self, name: str) -> TaughtDie | None:
        """The die of that name. One whose examples were all taken back gives its name up."""
        die = self._find(name)
        if die and not any(each.die == die.id for each in examples.standing(self.logbook.db)):
            dice.remove(self.logbook.db, die.id)
            return None
        return die

    def _require_theirs(self, die_id: int) -> None:
        die, own = self.known().get(die_id), {each.name for each in self.characters.values()}
        if self.seat and not (die and all(each.name in own for each in die.owners)):
            raise Refusal(
                FORBIDDEN, "That die is not yours alone. Use another name, or ask the host."
            )
        if not die:
            raise RolltrayError("That die has been forgotten.")

    def _not_theirs(self) -> Refusal:
        own = " or ".join(each.name for each in self.characters.values())
        return Refusal(FORBIDDEN, f"This phone's dice must belong to {own}.")
