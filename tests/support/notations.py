"""Seeded dice notation: sound expressions with their spelling for d20, and noise."""

import random
import re

SIDES = (2, 3, 4, 6, 6, 8, 10, 12, 20, 20, 37, 100, 256, 257, 1000)
_WORDS = """
    0 1 2 4 6 10 20 99 100 101 1000 1001 999999999 00 1.5 ٣ ２
    d D w dF d% 1d20 2d6 4d6 100d1000 k kh kl dl dh pl ph r ro rr ! !! x e cs
    + - * / ( ) ( ) > < >= <= = == , . # : [ ] % − × ≥ adv dis vs stealth sword Zoë 🎲 ﬁ İ
"""
_PIECES = (*_WORDS.split(), *"   \t\n\0\u00a0\u200b\ud83c\u0301\ufdfa")


def term(rng, sides=SIDES, most=8):
    """The same dice as Rolltray and as d20 write them.

    d20 does not reroll the dice that an explosion adds, so no term does both.
    """
    count, size = rng.randint(1, most), rng.choice(sides)
    ours = theirs = f"{count if count > 1 or rng.random() < 0.5 else ''}d{size}"
    face, number = rng.randint(1, size - 1), rng.randint(0, count + 1)
    low = min(face, size // 2)
    again = [
        ("ro1", "ro1"),
        (f"ro{face}", f"ro{face}"),
        (f"rr{face}", f"rr{face}"),
        (f"ro<={face}", f"ro<{face + 1}"),
        (f"rr<={low}", f"rr<{low + 1}"),
        ("!", f"e{size}"),
        ("x", f"e{size}"),
        (f"!>={size - low + 1}", f"e>{size - low}"),
    ]
    picks = [(f"{how}{number}",) * 2 for how in ("kh", "kl", "pl", "ph")]
    picks += [(f"k{number}", f"kh{number}"), ("kh", "kh1"), ("kl", "kl1")]
    picks += [(f"dl{number}", f"pl{number}"), (f"dh{number}", f"ph{number}")]
    for rules in (again, picks):
        if rng.random() < 0.45:
            own, other = rng.choice(rules)
            ours, theirs = ours + own, theirs + other
    return ours, theirs


def expression(rng, depth=2, **dice):
    """It always has dice. d20 writes the division that rounds down as `//`."""
    roll = rng.random()
    if not depth or roll < 0.2:
        return term(rng, **dice)
    left = expression(rng, depth - 1, **dice)
    if roll < 0.3:
        return f"-{left[0]}", f"-{left[1]}"
    if roll < 0.5:
        left = f"({left[0]})", f"({left[1]})"
    operator, space = rng.choice("+++--*/"), rng.choice(["", "", " "])
    number = (str(rng.randint(operator == "/", 12)),) * 2
    right = number if operator in "*/" or rng.random() < 0.4 else expression(rng, depth - 1, **dice)
    if operator in "+-*" and rng.random() < 0.3:
        left, right = right, (f"({left[0]})", f"({left[1]})")
    return tuple(
        f"{a}{space}{sign}{space}{b}"
        for a, sign, b in zip(left, (operator, operator.replace("/", "//")), right, strict=True)
    )


def expressions(seed, count, **dice):
    rng = random.Random(seed)
    return [expression(rng, **dice) for _ in range(count)]


def noise(seed, count):
    """Pieces of notation in any order, sound notation with slips in it, and long runs of either."""
    rng = random.Random(seed)
    for _ in range(count):
        pieces = re.findall(r"\d+|.", expression(rng)[0]) if rng.random() < 0.6 else []
        for _ in range(rng.randint(1, 3) if pieces else rng.randint(0, 9)):
            at = rng.randint(0, len(pieces))
            pieces[at : at + rng.randint(0, 1)] = rng.choices(_PIECES, k=rng.randint(not pieces, 1))
        if rng.random() < 0.05:
            at = rng.randint(0, len(pieces))
            pieces[at : at + 2] = pieces[at : at + 2] * rng.randint(20, 110)
        yield "".join(pieces)
