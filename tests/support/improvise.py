"""Makes up commands for a table: mostly legal ones, with mistakes among them."""

from rolltray_core.games import faces_of, tide, two_d6

NAMES = ["Player", "Zoë", "Борис", "🐉 Wyrm", 'Q"uo\\te', "雷", "Ada"]
POOLS = ["Hands", "Heart", "Mind", "Âme", "Сила", "🌊"]
JUNK = [None, True, -1, 0, 99, "", "x" * 49, " x", "a\nb", [], [[]], [None], {}, {"a": 1}]


def improvise(rng, table, log):
    makers = [_cubes] * 3 + [_tide] * 5 + [_choose] * 5 + [_undo, _correct, _edit] * 2
    makers += [_contest, _rest, _sleep, _add, _remove, _party, _set]
    command = rng.choice(makers)(rng, table, log)
    if command["type"] in ("cubes", "tide", "rest", "edit", "remove"):
        command["character"] = rng.choice(table.party.characters).name
    if rng.random() < 0.3:
        command["id"] = f"c{rng.getrandbits(40)}"
    if rng.random() < 0.1:
        _spoil(rng, command)
    return command


def _spoil(rng, value):
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], (dict, list)) and value[key] and rng.random() < 0.7:
        _spoil(rng, value[key])
    else:
        value[key] = rng.choice(JUNK)


def _some(rng, chance, **fields):
    return {key: value for key, value in fields.items() if rng.random() < chance}


def _faces(rng, count, sides):
    return [rng.randint(1, sides) for _ in range(count)]


def _modifiers(rng):
    return _some(
        rng,
        0.15,
        modifier=rng.randint(-12, 12),
        factors=[rng.randint(-3, 3) for _ in range(rng.randint(1, 4))],
        difficulty=rng.choice(two_d6.DIFFICULTIES),
        aid=_faces(rng, 2, 3),
        use_aid=rng.randint(1, 2),
    ) | _some(rng, 0.5, faces=_faces(rng, 2, 6))


def _cubes(rng, table, log):
    bank = {"for": rng.choice(table.party.characters).name}
    bank |= _some(rng, 0.5, strength=rng.randint(1, 3), lasting=True)
    return {"type": "cubes"} | _modifiers(rng) | _some(rng, 0.4, bank=bank)


def _contest(rng, table, log):
    sides = [{"name": name} | _modifiers(rng) for name in rng.sample(NAMES, rng.randint(2, 4))]
    return {"type": "contest", "sides": sides} | _some(rng, 0.3, deadlock="risk")


def _pool(rng):
    return rng.choice(POOLS[:3] * 4 + POOLS)


def _tide(rng, table, log):
    extras = _some(rng, 0.3, cost=_pool(rng), terms=True, faces=_faces(rng, rng.randint(1, 3), 4))
    return {"type": "tide", "pool": _pool(rng)} | extras


def _choose(rng, table, log):
    waiting = [each for each in table.party.characters if each.open]
    if not waiting:
        return _tide(rng, table, log)
    character = rng.choice(waiting)
    option = rng.choice(tide.options(character))
    pool = {"pool": option["sacrificed"][0]} if "sacrificed" in option else {}
    return {"type": "choose", "of": character.open[0], "choice": option["choice"]} | pool


def _undo(rng, table, log):
    return {"type": "undo", "of": table.standing[-1] if table.standing else 1}


def _correct(rng, table, log):
    seq = rng.choice(table.standing[-4:] or [1])
    roll = log.get(seq) or {}
    count = len(faces_of(roll) if "sides" in roll else roll.get("faces", [1, 1]))
    return {"type": "correct", "of": seq, "faces": _faces(rng, count, 4 if "pool" in roll else 6)}


def _rest(rng, table, log):
    return {"type": "rest", "pool": _pool(rng)}


def _sleep(rng, table, log):
    return {"type": "sleep"} | _some(rng, 0.5, all=True)


def _add(rng, table, log):
    pools = [[name, rng.choice([None, 1, 2, 3, 4])] for name in rng.sample(POOLS, 4)]
    return {"type": "add", "name": rng.choice(NAMES)} | _some(rng, 0.5, pools=pools)


def _edit(rng, table, log):
    change = _some(rng, 0.8, pool=_pool(rng))
    change |= _some(rng, 0.4, name=rng.choice(POOLS), size=rng.randint(1, 4), colour="red")
    change |= _some(rng, 0.15, ready=rng.randint(0, 4), remove=True)
    extras = _some(rng, 0.15, name=rng.choice(NAMES), discard=1, grant=[2, False])
    return {"type": "edit", "pools": [change]} | extras


def _remove(rng, table, log):
    return {"type": "remove"}


def _party(rng, table, log):
    pools = [[name, 4, rng.randint(0, 4), "blue"] for name in POOLS]
    extras = {"pools": pools, "aid": [[1, True]], "rests": 2}
    names = rng.sample(NAMES, rng.randint(1, 4))
    return {"type": "party", "characters": [{"name": n} | _some(rng, 0.6, **extras) for n in names]}


def _set(rng, table, log):
    name, value = rng.choice(
        [
            ("resolution", "basic"),
            *[("resolution", "advanced")] * 3,
            ("deadlock", "risk"),
            ("deadlock", "standstill"),
            ("rests_per_day", 1),
            ("rests_per_day", None),
        ]
    )
    return {"type": "set", "name": name, "value": value}
