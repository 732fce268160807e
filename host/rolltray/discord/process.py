"""Starts the courier in a process that outlives this one, and its terminal.

Discord cannot be asked whether a post arrived. So whoever sends one must stay for the answer, or
the next courier would post that roll again.
"""

import subprocess
import sys
from pathlib import Path

STAY = "--stay"


def start(folder: Path, stays: bool = False) -> "subprocess.Popen[bytes]":
    """It sends what is owed and ends. One that `stays` goes on until its input is closed."""
    flags = 0
    if sys.platform == "win32":
        # A hidden console of its own. With none, a virtual environment's Python would open one.
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        # With -P, a random.py in the player's folder is not taken for Python's own.
        [sys.executable, "-P", "-m", "rolltray.discord.courier", str(folder), *[STAY] * stays],
        stdin=subprocess.PIPE if stays else subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
