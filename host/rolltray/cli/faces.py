"""A roll's faces from the command line: typed, read from a photo, or thrown under the camera."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from rolltray.cli.seat import TerminalSeat, given
from rolltray.errors import RolltrayError
from rolltray.logbook.entry import Entry
from rolltray_core.types import Json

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

    def roll(self, seat: TerminalSeat, command: Json, notes: Json, counts: object = None) -> Entry:
        """Play a roll and show it. `counts` is a released argument, and the game now knows them."""
        if not (self.camera or self.photos):
            return seat.play(command, notes, self.dice)
        from rolltray.cli import real_dice  # noqa: PLC0415 (OpenCV loads slower than a typed roll)

        if self.camera:
            entry = real_dice.roll_from_camera(seat, given(command), given(notes))
        else:
            entry = real_dice.roll_from_photos(seat, given(command), given(notes), self.photos)
        seat.show(entry)
        return entry
