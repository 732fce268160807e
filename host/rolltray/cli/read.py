"""`rolltray read`: the dice in photos, with no game."""

import sqlite3
from pathlib import Path
from typing import Annotated

import typer

from rolltray.cli import options, screen
from rolltray.errors import RolltrayError
from rolltray.vision.reading import Die, Reading
from rolltray.vision.throw import die_json

Files = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", help="Photos, or folders of them.", readable=False),
]
Annotate = Annotated[
    Path | None,
    typer.Option("--annotate", metavar="DIR", help="Draw what was seen on copies in this folder."),
]


def read(files: Files, annotate: Annotate = None, as_json: options.AsJson = False) -> None:
    """Read the dice in photos. Nothing is rolled or logged."""
    # Only here, so that a program can word a reading without loading OpenCV.
    from rolltray.capture.learnt import lessons_in  # noqa: PLC0415
    from rolltray.vision.annotate import save_annotated  # noqa: PLC0415
    from rolltray.vision.photo import load_photo, photos_in, refusing_if_memory_is_short  # noqa: PLC0415
    from rolltray.vision.reader.pipeline import Reader  # noqa: PLC0415

    if annotate and annotate.exists() and not annotate.is_dir():
        raise RolltrayError(f"{annotate} is a file: give --annotate a folder")
    reader, failed = Reader(), False
    try:
        reader.lessons = lessons_in()
    except (RolltrayError, sqlite3.Error) as error:
        screen.say(f"Taught dice are left out, since the logbook cannot be used: {error}", err=True)
    waiting = files[::-1]
    while waiting:
        path = waiting.pop()
        try:
            if path.is_dir():
                waiting += photos_in(path)[::-1]
                continue
            image = load_photo(path)
            with refusing_if_memory_is_short(path):
                reading = reader.read(image)
                copy = save_annotated(image, reading, annotate, path.stem) if annotate else None
        except (RolltrayError, OSError) as error:
            failed = True
            _refuse(path, str(error), as_json)
        else:
            (_say_json if as_json else _say)(path, reading, copy)
    if failed:
        raise typer.Exit(1)


def _refuse(path: Path, message: str, as_json: bool) -> None:
    if as_json:
        screen.say_json({"file": str(path), "error": message})
    screen.say(message if str(path) in message else f"{path}: {message}", err=True)


def _say_json(path: Path, reading: Reading, copy: Path | None) -> None:
    dice = list(map(die_json, reading.dice))
    line = {"file": str(path), "sure": reading.sure, "ms": round(reading.ms, 1), "dice": dice}
    screen.say_json(line | ({"annotated": str(copy)} if copy else {}))


def _say(path: Path, reading: Reading, copy: Path | None) -> None:
    count = len(reading.dice)
    if count:
        verdict = "sure" if reading.sure else "not sure"
        screen.say(
            f"{path}: {count} {'die' if count == 1 else 'dice'}, {verdict}",
            tone="good" if reading.sure else "mixed",
        )
    else:
        screen.say(f"{path}: no dice seen; bring the camera closer, or add light", tone="mixed")
    for die in reading.dice:
        screen.say(f"  {_line(die)}")
    if copy:
        screen.say(f"  drawn in {copy}")


def _line(die: Die) -> str:
    shape, face = die.result or ("other", "")
    shown = f"{face}{'' if die.sure else '?'}"
    remarks = "; ".join(filter(None, [die.name, die.reason]))
    return f"{shape:<5} {shown:<3} {die.colour:<6}  {remarks}"
