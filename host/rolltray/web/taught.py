"""What the page and a phone can ask about taught dice. Both addresses serve the same requests.

A phone is sent nothing that the table's camera saw: no picture, and no guess at a face.
"""

from base64 import b64encode
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from rolltray.app.taught.collection import Collection
from rolltray.capture import learnt, photos
from rolltray.capture.teaching import pool_dice
from rolltray.capture.teaching.new_dice import ShownDie
from rolltray.capture.teaching.sittings import Sitting
from rolltray.errors import RolltrayError
from rolltray.games import taught
from rolltray.logbook.seats import SeatRecord
from rolltray.reports import taught_dice
from rolltray.web import schema
from rolltray.web.schema import Body, Count, Name, RequestId
from rolltray.web.services import Context
from rolltray_core.types import Json


class Owner(Body):
    character: Name | None = None
    pool: Name | None = None
    side: Name | None = None


class Step(Body, tag_field="step", tag=str.lower):
    """Any of them may come twice, and then counts once."""

    def take(self, collection: Collection, context: Context) -> None:
        raise NotImplementedError


class Give(Step):
    die: Count
    owner: Owner

    def take(self, collection: Collection, context: Context) -> None:
        owner = self.owner
        collection.give(self.die, collection.owner(owner.character, owner.pool, owner.side))


class Rename(Step):
    die: Count
    name: Name

    def take(self, collection: Collection, context: Context) -> None:
        collection.rename(self.die, self.name)


class Forget(Step):
    """With no die, what answers have taught about dice that have no name."""

    die: Count | None

    def take(self, collection: Collection, context: Context) -> None:
        learnt.gather(context.logbook)
        if self.die is None:
            collection.forget_unnamed()
        else:
            collection.forget(self.die)


class Teaching(Step):
    """A step of the sitting that its page calls `key`."""

    key: RequestId


class Begin(Teaching):
    name: Name
    shape: Name
    owner: Owner

    def take(self, collection: Collection, context: Context) -> None:
        owner = collection.owner(self.owner.character, self.owner.pool, self.owner.side)
        lesson = collection.checked(self.name, self.shape, owner)
        context.services.sittings.begin(collection, self.key, lesson)


class Camera(Teaching):
    on: bool

    def take(self, collection: Collection, context: Context) -> None:
        context.services.sittings.use_camera(collection, self.key, self.on)


class Confirm(Teaching):
    shown: Name
    face: Annotated[int, Meta(ge=0, le=100)] | None

    def take(self, collection: Collection, context: Context) -> None:
        context.services.sittings.confirm(collection, self.key, self.shown, self.face)


class Back(Teaching):
    shown: Name

    def take(self, collection: Collection, context: Context) -> None:
        context.services.sittings.take_back(collection, self.key, self.shown)


class End(Teaching):
    def take(self, collection: Collection, context: Context) -> None:
        context.services.sittings.end(collection, self.key)


class _PhotoQuery(Body):
    key: RequestId
    id: RequestId
    name: str = "The photo"


class _PoolShown(Body):
    character: Name
    pool: Name
    table: Name | None = None
    seen: Count | None = None


AnyStep = Give | Rename | Forget | Begin | Camera | Confirm | Back | End


def listed(context: Context, seat: SeatRecord | None) -> Json:
    learnt.gather(context.logbook)
    return taught_dice.report(Collection(context.logbook, context.campaign, seat), pictures=True)


def take(context: Context, seat: SeatRecord | None, body: bytes) -> Json:
    """It answers with the sitting if one goes on, and otherwise with the list."""
    step: Step = schema.read(body, AnyStep)  # type: ignore[arg-type]
    step.take(Collection(context.logbook, context.campaign, seat), context)
    if isinstance(step, Teaching) and not isinstance(step, End):
        return sitting(context, seat, step.key)
    return listed(context, seat)


def photo(context: Context, seat: SeatRecord | None, query: Mapping[str, str], data: bytes) -> Json:
    asked = schema.convert(dict(query), _PhotoQuery)
    collection, sittings = (
        Collection(context.logbook, context.campaign, seat),
        context.services.sittings,
    )
    sittings.look(collection, asked.key)  # a refusal need not wait for the reader
    with photos.uploaded(data, asked.name[:100]) as path:
        image, dice = photos.read(path, learnt.lessons_of(context.logbook))
        sittings.add_photo(collection, asked.key, asked.id, image, dice)
    return sitting(context, seat, asked.key)


def sitting(context: Context, seat: SeatRecord | None, key: str) -> Json:
    """Asking for it keeps the table's camera with the sitting."""
    collection = Collection(context.logbook, context.campaign, seat)
    now = context.services.sittings.look(collection, key)
    lesson, waiting = now.lesson, now.waiting
    counts = taught_dice.examples_by_face(collection, lesson.name, lesson.kind)
    is_covered = bool(seat or context.services.camera.state()["cover"])
    # With no picture, the player could not tell which of several is meant.
    is_unclear = bool(is_covered and waiting[1:] and waiting[0].under_the_camera)
    return {
        "name": lesson.name,
        "shape": lesson.kind,
        "faces": [
            {"face": face, "label": label, "examples": counts[face]}
            for face, label in taught.faces_of(lesson.kind).items()
        ],
        "camera": now.new_dice is not None,
        "waiting": len(waiting),
        "shown": _shown(waiting[0], now, is_covered) if waiting and not is_unclear else None,
        "last": {"id": now.taught[-1][0].id, "face": now.taught[-1][0].face}
        if now.taught
        else None,
    }


def show_pool(context: Context, body: Json) -> None:
    """For the host alone: the dice under the camera are a pool's."""
    asked, seen = schema.convert(body, _PoolShown), context.services.camera.in_view()
    if not seen:
        raise RolltrayError("No dice are in view.")
    pool_dice.show(context.seat(asked.table), asked.character, asked.pool, *seen)


def _shown(shown: ShownDie, now: Sitting, is_covered: bool) -> Json:
    if is_covered and shown.under_the_camera:
        return {"id": shown.id, "picture": None, "guess": None, "like": None}
    die, lesson = shown.die, now.lesson
    is_known = die.name == lesson.name
    has_its_shape = die.shape == taught.shape_of(lesson.kind)
    can_guess = has_its_shape and (is_known or lesson.kind != taught.FATE)
    other_shape = f"a {die.shape}" if die.sure and not has_its_shape else None
    return {
        "id": shown.id,
        "picture": b64encode(shown.picture).decode(),
        "guess": die.face if can_guess and die.face in taught.faces_of(lesson.kind) else None,
        "like": other_shape or (None if is_known else die.name),
    }
