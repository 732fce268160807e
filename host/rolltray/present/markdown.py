"""Players' text inside Markdown, for Discord and for the recap."""

import re

from rolltray.present import bidi

_MARKUP = re.compile(r"[\\`*_~|\[\]<&@#]")
_LIST_OR_QUOTE = re.compile(r"^\d*(?=[.)] )|^(?=[->+])")


def escape(text: str) -> str:
    """The text on one line, with nothing in it that would format, link, mention or reorder."""
    line = _MARKUP.sub(lambda mark: "\\" + mark[0], bidi.isolate(" ".join(text.split())))
    start = _LIST_OR_QUOTE.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line
