"""A roll's faces from the command line: typed, read from a photo, or thrown under the camera.

OpenCV is imported only where it is used, since it takes longer to load than a whole typed roll.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from rolltray.app.keepers import new_command_id
from rolltray.cli.seat import TerminalSeat, given
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray.parse import typed
from rolltray_core import dice as core_dice
from rolltray_core.shapes import Json

Camera = Annotated[bool, Option("--camera", help="Wait for a throw under the chosen camera.")]


@dataclass(frozen=True)
class Faces:
    """The options that say where faces come from. With none, the table rolls."""

    dice: str | None
    photos: Sequence[Path]
    camera: bool

    def __post_init__(self) -> None:
        options = {"--dice": self.dice is not None, "--photo": self.photos, "--camera": self.camera}
        used = [name for name, is_used in options.items() if is_used]
        if len(used) > 1:
            names = " and ".join(used)
            raise RolltrayError(f"Faces come from one place: give only one of {names}.")

    def roll(
        self, seat: TerminalSeat, command: Json, notes: Json, counts: Sequence[int] = (2,)
    ) -> Entry:
        """Play a roll and show it. `counts` are the numbers of dice that a photo may have."""
        command, notes = given(command), given(notes)
        if self.camera:
            from rolltray.cli.real_dice import roll_from_camera

            entry = roll_from_camera(seat, command, notes)
        elif self.photos:
            entry = self._roll_from_photos(seat, command, notes, counts)
        else:
            faces = None if self.dice is None else typed.faces(self.dice)
            return seat.play(command if faces is None else _with(command, faces), notes)
        seat.show(entry)
        return entry

    def _roll_from_photos(
        self, seat: TerminalSeat, command: Json, notes: Json, counts: Sequence[int]
    ) -> Entry:
        from rolltray.capture import evidence, meaning
        from rolltray.vision import proof
        from rolltray.vision.photo import load_photo
        from rolltray.vision.reader.pipeline import Reader
        from rolltray.vision.throw import Throw

        rollers = command.get("sides", [{}])
        waiting = sum("faces" not in each for each in rollers)
        if len(self.photos) != waiting:
            raise RolltrayError(f"Give --photo once for each side with no faces: {waiting}.")
        reader, faces, dice = Reader(), [], []
        for photo in self.photos:
            image = load_photo(photo)
            reading = reader.read(image)
            faces += meaning.photo_faces(reading, meaning.KINDS[command["type"]], counts)
            picture = proof.picture(image, reading.dice)
            dice += evidence.witnessed(Throw(0.0, reading.dice, picture=picture))
        colours = [each.die.colour for each in dice]
        for place, roller in enumerate(rollers):
            if "faces" in roller:
                colours[2 * place : 2 * place] = ["", ""]
        command = _with(command, faces) | {"id": new_command_id()}
        notes = notes | {"colours": colours}
        return evidence.submit_with_proof(
            seat.logbook, seat.keeper, command, notes, seat.private, dice
        )


def _with(command: Json, faces: list[int]) -> Json:
    """The command with its faces. A contest's go to the sides that have none, two each."""
    if command["type"] != "contest":
        return command | {"faces": faces}
    waiting = sum("faces" not in side for side in command["sides"])
    left = iter(core_dice.checked(faces, 2 * waiting, 6))
    sides = [
        side if "faces" in side else side | {"faces": [next(left), next(left)]}
        for side in command["sides"]
    ]
    return command | {"sides": sides}
