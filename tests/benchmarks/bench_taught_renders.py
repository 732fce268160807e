"""What teaching does for rendered ornate dice that the reader finds hard."""

from rolltray.vision.reader.network import MODELS
from rolltray.vision.reader.pipeline import Reader
from tests.benchmarks.tables import Table, Target
from training import seeds
from training.teaching import ornate_tables, scores
from training.teaching.trials import Teacher

HEAD = ("Dice", "Readings", "Wrong guesses", "Questions", "Sure and wrong")


def rows_of(dice, splits, teacher):
    """Lessons should halve the wrong guesses and the questions, and add no sure and wrong."""
    tallies = scores.faces(splits, teacher, seeds.PICTURES)
    before, after, misled = (
        tallies[way] for way in ("untaught", "taught", "taught, 1 in 10 wrong")
    )
    yield f"{dice}, untaught", before.dice, before.wrong, before.questions, before.sure_wrong
    yield (
        f"{dice}, taught",
        after.dice,
        Target("at most", before.wrong // 2).judge(after.wrong),
        Target("at most", before.questions // 2).judge(after.questions),
        Target("at most", before.sure_wrong).judge(after.sure_wrong),
    )
    name = f"{dice}, with one lesson in ten wrong"
    yield name, misled.dice, misled.wrong, misled.questions, misled.sure_wrong


def measure():
    reader = Reader()
    splits = [scores.hard_dice_of(ornate_tables.shots(reader, seed)) for seed in seeds.ORNATE_SETS]
    yield Table(
        "Teaching rendered dice",
        f"Each of {len(splits)} ornate sets, from seeds that did not guide the work, is taught and"
        f" then thrown {ornate_tables.THROWS} times. A die counts if the untaught reader was sure"
        f" and right about it in under {scores.HARD_BELOW:.0%} of the pictures taken for teaching.",
        HEAD,
        list(rows_of("Hard ornate dice", splits, Teacher(MODELS))),
    )
