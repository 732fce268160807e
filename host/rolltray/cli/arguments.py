"""The command line's arguments as they were typed, on every system.

Windows' shells leave `~` and wildcards to the program. Typer would expand them in every argument,
and `$` and `%` too, which changes passwords, notes and notation. Here only paths are expanded.
"""

import glob
import os
import re
import sys

_FROM_HOME = re.compile(r"~[\\/]")
_LIKE_A_PATH = re.compile(r"[\\/]|\.[A-Za-z*]\w*$")


def as_typed() -> list[str]:
    if sys.platform == "win32":
        return [word for argument in sys.argv[1:] for word in _expanded(argument)]
    return sys.argv[1:]


def _expanded(argument: str) -> list[str]:
    if _FROM_HOME.match(argument):
        argument = os.path.expanduser(argument)
    if "://" in argument or not (set("*?") & set(argument) and _LIKE_A_PATH.search(argument)):
        return [argument]
    pattern = argument.replace("[", "[[]")  # on Windows a bracket is only a bracket
    return sorted(glob.glob(pattern, recursive=True)) or [argument]
