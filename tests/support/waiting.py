"""Tests wait for a condition, and never for a length of time."""

import time


def until(condition, timeout_s=60):
    """What `condition` gives once that is true. The limit is generous, for a loaded machine."""
    deadline = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found
