"""A question about real dice, as a terminal puts it and understands its answer."""

from rolltray import games
from rolltray.cli import screen
from rolltray.errors import RolltrayError
from rolltray.games import roll_faces
from rolltray_core.types import Json


def ask(question: Json, saw: str, again: str) -> None:
    """`saw` is such as "camera saw", and `again` such as "throw again"."""
    if question["next_die"]:
        faces = "faces" if question["count"] > 1 else "face"
        screen.say(f"{question['text']} Type the {faces}, or {again}; q gives up.", err=True)
        return
    screen.say(f"The {saw} {question['seen']}. {question['text']}", err=True)
    whose = f" from {question['pool']}" if question["pool"] else ""
    whose += f" for {' and '.join(question['sides'])}" if question["sides"] else ""
    guess = _guess(question)
    accept = f"Press Enter for {guess}{whose}. Or type" if guess else "Type"
    others = " or ".join(each["faces"] for each in question["choices"][1:])
    pool = " or the pool" * _takes_a_pool(question)
    faces = others or _words_for_the_doubted(question) or "the faces"
    screen.say(f"{accept} {faces}{pool}, or {again}; q gives up.", err=True)


def require_an_answer(line: str) -> None:
    if not line or line.strip().casefold() in ("q", "quit"):
        raise RolltrayError("Nothing was rolled.")


def understood(line: str, question: Json) -> tuple[str | None, str | None]:
    """The faces and the pool in an answer such as `3,5`, `Mind`, `Mind 3,3,1` or nothing.

    Where a few dice of many are in doubt, their faces alone are an answer.
    """
    line = "" if line.strip().casefold() in ("y", "yes") else line.strip()
    pool = line.rstrip("0123456789, ") if _takes_a_pool(question) else ""
    faces = line[len(pool) :].strip()
    return _with_the_sure(faces, question) or None, pool or None


def unanswerable(question: Json, saw: str, again: str) -> RolltrayError:
    """The refusal, where nobody can be asked. `again` is such as "Take another"."""
    if question["next_die"]:
        faces = ", ".join(str(die["face"]) for die in question["earlier"])
        return RolltrayError(
            f"Nothing was rolled. The dice so far are {faces}. {question['text']} Give a further"
            " --photo for each throw, or use --dice, with each face straight after its cause."
        )
    guess, notation = _guess(question), question["notation"]
    if notation and (question["earlier"] or _calls_for_more(question)):
        guess = None  # since --dice takes the whole roll
    use = f"roll {notation} with" if notation else "use"
    way = f"If that is right, {use} --dice {guess}." if guess else f"{again}, or use --dice."
    if guess and question["choices"]:
        dice = " or ".join(f"--dice {each['faces']}" for each in question["choices"])
        way = f"Roll {notation} with {dice}."
    return RolltrayError(
        f"Nothing was rolled. The {saw} {question['seen']}. {question['text']} {way}"
    )


def _doubted(question: Json) -> list[Json]:
    """The dice that are unsure or unseen, if so few that their faces are no answer for all."""
    doubted = [each for each in question["wanted"] if not each["sure"]]
    is_few = 2 * len(doubted) < len(question["wanted"])
    return doubted if is_few and not (question["choices"] or question["other_game"]) else []


def _words_for_the_doubted(question: Json) -> str:
    """Such as "the face of the d8 that was read as 5, or all the faces"."""
    dice = [
        f"the d{each['sides']} that was "
        + ("not read" if each["face"] is None else f"read as {each['face']}")
        for each in _doubted(question)
    ]
    faces = "faces" if len(dice) > 1 else "face"
    return f"the {faces} of {' and '.join(dice)}, or all the faces" if dice else ""


def _with_the_sure(faces: str, question: Json) -> str:
    given = faces.replace(",", " ").split()
    if not given or len(given) != len(_doubted(question)):
        return faces
    wanted = question["wanted"]
    if any(each["fate"] for each in wanted):  # signs and a d6's faces cannot be typed together
        given = [str(roll_faces.fate_face(each)) for each in given]
    return ",".join(str(each["face"]) if each["sure"] else given.pop(0) for each in wanted)


def _takes_a_pool(question: Json) -> bool:
    return "pool" in games.view(question["game"]).rules.FIELDS


def _guess(question: Json) -> str | None:
    """The best guess as it would be typed, if it has a face for every die."""
    faces = question["faces"]
    return ",".join(map(str, faces)) if len(faces) == question["count"] else None


def _calls_for_more(question: Json) -> bool:
    view, plan = games.view(question["game"]), {"notation": question["notation"]}
    return not _guess(question) or bool(view.next_die(plan, question["faces"]))
