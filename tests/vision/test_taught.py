from rolltray.vision import proof
from rolltray.vision.reader.pipeline import Reader
from rolltray.vision.taught.example import Example, from_proof
from rolltray.vision.taught.lessons import Lessons


def test_a_die_taught_from_a_rolls_proof_is_named_until_it_is_forgotten(tray):
    lessons = Lessons(names={7: "Ruby"})
    reader = Reader(lessons=lessons)
    red = tray.die("d6", "pips", 3, (-20, 0), body=(0.03, 0.03, 0.6), ink=(0.9, 0.9, 0.9))
    image = tray.picture(red, tray.die("d6", "pips", 3, (20, 0))).image
    sheet = proof.picture(image, reader.read(image).dice)
    lessons.add(Example(1, from_proof(sheet, 0), "d6", 3, die=7, deliberate=True))
    assert [(die.taught, die.name) for die in reader.read(image).dice] == [
        (7, "Ruby"),
        (None, None),
    ]
    lessons.forget(7)
    assert [die.name for die in reader.read(image).dice] == [None, None]
