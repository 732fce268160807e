"""Keeps allocation quick on a heap that is mostly full.

MicroPython puts each object in the first gap that will hold it, and searches from the bottom of the
heap. Loaded modules leave only crumbs there, so the search would take up to a millisecond for every
list or long call. So the bottom is kept as a scratch area for what a press makes and drops again.
While modules or a party are being loaded it is filled, and they go above it.

A collection takes over 20 ms, so the tray chooses its moments: straight after a press, and between
two steps once the scratch area runs low. Only during long work does MicroPython collect by itself.
Left until the heap is full, garbage would scatter what lasts, and no large piece would stay free.
"""

import gc

from uctypes import addressof

_SCRATCH_BYTES = 10_000  # in one piece; the gaps below it hold about as much again
_FILLERS = (2048, 256, 32)  # bytes
_ROOM_FOR_A_PRESS = 6000
_PROBE_BYTES = 96
_STEPS_A_PROBE = 6  # the probe is garbage itself
_BYTES_A_MODULE = 30_000  # more than the loader allocates for one
_LEAST_BYTES_A_COLLECTION = 10_000
_NEVER = -1


class Heap:
    def __init__(self) -> None:
        """Make it before anything else is imported."""
        gc.collect()
        self._scratch_end = addressof(bytearray(_SCRATCH_BYTES)) + _SCRATCH_BYTES
        self._steps = 0
        self.collect()

    def collect(self) -> int:
        """Gives the number of free bytes."""
        gc.collect()
        self._free: int = gc.mem_free()
        gc.threshold(_NEVER)
        return self._free

    def collect_if_littered(self) -> None:
        """Call it after each step that made garbage."""
        self._steps += 1
        limit = self._scratch_end - _ROOM_FOR_A_PRESS
        if self._steps % _STEPS_A_PROBE == 0 and addressof(bytearray(_PROBE_BYTES)) > limit:
            gc.collect()
            gc.threshold(_NEVER)

    def expect_long_work(self) -> None:
        gc.threshold(max(self._free // 4, _LEAST_BYTES_A_COLLECTION))

    def end_long_work(self) -> None:
        gc.threshold(_NEVER)

    def fill_scratch(self) -> "list[bytearray]":
        gc.threshold(2 * _SCRATCH_BYTES + max(self._free // 4, _BYTES_A_MODULE))
        filling = []
        for size in _FILLERS:
            try:
                while addressof(filler := bytearray(size)) < self._scratch_end:
                    filling.append(filler)
            except MemoryError:  # there is no such piece anywhere, so none in the scratch area
                pass
        return filling
