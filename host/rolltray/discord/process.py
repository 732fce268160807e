"""Starts the courier in a process that outlives this one, and its terminal.

Discord cannot be asked whether a post arrived. So whoever sends one must stay for the answer, or
the next courier would post that roll again.
"""

import subprocess
from pathlib import Path

from rolltray.operating_system import detached

STAY = "--stay"


def start(folder: Path, stays: bool = False) -> "subprocess.Popen[bytes]":
    """It sends what is owed and ends. One that `stays` goes on until its input is closed."""
    return detached.start("rolltray.discord.courier", str(folder), *[STAY] * stays, has_input=stays)
