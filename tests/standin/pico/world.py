"""What surrounds the stand-in Pico: its clock, the wires on its pins, and a record of its outputs.

The other modules in this folder take the place of MicroPython's own, and all act on this one.
"""

import micropython
import utime

TICKS_PERIOD = 1 << 30

real_time = False
start_ticks = 0  # what ticks_ms() gives at power-up
least_pause_ms = 0  # makes a long wait take fewer turns of the main loop
on_pause = None  # called whenever the firmware sleeps
record_file = None
loaded_bytes = []  # what os.urandom gives next
seeded = False

levels = {}  # by GP number
handlers = {}
alarm = [0, None]  # its uptime and its handler
_edges = []  # (uptime, GP number, level), the soonest first
_virtual_ms = 0
_real_start_ms = utime.ticks_ms()


def uptime_ms():
    if not real_time:
        return _virtual_ms
    # A chip's interrupts are never late, so on a busy machine the clock waits for the next edge.
    now_ms = utime.ticks_diff(utime.ticks_ms(), _real_start_ms)
    return min(now_ms, _edges[0][0]) if _edges else now_ms


def ticks_ms():
    return (start_ticks + uptime_ms()) % TICKS_PERIOD


def record(kind, value):
    if record_file:
        record_file.write(f"{uptime_ms()} {kind} {value}\n")


def schedule(after_ms, number, level):
    edge = (uptime_ms() + after_ms, number, level)
    at = len(_edges)
    while at and _edges[at - 1][0] > edge[0]:
        at -= 1
    _edges.insert(at, edge)


def pause(duration_ms):
    # A turn of the main loop is never free, or a busy firmware would stop the virtual clock.
    _pass(duration_ms if real_time else max(duration_ms, least_pause_ms, 1), _interrupt)
    if on_pause:
        on_pause()


def stall(duration_ms, after_ms=0):
    """Time passes with interrupts off. The chip remembers only which pins had an edge."""
    _pass(after_ms, _interrupt)
    latched = set()
    _pass(duration_ms, latched.add)
    for number in sorted(latched):
        _interrupt(number)
    _ring_by(uptime_ms())


def _pass(duration_ms, on_edge):
    end_ms = uptime_ms() + duration_ms
    while _edges and _edges[0][0] <= end_ms:
        at_ms, number, level = _edges[0]
        if on_edge is _interrupt:
            _ring_by(at_ms)
        _advance_to(at_ms)
        try:
            if levels[number] != level:
                levels[number] = level
                on_edge(number)
        finally:
            _edges.pop(0)
    if on_edge is _interrupt:
        _ring_by(end_ms)
    _advance_to(end_ms)


def _ring_by(at_ms):
    """The heap is not locked, since the pins' record allocates. The emulator's tests cover that."""
    due_ms, handler = alarm
    if handler and due_ms <= at_ms:
        alarm[1] = None
        _advance_to(due_ms)
        handler(alarm)


def _advance_to(at_ms):
    global _virtual_ms
    if real_time:
        utime.sleep_ms(max(0, at_ms - uptime_ms()))
    else:
        _virtual_ms = max(_virtual_ms, at_ms)


def _interrupt(number):
    if number in handlers:
        handler, pin = handlers[number]
        micropython.heap_lock()  # as in a hard interrupt: allocating raises MemoryError
        try:
            handler(pin)
        finally:
            micropython.heap_unlock()
