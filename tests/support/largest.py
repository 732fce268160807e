"""The largest things that the limits allow, in names of every UTF-8 width."""

from rolltray_core import limits

# Emoji, Cyrillic, Chinese, accented Latin and Korean: where each starts, and how many there are.
_SCRIPTS = ((0x1F300, 700), (0x400, 256), (0x4E00, 20_000), (0xC0, 256), (0xD000, 1900))


def long_name(number):
    """48 bytes, of letters that few other names have, or of the two that JSON must escape."""
    if number % 6 == len(_SCRIPTS):
        return f"{number:04}" + '"\\' * 22
    first, count = _SCRIPTS[number % 6]
    length = 44 // len(chr(first).encode())
    name = f"{number:04}" + "".join(chr(first + (23 * number + n) % count) for n in range(length))
    return name + "x" * (limits.NAME_BYTES - len(name.encode()))


def largest_party(first=0):
    """Sheets for the `party` command. Two with different `first` share no name."""
    counts = [16, 16] + [7] * 4 + [6] * 6
    assert (len(counts), sum(counts)) == (limits.CHARACTERS, limits.POOLS_A_PARTY)
    return [
        {
            "id": f"0123456789ab-{first}-{who}",
            "name": long_name(first + who),
            "pools": [[long_name(first + 20 * who + n), 4, 3, "orange"] for n in range(count)],
            "aid": [[3, True]] * limits.BANKED_AIDS,
            "rests": 2,
        }
        for who, count in enumerate(counts)
    ]


def largest_contents(first=0):
    """Fields for the `handover` command: the largest party, with all else that it can hold."""
    sheets = largest_party(first)
    names = (long_name(first + 240 + number) for number in range(200))

    def factors(count):
        return [[next(names), -3] for _ in range(count)]

    def aid():
        return [[3, True, next(names)] for _ in range(limits.BANKED_AIDS)]

    for sheet in sheets:
        sheet["traits"] = factors(limits.TRAITS_A_PARTY // len(sheets))
        sheet["aid"], sheet["open"] = aid(), [2, 0, 1, True]
    for sheet in sheets:
        sheet["rolls"] = saved_rolls(first, limits.SAVED_BYTES_A_PARTY // len(sheets))
    return {
        "characters": sheets,
        "settings": {"resolution": "advanced", "deadlock": "risk", "rests_per_day": 3},
        "scene": factors(limits.SCENE_FACTORS),
        "aid": aid(),
        "games": [],
        "system": largest_system(first),
    }


def saved_rolls(first, size):
    """As many as a character may have, of this many bytes in all."""
    each = (size + 1) // limits.SAVED_ROLLS - len("\t\n")
    rolls = [[f"r{first + n}", f"{n + 1}d20+{n} # "] for n in range(limits.SAVED_ROLLS)]
    return [[name, text + '"' * (each - len(name + text))] for name, text in rolls]


def largest_system(first=0):
    """It judges every roll of d20s, and against a target."""
    conditions = {"at_least": 1, "at_most": 10**8, "beats_by": 5, "under_by": -(10**8)}
    outcomes = [
        {"name": long_name(first + 500 + n), "tone": "good", "words": long_name(first + 520 + n)}
        for n in range(limits.OUTCOMES)
    ]
    for outcome in outcomes[:-1]:
        outcome.update(conditions, dice=2, showing=20)
    return {
        "name": long_name(first + 540),
        "roll": "1d20",
        "marks": list(range(1, limits.OUTCOMES + 1)),
        "outcomes": outcomes,
    }


def largest_rolls():
    """Notation at the limits: with the most terms, and with the longest faces and label."""
    terms = "+".join(["5d20kh4"] * limits.TERMS_A_ROLL) + "+1" * 20 + "0"
    label = "100d1000kh99 # " + "".join(chr(0x1F300 + n) for n in range(185))
    assert len(terms) == len(label) == limits.NOTATION_CHARACTERS
    return [terms, label]


def largest_contest():
    sides = [{"name": long_name(n), "modifier": -12} for n in range(limits.SIDES)]
    return {"type": "contest", "sides": sides}
