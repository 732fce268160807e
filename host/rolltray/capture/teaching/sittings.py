"""Teaching one die, face by face, from a page or a phone.

A sitting holds the pictures that wait for their faces, in memory. Each face is stored as soon as it
is confirmed. While a sitting has the table's camera, throws are not rolled; that ends by itself
when its page stops looking, or when nobody has confirmed anything for a while.
"""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from rolltray.app.players import throw_turn
from rolltray.app.taught.collection import Collection, Lesson
from rolltray.capture.pause import LAPSES_S, Pause
from rolltray.capture.teaching.from_photos import likely
from rolltray.capture.teaching.new_dice import NewDice, ShownDie
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, seats
from rolltray.logbook.taught import examples
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.taught.example import cut_out
from rolltray_core.refusal import Refusal

UNWATCHED_S = 10.0  # a page looks several times a second
MOST_SITTINGS = 32
MOST_WAITING = 60  # pictures from photos
_RECENT = 20  # events whose dice may still lie under the camera


class Camera(Protocol):
    pause: Pause

    def in_view(self) -> tuple[Array, Sequence[Die]] | None: ...


@dataclass
class Sitting:
    key: str
    campaign_id: int
    lesson: Lesson
    active_at: float
    from_photos: list[ShownDie] = field(default_factory=list)
    new_dice: NewDice | None = None
    taught: list[tuple[ShownDie, int]] = field(default_factory=list)  # with its example's id
    done: set[str] = field(default_factory=set)  # the ids of photos, which may be sent twice

    @property
    def waiting(self) -> list[ShownDie]:
        from_photos = [each for each in self.from_photos if not each.is_done]
        return from_photos + (self.new_dice.waiting if self.new_dice else [])


class Sittings:
    """Any thread may use it. A seat reaches only the sittings that it began."""

    def __init__(self, camera: Camera, clock: Callable[[], float] = time.monotonic) -> None:
        self._camera, self._clock = camera, clock
        self._open: dict[str, Sitting] = {}
        self._lock = threading.RLock()

    def begin(self, collection: Collection, key: str, lesson: Lesson) -> None:
        key = _own(collection, key)
        with self._lock:
            earlier = [k for k in self._open if collection.seat and _is_same_seats(k, key)]
            for each in [*earlier, *list(self._open)[:-MOST_SITTINGS]]:
                if each != key:
                    self._close(each)
            self._open.setdefault(key, Sitting(key, collection.campaign.id, lesson, self._clock()))

    def end(self, collection: Collection, key: str) -> None:
        with self._lock:
            self._close(_own(collection, key))

    def look(self, collection: Collection, key: str) -> Sitting:
        """With the dice that now lie under the camera, if the sitting has that."""
        with self._lock:
            sitting, seen = self._sitting(collection, key), self._camera.in_view()
            is_idle = self._clock() > sitting.active_at + LAPSES_S
            if seen and sitting.new_dice and not is_idle and self._renew(sitting):
                sitting.new_dice.see(*seen)
            else:
                self._let_go(sitting)
            return sitting

    def use_camera(self, collection: Collection, key: str, on: bool) -> None:
        with self._lock:
            sitting, seen = self._sitting(collection, key), self._camera.in_view()
            if not on:
                return self._let_go(sitting)
            if not seen:
                raise RolltrayError("The table's camera is off. Use photos instead.")
            if sitting.new_dice and self._renew(sitting):
                return None
            self._require_camera_free(collection)
            for other in self._open.values():
                self._let_go(other)
            is_offered = len(seen[1]) == 1 and not (collection.seat or _has_secrets(collection))
            sitting.new_dice = NewDice(() if is_offered else seen[1])
            sitting.active_at = self._clock()
            why = f"{sitting.lesson.name} is being taught"
            return self._camera.pause.begin(sitting.key, why, UNWATCHED_S)

    def add_photo(
        self, collection: Collection, key: str, photo_id: str, image: Array, dice: Sequence[Die]
    ) -> None:
        with self._lock:
            sitting = self._sitting(collection, key)
            if photo_id in sitting.done:
                return
            waiting = [each for each in sitting.from_photos if not each.is_done]
            new = [ShownDie(d, cut_out(image, d.box)) for d in likely(dice, sitting.lesson.kind)]
            if len(waiting) + len(new) > MOST_WAITING:
                raise Refusal("limit", f"At most {MOST_WAITING} dice can wait. Confirm some first.")
            sitting.from_photos = waiting + new
            sitting.done.add(photo_id)

    def confirm(self, collection: Collection, key: str, shown_id: str, face: int | None) -> None:
        """With no face, the picture is passed over."""
        with self._lock:
            sitting = self._sitting(collection, key)
            shown = next((each for each in sitting.waiting if each.id == shown_id), None)
            if shown is None:
                if face is None or any(each.id == shown_id for each, _ in sitting.taught):
                    return
                raise RolltrayError("That die has moved, so nothing was taught. Look again.")
            if face is not None:
                lesson = replace(sitting.lesson, owner=None) if sitting.taught else sitting.lesson
                is_own = not shown.under_the_camera
                (example,) = collection.teach(lesson, [(shown.picture, face)], is_own)
                sitting.taught.append((shown, example))
            shown.is_done, shown.face, sitting.active_at = True, face, self._clock()

    def take_back(self, collection: Collection, key: str, shown_id: str) -> None:
        """Unteach the last picture. It waits again, unless it has left the camera's view."""
        with self._lock:
            sitting = self._sitting(collection, key)
            if sitting.taught and sitting.taught[-1][0].id == shown_id:
                shown, example = sitting.taught.pop()
                examples.remove(collection.logbook.db, example)
                shown.is_done, shown.face = False, None
                if not shown.under_the_camera:
                    others = (each for each in sitting.from_photos if each is not shown)
                    sitting.from_photos = [shown, *others]

    def _sitting(self, collection: Collection, key: str) -> Sitting:
        sitting = self._open.get(_own(collection, key))
        if sitting and sitting.campaign_id == collection.campaign.id:
            return sitting
        self._close(_own(collection, key))
        raise Refusal("ended", "Teaching was interrupted. The faces that you confirmed are kept.")

    def _require_camera_free(self, collection: Collection) -> None:
        """The host may take it from anyone."""
        if not collection.seat:
            return
        thrower = throw_turn.holder(collection.logbook)
        if self._camera.pause.words() or (thrower and thrower.id != collection.seat.id):
            raise Refusal("taken", "Someone else has the camera. Try again soon, or use photos.")

    def _renew(self, sitting: Sitting) -> bool:
        return self._camera.pause.renew(sitting.key, UNWATCHED_S)

    def _let_go(self, sitting: Sitting) -> None:
        if sitting.new_dice:
            seen, sitting.new_dice = self._camera.in_view(), None
            self._camera.pause.end(sitting.key, seen[1] if seen else ())

    def _close(self, key: str) -> None:
        if sitting := self._open.pop(key, None):
            self._let_go(sitting)


def _own(collection: Collection, key: str) -> str:
    return f"{collection.seat.id if collection.seat else drafts.HOST}.{key}"


def _is_same_seats(one: str, other: str) -> bool:
    return one.partition(".")[0] == other.partition(".")[0]


def _has_secrets(collection: Collection) -> bool:
    """Whether the dice of a private roll, made or still in question, may be lying there."""
    logbook, campaign = collection.logbook, collection.campaign
    names = [seats.draft_name(each.id) for each in seats.in_campaign(logbook.db, campaign.id)]
    waiting = (drafts.load(logbook.db, campaign.id, name) for name in [drafts.HOST, *names])
    made = logbook.latest(campaign, _RECENT)
    return any(each.private for each in made) or any(e.private and e.dice for e in waiting)
