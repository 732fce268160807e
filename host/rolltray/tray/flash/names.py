"""Shortens a firmware module's private names before it is compiled.

MicroPython keeps every name that it has ever loaded, and compares each new string with them all. If
all modules draw their private names from one short list, the tray has a quarter fewer to keep.
Lines stay where they were, so a traceback still leads to the source.

No module may use another's private names, even by inheritance. A test checks that.
"""

import io
import re
import tokenize

PRIVATE = re.compile(r"(?<!\w)_[A-Za-z]\w*")


def shortened(source: str) -> str:
    names: dict[str, str] = {}

    def short(found: re.Match[str]) -> str:
        return names.setdefault(found[0], f"_{len(names)}")

    lines = source.splitlines(keepends=True)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        (row, start), (_, end) = token.start, token.end
        # Before Python 3.12 an f-string is one token, with the names inside it.
        is_code = token.type == tokenize.NAME or token.string.startswith(('f"', "f'"))
        if is_code and PRIVATE.search(token.string):
            line = lines[row - 1]
            lines[row - 1] = line[:start] + PRIVATE.sub(short, token.string) + line[end:]
    return "".join(lines)
