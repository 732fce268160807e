"""A table in memory, and commands that read like the game. Runs on MicroPython too."""

from rolltray_core.table import Table, new_snapshot


class Log(dict):
    def append(self, event):
        self[event["seq"]] = event


def seeded(seed):
    """A source of faces that is the same on both interpreters."""
    state = [seed]

    def draw(sides):
        state[0] = (state[0] * 1103515245 + 12345) % 2147483648
        return (state[0] >> 16) % sides + 1

    return draw


def new_table(seed=1, log=None):
    return Table(new_snapshot("test"), Log() if log is None else log, seeded(seed))


def command(kind, **fields):
    fields["type"] = kind
    return fields


def cubes(*faces, **fields):
    return command("cubes", faces=list(faces), **fields)


def tide(pool, *faces, **fields):
    return command("tide", pool=pool, faces=list(faces), **fields)


def choose(table, choice, **fields):
    waiting = [each for each in table.party.characters if each.open]
    return table.apply(command("choose", of=waiting[0].open[0], choice=choice, **fields))


def undo(table):
    return table.apply(command("undo", of=table.standing[-1]))


def undo_alone(seq):
    return command("undo", of=seq, alone=True)


def redo(table):
    return table.apply(command("redo", of=table.undone[-1]))


def correct(seq, *faces, **fields):
    if faces:
        fields["faces"] = list(faces)
    return command("correct", of=seq, **fields)


def add(table, *names):
    for name in names:
        table.apply(command("add", name=name))


def set_ready(table, **pools):
    edits = [{"pool": pool, "ready": count} for pool, count in pools.items()]
    table.apply(command("edit", pools=edits))


def ready(table, name="Player"):
    return {row[0]: row[2] for row in table.party.named(name).sheet()["pools"]}


def game_state(table):
    return state_in(table.snapshot())


def state_in(snapshot):
    return [snapshot.get(key) for key in ("settings", "characters", "scene", "aid")]
