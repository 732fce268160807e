"""Runs one of Rolltray's modules in a process that outlives this one, and its terminal."""

import subprocess
import sys


def start(module: str, *arguments: str, has_input: bool = False) -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        # A hidden console of its own. With none, a virtual environment's Python would open one.
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        # With -P, a random.py in the player's folder is not taken for Python's own.
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE if has_input else subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
