"""The power goes at a seeded flash operation, again and again, on one flash."""

import random
from contextlib import suppress

import pytest

from rolltray.tray.connection import LinkLost
from rolltray_core.table import Table
from tests.emulator.laptop import plugged_in
from tests.emulator.pico import Pico

pytestmark = pytest.mark.slow

LULL_MS = 3200  # a snapshot is saved in it, if one is due


def play_until_the_power_goes(tray, laptop, chance):
    """Gives the events that the tray had announced, and the last number that it had confirmed."""
    confirmed = 0
    with suppress(LinkLost):
        if chance.random() < 0.2:
            laptop.listen(LULL_MS)
        while True:
            if chance.random() < 0.6:
                tray.hold("ROLL", 40)
                laptop.listen(350)
            else:
                name = f"N{chance.randrange(10**9)}"  # the same name twice would be refused
                confirmed = laptop.change(type="edit", name=name)["seq"]
    events = [line["event"] for line in laptop.connection.news if "event" in line]
    return {event["seq"]: event for event in events}, confirmed


def cut_again_and_again(image, cuts, seed, saving_every=0):
    """Unless snapshots are saved between them, most cuts fall in the one that is overdue."""
    chance, told, confirmed, cut_erases = random.Random(seed), {}, 0, 0
    with Pico(image, seed=100 * seed) as tray:
        with plugged_in(tray.until_ready()) as laptop:
            start = laptop.state()
        for count in range(cuts):
            with plugged_in(tray) as laptop:
                hello = laptop.ask("hello").fields
                assert hello["table"] == start["table"]
                assert hello["seq"] >= max([confirmed, *told])
                if saving_every and count % saving_every == 0:
                    laptop.state()
                tray.cut_power(chance.randrange(14), chance.choice([0, chance.random(), 1]))
                events, confirmed = play_until_the_power_goes(tray, laptop, chance)
            assert min(events, default=hello["seq"] + 1) > hello["seq"], "a number was used again"
            told |= events
            cut_erases += bool(tray.erases) and tray.erases[-1][0] == tray.now_ms
            tray.power_cycle().until_ready()
        with plugged_in(tray) as laptop:
            kept, end = laptop.events(start["table"], start["seq"]), laptop.state()
        assert tray.faults() == ""
    assert told and told.items() <= kept.items()
    table = Table(start, None, None)
    for seq in sorted(kept):
        table.replay(kept[seq])
    assert table.snapshot() == end
    return {"cuts": cuts, "in an erase": cut_erases, "events": len(kept)}


def test_a_few_cuts_lose_nothing(image):
    cut_again_and_again(image, 2, seed=2)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(4))
def test_nor_do_four_runs_of_50_with_a_full_journal_and_the_largest_party(
    worn_image, seed, figures
):
    figures |= cut_again_and_again(worn_image("largest", rolls=True), 50, seed)


@pytest.mark.soak
def test_nor_do_25_that_fall_mostly_in_rolls_and_commands(worn_image, figures):
    figures |= cut_again_and_again(worn_image("largest", rolls=True), 25, seed=4, saving_every=4)
