"""Each taught die: its owners, its picture, the faces that it still lacks, and how it has fallen.

Nothing here is drawn from a roll that its viewer may not see.
"""

from base64 import b64encode
from collections import Counter, defaultdict

from rolltray.app.taught import faces
from rolltray.app.taught.collection import MOST_DICE, Collection
from rolltray.app.visibility import may_see
from rolltray.games import taught
from rolltray.games.taught import KnownDie
from rolltray.logbook import throws
from rolltray.logbook.taught import examples, pictured
from rolltray.logbook.taught.examples import ExampleRecord
from rolltray.reports.bias import Counting, dice_needed, judge
from rolltray_core.types import Json


def report(collection: Collection, pictures: bool = False) -> Json:
    """`dice` has a row for each name, whose `shapes` are the dice of its set."""
    by_die = defaultdict(list)
    for each in examples.standing(collection.logbook.db):
        if may_see(collection.viewer, each):
            by_die[each.die].append(each)
    fallen, rows = _fallen(collection), list[Json]()
    for key, die in sorted(collection.known().items(), key=lambda item: item[1].name.casefold()):
        own = by_die[int(key)]
        shapes = {each.shape for each in own if each.deliberate}
        kinds = [taught.FATE] if die.fate else [kind for kind in taught.KINDS if kind in shapes]
        row = {"id": key, "name": die.name, **_owners(die, collection)}
        row["shapes"] = [_shape(kind, own, fallen[key, kind]) for kind in kinds]
        rows.append(row | ({"picture": _picture(collection, own)} if pictures else {}))
    _judge([shape for row in rows for shape in row["shapes"]])
    return {"dice": rows, "unnamed": 0 if collection.seat else len(by_die[None]), "most": MOST_DICE}


def examples_by_face(collection: Collection, name: str, kind: str) -> Counter[int]:
    ids = {key for key, die in collection.known().items() if die.name == name}
    return Counter(
        each.face
        for each in examples.standing(collection.logbook.db)
        if each.die in ids and each.shape == taught.shape_of(kind)
        if may_see(collection.viewer, each)
    )


def _owners(die: KnownDie, collection: Collection) -> Json:
    party = collection.table.party
    return {
        "owner": " and ".join(map(str, die.owners)) or None,
        "owners": [
            {"character": e.name, "pool": e.pool} if party.find(e.name) else {"side": e.name}
            for e in die.owners
        ],
    }


def _shape(kind: str, own: list[ExampleRecord], fallen: Counter[int]) -> Json:
    known = Counter(each.face for each in own if each.shape == taught.shape_of(kind))
    labels = taught.faces_of(kind)
    return {
        "shape": kind,
        "examples": known.total(),
        "untaught": [label for face, label in labels.items() if not known[face]],
        "fairness": [fallen[face] for face in labels],
    }


def _judge(shapes: list[Json]) -> None:
    """Replace each one's counts by their verdict, which allows for the other dice's tests."""
    countings = [
        Counting(list(labels.values()), [(face,) for face in labels])
        for labels in (taught.faces_of(each["shape"]) for each in shapes)
    ]
    both = list(zip(shapes, countings, strict=True))
    tests = sum(sum(each["fairness"]) >= dice_needed(how.shares) for each, how in both)
    for each, how in both:
        each["fairness"] = judge(each["fairness"], how, tests) if any(each["fairness"]) else None


def _fallen(collection: Collection) -> defaultdict[tuple[object, str], Counter[int]]:
    """The faces of each die and kind, in every campaign's rolls and in recorded throws."""
    logbook, fallen = collection.logbook, defaultdict[tuple[object, str], Counter[int]](Counter)
    for roll in pictured.of_taught_dice(logbook.db):
        for die in faces.as_they_stand(roll) if may_see(collection.viewer, roll) else ():
            fallen[die.die, die.kind][die.face] += 1
    known = collection.known()
    for key, shape, face in throws.of_taught_dice(logbook):
        if key in known and known[key].fate:
            fallen[key, taught.FATE][taught.fate_face(face)] += 1
        else:
            fallen[key, shape][face] += 1
    return fallen


def _picture(collection: Collection, own: list[ExampleRecord]) -> str | None:
    """Its highest face, from no roll. A phone is shown only what it has photographed itself."""
    seat = collection.seat
    fit = [e for e in own if e.deliberate and (not seat or e.photographer == seat.id)]
    best = max(fit, key=lambda each: (each.face, each.id), default=None)
    content = best and examples.content(collection.logbook.db, best.id)
    return b64encode(content[0]).decode() if content else None
