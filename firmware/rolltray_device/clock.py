"""Time on the board's millisecond clock."""


def elapsed_ms(now_ms: int, then_ms: int) -> int:
    """On a clock that wraps at 2**30. Allocates nothing, so an interrupt may call it."""
    return (now_ms - then_ms) & 0x3FFFFFFF
