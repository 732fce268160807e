"""The emulated Pico under the largest requests that the limits allow."""

from tests.benchmarks.bench_tray import SPARE_STACK
from tests.benchmarks.counting_tests import RUNS, run_tests
from tests.benchmarks.tables import Table, amount

# Each test's keywords, and how often it is run. A nearly full heap can fail in some runs only.
LARGEST = {
    "Every kind of request, with the largest party": ("every_request", 1),
    "Undoing a push of the largest party, while OK chatters": ("letting_go_of_ok", 1),
    "A roll of Dice that must first save the fullest party": ("first_save_a_snapshot", 1),
    "The fullest party makes the largest rolls, and is replaced by another": (
        "the_fullest_party",
        5,
    ),
}


def measure():
    rows = []
    for name, (keywords, times) in LARGEST.items():
        runs = run_tests("tests/emulator/test_stack_and_heap.py", keywords, times)
        stack, heap_kb = min(runs.values("stack")), min(runs.values("heap")) / 1000
        rows.append((name, *runs.cells(), SPARE_STACK.judge(stack), amount(heap_kb, "KB")))
    yield Table(
        "The largest requests",
        "The laptop sends the emulated Pico the largest commands that the limits allow. Each must"
        f" be carried out, and leave {SPARE_STACK} of the stack for a button's interrupt.",
        ("Test", *RUNS, "Least spare stack", "Least free heap"),
        rows,
    )
