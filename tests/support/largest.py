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
    return {
        "characters": sheets,
        "settings": {"resolution": "advanced", "deadlock": "risk", "rests_per_day": 3},
        "scene": factors(limits.SCENE_FACTORS),
        "aid": aid(),
    }


def largest_contest():
    sides = [{"name": long_name(n), "modifier": -12} for n in range(limits.SIDES)]
    return {"type": "contest", "sides": sides}
