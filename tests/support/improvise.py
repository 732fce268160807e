"""Makes up commands for a table: mostly legal ones, with mistakes among them."""

import json

from rolltray_core import games
from rolltray_core.games import tide, two_d6

NAMES = ["Player", "Zoë", "Борис", "🐉 Wyrm", 'Q"uo\\te', "雷", "Ada"]
POOLS = ["Hands", "Heart", "Mind", "Âme", "Сила", "🌊"]
FACTORS = ["rain", "acrobat", "暗"]
NOTATIONS = ["d20+5 adv Zoë's", "4d6kh3", "2d6", "2d4!", "2d6ro1+1d1000", "4dF vs 1", "0d6", "2d6+"]
SYSTEM = {
    "name": "steps",
    "roll": "2d6",
    "outcomes": [{"name": "high", "tone": "good", "at_least": 7}, {"name": "low", "tone": "bad"}],
}
JUNK = [None, True, -1, 0, 99, "", "x" * 49, " x", "a\nb", [], [[]], [None], {}, {"a": 1}]


def improvise(rng, table, log):
    makers = [_cubes] * 3 + [_tide] * 5 + [_choose] * 5 + [_undo, _correct, _edit] * 2
    makers += [_contest, _rest, _sleep, _add, _remove, _party, _set]
    makers += [_undo_alone, _redo, _amend] * 2 + [_mark, _scene, _party_aid, _traits, _rest_all]
    makers += [_roll] * 3 + [_saved_rolls]
    makers += [_handover, _play] if rng.random() < 0.3 else []
    command = rng.choice(makers)(rng, table, log)
    if (
        command["type"] in ("cubes", "tide", "roll", "rest", "edit", "remove")
        and "all" not in command
    ):
        command.setdefault("character", _someone(rng, table))
    if rng.random() < 0.1:
        command["private"] = True
    if rng.random() < 0.3:
        command["id"] = f"c{rng.getrandbits(40)}"
    if rng.random() < 0.1:
        _spoil(rng, command)
    return command


def improvise_setup(rng, table, log):
    """Fields for `set_next`."""
    command = rng.choice([_cubes, _cubes, _contest, _tide, _roll])(rng, table, log)
    fields = {key: value for key, value in command.items() if key not in ("type", "faces")}
    for side in fields.get("sides", []):
        side.pop("faces", None)
    extras = _some(rng, 0.3, character=_someone(rng, table), private=rng.choice([True, "pinned"]))
    return {"game": command["type"], "private": None} | fields | extras


def _someone(rng, table):
    return rng.choice(table.party.characters).name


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
    named = _some(rng, 0.1, traits=["acrobat"], scene=["rain"], use_shared=rng.randint(1, 2))
    return (
        named
        | _some(
            rng,
            0.15,
            modifier=rng.randint(-12, 12),
            factors=[rng.randint(-3, 3) for _ in range(rng.randint(1, 4))],
            difficulty=rng.choice(two_d6.DIFFICULTIES),
            aid=_faces(rng, 2, 3),
            use_aid=rng.randint(1, 2),
        )
        | _some(rng, 0.5, faces=_faces(rng, 2, 6))
    )


def _cubes(rng, table, log):
    bank = {"for": _someone(rng, table)} if rng.random() < 0.7 else {"party": True}
    bank |= _some(rng, 0.5, strength=rng.randint(1, 3), lasting=True, name="rope")
    extras = _some(rng, 0.4, bank=bank) | _some(rng, 0.1, npc=rng.choice(NAMES))
    return {"type": "cubes"} | _modifiers(rng) | extras


def _contest(rng, table, log):
    sides = [{"name": name} | _modifiers(rng) for name in rng.sample(NAMES, rng.randint(2, 4))]
    return {"type": "contest", "sides": sides} | _some(rng, 0.3, deadlock="risk")


def _roll(rng, table, log):
    extras = _some(rng, 0.2, vs=rng.randint(1, 15), system=SYSTEM, faces=_faces(rng, 2, 4))
    extras |= _some(rng, 0.1, npc=rng.choice(NAMES))
    return {"type": "roll", "notation": rng.choice(NOTATIONS)} | extras


def _saved_rolls(rng, table, log):
    return {"type": "edit", "rolls": [[rng.choice(FACTORS), rng.choice([None, *NOTATIONS[:3]])]]}


def _play(rng, table, log):
    chosen = rng.sample(games.NAMES, rng.choice([0, 0, 0, 1, 3]))
    return {"type": "play", "games": chosen} | _some(rng, 0.5, system=rng.choice([SYSTEM, None]))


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
    whose = _some(rng, 0.7, character=character.name)
    return {"type": "choose", "of": character.open[0], "choice": option["choice"]} | pool | whose


def _undo(rng, table, log):
    return {"type": "undo", "of": table.standing[-1] if table.standing else 1}


def _correct(rng, table, log):
    seq = rng.choice(table.standing[-4:] or [1])
    roll = log.get(seq) or {}
    count = len(games.faces_of(roll)) if roll and games.name_of(roll) else 2
    return {"type": "correct", "of": seq, "faces": _faces(rng, count, 4 if "pool" in roll else 6)}


def _amend(rng, table, log):
    seq = rng.choice(table.standing[-6:] or [1])
    roll = log.get(seq) or {}
    fields = _some(rng, 0.6, roller=_someone(rng, table))
    if "pool" in roll:
        fields |= _some(rng, 0.4, pool=_pool(rng), cost=rng.choice([None, _pool(rng)]))
    else:
        fields |= _some(rng, 0.5, modifier=rng.randint(-4, 4))
    if "sides" in roll:
        fields |= {"side": rng.choice(roll["sides"])["name"]} | _some(rng, 0.5, deadlock="risk")
    return {"type": "correct", "of": seq} | fields


def _undo_alone(rng, table, log):
    return {"type": "undo", "of": rng.choice(table.standing[-8:] or [1]), "alone": True}


def _redo(rng, table, log):
    return {"type": "redo", "of": table.undone[-1]} if table.undone else _cubes(rng, table, log)


def _mark(rng, table, log):
    seq = rng.choice(table.standing[-4:] or [1])
    return {"type": rng.choice(["hide", "reveal"]), "of": seq} | _some(rng, 0.1, of_table="other")


def _factors(rng):
    return [[name, rng.choice([None, -2, -1, 1, 3])] for name in rng.sample(FACTORS, 2)]


def _scene(rng, table, log):
    return {"type": "scene", "factors": _factors(rng)} | _some(rng, 0.2, clear=True)


def _traits(rng, table, log):
    return {"type": "edit", "traits": _factors(rng)}


def _party_aid(rng, table, log):
    aid = rng.choice([[1, False], [2, True, "rope"]])
    return {"type": "party_aid"} | _some(rng, 0.7, grant=aid) | _some(rng, 0.3, discard=1)


def _rest_all(rng, table, log):
    return {"type": "rest", "all": True} | _some(rng, 0.3, pools={_someone(rng, table): _pool(rng)})


def _handover(rng, table, log):
    contents = json.loads(json.dumps(table.party.contents()))  # a copy that is safe to spoil
    rng.shuffle(contents["characters"])
    return {"type": "handover", "after": table.seq} | contents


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
