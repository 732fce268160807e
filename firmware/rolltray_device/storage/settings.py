"""The device's own settings, kept in flash. The rules' settings belong to the table."""

import json

from rolltray_device.hardware.matrix import WIRINGS

# Each has its default and its number of values, which count from 0.
KNOWN = {
    "brightness": (2, 8),
    "sound": (1, 2),
    "tumble": (1, 2),
    "light": (1, 2),
    "hints": (1, 2),
    "own_dice": (0, 2),
    # The next roll's privacy, so that a power cut makes no secret public. 2 is for one roll.
    "pinned": (0, 3),
    # Where play was: places among the campaign's games, and in its party.
    "game": (0, 256),
    "roller": (0, 256),
    "wiring": (0, WIRINGS),
}


class Settings:
    def __init__(self, folder: str) -> None:
        self._path = folder + "/settings.json"
        try:
            with open(self._path) as file:
                stored = json.load(file)
        except (OSError, ValueError):  # a new tray, or a power cut as the file was created
            stored = {}
        self.values: dict[str, int] = {}
        for name, (default, count) in KNOWN.items():
            value = stored.get(name) if isinstance(stored, dict) else None
            self.values[name] = value if type(value) is int and 0 <= value < count else default

    def save(self) -> None:
        """littlefs replaces a file's contents whole or not at all. Raises OSError if it is full."""
        text = json.dumps(self.values)  # first, since a failure after `open` would leave it empty
        with open(self._path, "w") as file:
            file.write(text)
