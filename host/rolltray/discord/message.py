"""A roll, with what has happened to it since, as the text of one Discord message."""

from rolltray import games
from rolltray.app.visibility import Audience, may_see
from rolltray.games.telling import Result
from rolltray.logbook.entry import Entry
from rolltray.present import bidi, markdown, wording

LIMIT = 2000
_WIDTHS = (1200, 300, 150, 80, 40)  # a piece of text is cut shorter until the message fits


def content(family: list[Entry]) -> str:
    """`family` is the roll, then its choices, corrections and whatever else followed it."""
    for width in _WIDTHS:
        lines = _lines(family, width)
        if _length(lines) <= LIMIT:
            break
    while _length(lines) > LIMIT:
        del lines[2]  # the oldest after the heading and the first faces
    return "\n".join(lines)


def _lines(family: list[Entry], width: int) -> list[str]:
    def whole(words: str) -> str:
        return markdown.escape(bidi.isolate(words, *sources))

    def text(words: str) -> str:
        return whole(words if len(words) <= width else words[: width - 1] + "…")

    roll = family[0]
    later = [
        entry
        for entry in family[1:]
        if games.view_of(entry.event) and not entry.undone and may_see(Audience.PUBLIC, entry)
    ]
    sources = [(entry.event, entry.notes) for entry in (roll, *later)]
    corrections = [entry for entry in later if entry.event["type"] == "correct"]
    current = corrections[-1] if corrections else roll
    # The number lets a reader tell a repeat after a time-out from a second roll.
    source = wording.source_words(roll)
    title = f"**{whole(_title(current))}** ({roll.keeper} #{roll.root}, {source})"
    lines = [f"**Undone:** {title}" if roll.undone else title]
    standing = [current, *(entry for entry in later if entry.cursor > current.cursor)]
    if _title(roll) != _title(current):
        lines.append(f"~~{text(_title(roll))}~~")
    if roll.undone or corrections:
        lines += [f"~~{text(wording.result_line(each))}~~" for each in wording.tell(roll).results]
    if roll.undone:
        return lines
    for entry in standing:
        telling = wording.tell(entry)
        if entry is not roll:
            lines.append("Corrected:" if entry is current else f"{telling.brief}:")
        for result in telling.results:
            working = _struck(result, width) or text(f"{result.name} {result.working}")
            meaning = f": {text(result.meaning)}" if result.meaning else ""
            verdict = f"**{text(result.verdict)}**" * bool(result.verdict)
            lines.append(" → ".join(filter(None, [working, verdict])) + meaning)
        if entry is standing[-1]:  # earlier details would still say that a choice is open
            lines += map(text, telling.details)
    return lines


def _struck(result: Result, width: int) -> str:
    """Its sum with the dice that do not count struck through, if it has any and they fit."""
    if not any(each.left_out for each in result.pieces) or len(result.working) > width:
        return ""
    return "".join(
        f"~~{each.text}~~" if each.left_out else each.text.replace("[", "\\[")
        for each in result.pieces
    )


def _title(version: Entry) -> str:
    """Who rolls what, as the roll or a correction of it has that."""
    return games.view(version.kind).tell(version.event, version.notes).title


def _length(lines: list[str]) -> int:
    """In UTF-16 units, the stricter way to count an emoji."""
    return len("\n".join(lines).encode("utf-16-le")) // 2
