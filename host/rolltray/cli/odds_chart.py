"""The odds of a roll in notation, as a chart in the terminal."""

from rolltray import games
from rolltray.cli import screen
from rolltray.cli.dice_art import glyphs
from rolltray.games import roll_chances
from rolltray.games.roll_chances import RollOdds

_BARS = 24
_WIDTH = 30


def show(row: RollOdds) -> None:
    target = f" vs {row['vs']}" if "vs" in row else ""
    screen.say(row["notation"] + target + (f" ({row['system']})" if "system" in row else ""))
    for each in games.view(row["game"]).chances(row)["outcomes"]:
        screen.say(f"  {each['label']:<20} {each['percent']}% ({each['exact']})")
    if bars := roll_chances.bars(row, _BARS):
        width = max(len("Total"), *(len(bar["label"]) for bar in bars))
        tallest = max(bar["share"] for bar in bars)
        screen.say(f"  {'Total':>{width}}  {'Chance':>7}  {'At least':>8}")
        for bar in bars:
            drawn = glyphs("█" * round(_WIDTH * bar["share"] / tallest) or "▏")
            shares = f"{_percent(bar['share']):>7}  {_percent(bar['at_least']):>8}"
            screen.say(f"  {bar['label']:>{width}}  {shares}  {drawn}")
        screen.say(f"  The average is {round(roll_chances.mean(row), 2):g}.")
    if note := roll_chances.note(row):
        screen.say(f"  {note}")


def _percent(share: float) -> str:
    """Never 0 or 100 unless it is so."""
    return "<0.1%" if share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"
