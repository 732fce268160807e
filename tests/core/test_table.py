import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolltray_core import dice, limits, roster
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from tests.support.improvise import improvise, improvise_setup
from tests.support.tables import (
    Log,
    command,
    cubes,
    game_state,
    new_table,
    redo,
    state_in,
    tide,
    undo,
    undo_alone,
)

games = given(st.integers(0, 2**32))


def through_json(value):
    return json.loads(json.dumps(value))


def play(seed, table, log, steps=200, alone=True):
    """Yields the snapshot before each made-up command, and its event or None if it was refused."""
    rng = random.Random(seed)
    for _ in range(steps):
        before, next_command = through_json(table.snapshot()), improvise(rng, table, log)
        if not alone:
            next_command.pop("alone", None)
        if rng.random() < 0.2:
            with suppress(Refusal):
                table.set_next(improvise_setup(rng, table, log))
        try:
            yield before, table.apply(next_command)
        except Refusal:
            yield before, None


def fresh(seed):
    log = Log()
    return new_table(seed, log), log


@games
def test_pools_stay_within_zero_and_their_size(seed):
    table, log = fresh(seed)
    for _ in play(seed, table, log):
        for character in table.party.characters:
            assert len(character.ready) == len(character.pools)
            assert all(0 <= left <= size <= 4 for _, size, left, _ in character.sheet()["pools"])
            assert len(character.aid) <= limits.BANKED_AIDS


@games
def test_a_refused_command_changes_nothing(seed):
    table, log = fresh(seed)
    refusals = 0
    for before, event in play(seed, table, log):
        if event is None:
            refusals += 1
            assert (table.snapshot(), len(log)) == (before, before["seq"])
    assert refusals


@games
def test_undo_restores_the_earlier_state_exactly(seed):
    table, log = fresh(seed)
    earlier = {}
    for before, event in play(seed, table, log, alone=False):
        if event:
            earlier[event["seq"]] = state_in(before)
        if event and event["type"] == "undo":
            assert game_state(table) == earlier[event["of"]]
    while table.standing:
        seq = undo(table)["of"]
        assert game_state(table) == earlier[seq]


@games
def test_the_state_is_that_of_the_events_that_were_not_undone(seed):
    """Each change must also start from the value that it names, or it rested on a missing one."""
    table, log = fresh(seed)
    kept = set()
    for _, event in play(seed, table, log):
        if event and event["type"] in ("undo", "redo"):
            kept ^= {event["of"]}
            party = new_table().party
            for seq in sorted(kept):
                before = party.copy()
                party.change(log[seq].get("changes", []))
                assert before.changes_to(party) == log[seq].get("changes", [])
            assert party.changes_to(table.party) == []
            roster.check_party(table.party)
        elif event:
            kept.add(event["seq"])


@games
def test_redo_puts_back_what_each_undo_took(seed):
    table, log = fresh(seed)
    list(play(seed, table, log))
    rng, trail = random.Random(seed), []
    for seq in rng.sample(table.standing, len(table.standing)):
        if table.can_undo(seq):
            trail.append((game_state(table), table.standing))
            table.apply(undo_alone(seq))
    for expected in reversed(trail):
        redo(table)
        assert (game_state(table), table.standing) == expected


@games
def test_any_game_can_be_handed_over(seed):
    (table, log), (other, other_log) = fresh(seed), fresh(seed + 1)
    list(play(seed, table, log, 60))
    list(play(seed + 1, other, other_log, 60))
    other.apply(command("handover", **through_json(table.party.contents())))
    assert other.party.contents() == table.party.contents()


@games
def test_the_next_roll_can_always_be_planned_and_ids_stay_distinct(seed):
    table, log = fresh(seed)
    for _ in play(seed, table, log):
        table.plan()
        ids = [each.id for each in table.party.characters]
        assert len(set(ids)) == len(ids)


@games
def test_replaying_the_log_from_any_snapshot_gives_the_state(seed):
    table, log = fresh(seed)
    snapshots = [before for before, _ in play(seed, table, log)]
    for snapshot in snapshots[::50]:
        replica = Table(snapshot, Log(), draw=None)
        for seq in range(replica.seq + 1, table.seq + 1):
            replica.replay(through_json(log[seq]))
        assert replica.snapshot() == table.snapshot()


def test_a_command_sent_again_gets_its_event_back_after_a_restart():
    table, log = fresh(1)
    first = table.apply(command("cubes", id="a"))
    for _ in range(100):
        table.apply(command("cubes"))
    restarted = Table(through_json(table.snapshot()), log, draw=None)
    assert (restarted.apply(command("cubes", id="a")), restarted.seq) == (first, 101)


def test_two_equal_rolls_are_two_events(table):
    assert [table.apply(cubes(3, 4, id=each))["seq"] for each in "ab"] == [1, 2]


def test_a_failed_write_changes_nothing():
    class FullLog(Log):
        def append(self, event):
            raise OSError(28)

    table = new_table(log=FullLog())
    with pytest.raises(OSError, match="28"):
        table.apply(tide("Mind", 1, 1))
    assert table.snapshot() == new_table().snapshot()


def test_an_ordinary_event_is_small(table):
    events = [table.apply(cubes(3, 5, modifier=-1)), table.apply(tide("Mind", 3, 3, 1))]
    sizes = [len(json.dumps(event, separators=(",", ":"))) for event in events]
    assert sum(sizes) / 2 <= 260


@pytest.mark.parametrize(("sides", "each"), [(6, 42), (4, 64)])
def test_every_face_takes_as_many_bytes_as_any_other(sides, each):
    source = iter(range(255, -1, -1))
    draw = dice.fair(lambda _: bytes([next(source)]))
    assert Counter(draw(sides) for _ in range(sides * each)) == dict.fromkeys(
        range(1, sides + 1), each
    )
