"""`rolltray export`, `fairness` and `discord`."""

import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rolltray.cli import options, screen
from rolltray.discord import channel
from rolltray.discord.courier import connect
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Logbook
from rolltray.parse import names
from rolltray.reports import export as exporting
from rolltray.reports.fairness import report
from rolltray_core import check
from rolltray_core.types import Json

_BAR = 30


def export(
    form: Annotated[
        str, Option("--format", metavar="FORMAT", help="csv, jsonl or markdown.")
    ] = "csv",
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A new file to write.")
    ] = None,
    evening: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help="One evening. A recap's default is the last.")
    ] = None,
    private: Annotated[bool, Option("--private", help="Put private rolls in a recap.")] = False,
    campaign: options.CampaignName = None,
) -> None:
    """Write the campaign for a spreadsheet or a program, or an evening's recap to share."""
    form = check.one_of(names.keyword(form, exporting.FORMATS), "The format", exporting.FORMATS)
    day = None if evening is None else exporting.evening_named(evening)
    if output is not None and output.exists():
        raise RolltrayError(f"{output} is there already. Give another name, or delete it first.")
    encoding = exporting.FORMATS[form][1]
    with Logbook() as logbook:
        chosen = logbook.played_campaign(campaign)
        if output is None:
            out = io.TextIOWrapper(sys.stdout.buffer, encoding, newline="")
            try:
                exporting.write(logbook, chosen, form, out, day, private)
            finally:
                out.detach()  # or it would close standard output
        else:
            with output.open("x", encoding=encoding, newline="") as out:
                exporting.write(logbook, chosen, form, out, day, private)
            screen.say(f"Wrote {output}.")


def fairness(campaign: options.CampaignName = None, as_json: options.AsJson = False) -> None:
    """Test the dice for bias, and compare each character's luck with the odds."""

    with Logbook() as logbook:
        found = report(logbook, logbook.played_campaign(campaign))
    if as_json:
        screen.say_json(found)
        return
    if not found["dice"]:
        screen.say("Too few rolls to tell: there are none yet.")
        return
    for group in found["dice"]:
        _show_dice(group)
    screen.say("Even fair dice are called uneven in about 1 test in 20: test a suspect die afresh.")
    for luck in found["luck"]:
        screen.say(
            f"{luck['character']} succeeded in {luck['successes']:,} of {luck['rolls']:,} rolls;"
            f" the odds give {luck['expected']:,.1f}. {luck['words']}"
        )


def discord(
    url: Annotated[
        str | None,
        Argument(metavar="[URL | - | off]", help="A webhook's URL; - reads it from the keyboard."),
    ] = None,
    pictures: Annotated[
        bool | None, Option("--pictures/--no-pictures", help="Post camera rolls' proof pictures.")
    ] = None,
) -> None:
    """Post rolls to a Discord channel, stop, or see how it is going."""
    with Logbook() as logbook:
        state = channel.load(logbook)
        if url is not None and url.lower() == "off":
            state = channel.turn_off(logbook)
        elif url is not None:
            state = connect(logbook, sys.stdin.readline() if url == "-" else url, bool(pictures))
        elif pictures is not None:
            state = channel.update(logbook, pictures=pictures)
        screen.say(state.words())
        channel.send_in_background(logbook)


def _show_dice(group: Json) -> None:
    test = f"; chi-squared {group['chi_squared']:.1f}, p = {group['p'] or 0:.2g}"
    heading = f"{group['title']}: {group['dice']:,} dice, {group['expected']:,.1f} expected a face"
    screen.say(heading + test * (group["p"] is not None), tone="plain")
    for face, (count, (low, high)) in enumerate(
        zip(group["counts"], group["intervals"], strict=True)
    ):
        bar = "#" * round(_BAR * count / max(group["counts"]))
        share = f"{count / group['dice']:4.0%} (likely {low:.0%} to {high:.0%})"
        screen.say(f"  {face + 1}  {bar:<{_BAR}} {count:>6,} {share}")
    screen.say(f"  {group['words']}")
    screen.say()
