"""What the LEDs showed over a time, as text."""

from tests.device.player import read

_BRIEF_MS = 120  # a picture that goes sooner is a frame of an animation
_LONGEST_STEP = 4  # columns that scrolling text moves at once
_TEXT_ROWS = 5


def _scrolled(before, after):
    """How many columns the text has moved to the left, or 0."""
    pairs = list(zip(before, after, strict=True))[:_TEXT_ROWS]
    for step in range(1, _LONGEST_STEP + 1):
        moved = all(old[step - 32 :] == new[:-step] for old, new in pairs)
        if moved and any("#" in new[:-step] for _, new in pairs):
            return step
    return 0


def scenes(pictures, end_ms):
    """Each picture that stayed, with its start and end. Scrolled text becomes one wide picture."""
    found = []
    for at_ms, picture in pictures:
        rows = picture.split("\n")
        step = _scrolled(found[-1][2], rows) if found else 0
        if step:
            found[-1][2] = [old + new[-step:] for old, new in zip(found[-1][2], rows, strict=True)]
            continue
        if found:
            found[-1][1] = at_ms
        found.append([at_ms, end_ms, rows])
    return [
        (start, end, "\n".join(rows))
        for start, end, rows in found
        if end - start >= _BRIEF_MS or end == end_ms
    ]


def words(picture):
    """The small letters in a picture of any width, with `_` for a shape that is none."""
    return read(picture, right=picture.index("\n"))


def describe(pictures, start_ms, end_ms):
    """The scenes from a time on, for a person to read. One that comes back is drawn only once."""
    lines, seen = [], []
    earlier = [(start_ms, picture) for at_ms, picture in pictures if at_ms <= start_ms][-1:]
    for start, end, picture in scenes(earlier + [p for p in pictures if p[0] > start_ms], end_ms):
        when = f"{(start - start_ms) / 1000:.1f} to {(end - start_ms) / 1000:.1f} s"
        if picture in seen:
            lines.append(f"{when}: picture {seen.index(picture) + 1} again")
        else:
            seen.append(picture)
            lines += [f"{when}: picture {len(seen)}, which reads {words(picture)!r}", picture]
    return "\n".join(lines)
