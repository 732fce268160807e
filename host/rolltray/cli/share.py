"""`rolltray export`, `fairness` and `discord`."""

import io
import sys
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

from rolltray.cli import options, screen
from rolltray.cli.reading import despite_damage
from rolltray.discord import channel, status
from rolltray.discord.courier import connect
from rolltray.discord.webhook import Webhook
from rolltray.errors import RolltrayError
from rolltray.games.telling import dice_words
from rolltray.logbook.book import Campaign, Logbook
from rolltray.operating_system import files
from rolltray.parse import names
from rolltray.reports import export as exporting
from rolltray.reports.bias import rounded
from rolltray.reports.fairness import report
from rolltray_core import check
from rolltray_core.types import Json

_BAR = 30


def export(
    form: Annotated[
        str, Option("--format", metavar="FORMAT", help="csv, jsonl or markdown.")
    ] = "csv",
    output: Annotated[Path | None, options.OUTPUT] = None,
    evening: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help="One evening. A recap's default is the last.")
    ] = None,
    private: Annotated[bool, Option("--private", help="Put private rolls in a recap.")] = False,
    campaign: options.CampaignName = None,
) -> None:
    """Write the campaign for a spreadsheet or a program, or an evening's recap to share."""
    form = check.one_of(names.keyword(form, exporting.FORMATS), "The format", exporting.FORMATS)
    day = None if evening is None else exporting.evening_named(evening)
    encoding = exporting.FORMATS[form][1]
    with despite_damage() as read:
        chosen = read(lambda logbook: logbook.played_campaign(campaign))

        def write(out: TextIO) -> None:
            export = exporting.Export(form, out, day, private)
            read(lambda logbook: export.write(logbook, chosen))

        if output is None:
            out = io.TextIOWrapper(sys.stdout.buffer, encoding, newline="")
            try:
                write(out)
            finally:
                out.detach()  # or it would close standard output
            return
        if output.is_dir():
            output /= read(lambda logbook: exporting.file_name(logbook, chosen, form, day, private))
        with files.writing(output) as part, part.open("w", encoding=encoding, newline="") as file:
            write(file)
        screen.say(f"Wrote {output}.")
    for other, (ending, _) in exporting.FORMATS.items():
        if other != form and output.suffix.lower() == f".{ending}":
            screen.say(f"It is {form}, despite its name. For {other}, give --format {other}.")


def fairness(campaign: options.CampaignName = None, as_json: options.AsJson = False) -> None:
    """Test the dice for bias, and compare each character's luck with the odds."""
    with despite_damage() as read:
        found = read(lambda logbook: report(logbook, logbook.played_campaign(campaign)))
        _show_fairness(found, as_json)


def _show_fairness(found: Json, as_json: bool) -> None:
    if as_json:
        screen.say_json(found)
        return
    if not found["dice"]:
        screen.say("Too few rolls to tell: there are none yet.")
        return
    for group in found["dice"]:
        _show_dice(group)
    caution = "Even fair dice are called uneven in up to 1 report in 20: test a suspect die afresh."
    screen.say(f"{found['note']} {caution}".strip())
    for luck in found["luck"]:
        rolls = "1 roll" if luck["rolls"] == 1 else f"{luck['rolls']:,} rolls"
        screen.say(
            f"{luck['label']} succeeded in {luck['successes']:,} of {rolls};"
            f" the odds give {rounded(luck['expected'], 1)}. {luck['words']}"
        )


def discord(
    url: Annotated[
        str | None,
        Argument(
            metavar="[URL | - | off | shared]",
            help="A webhook's URL; - reads it from the keyboard; shared gives a campaign the shared"
            " channel again.",
        ),
    ] = None,
    pictures: Annotated[
        bool | None, Option("--pictures/--no-pictures", help="Post camera rolls' proof pictures.")
    ] = None,
    campaign: Annotated[
        str | None,
        Option("--campaign", metavar="NAME", help="That campaign alone, not the shared channel."),
    ] = None,
) -> None:
    """Post rolls to a Discord channel, stop, or see how it is going."""
    with Logbook() as logbook:
        chosen = _set_channel(logbook, url, pictures, campaign)
        if chosen:
            screen.say(channel.for_campaign(logbook, chosen).words())
        else:
            for words, _ in status.of_every_channel(logbook):
                screen.say(words)
        channel.send_in_background(logbook)


def _set_channel(
    logbook: Logbook, url: str | None, pictures: bool | None, name: str | None
) -> Campaign | None:
    """Gives the campaign that was meant, or None for the shared channel."""
    word = url and url.lower()
    if url is not None and word not in ("off", "shared"):
        webhook = Webhook(sys.stdin.readline(4096) if url == "-" else url)
        campaign = None if name is None else logbook.campaign(name)
        connect(logbook, webhook.url, bool(pictures), campaign)
        return campaign
    if word == "shared":
        campaign = logbook.played_campaign(name)
        channel.use_shared(logbook, campaign)
        return campaign
    campaign = None if name is None else logbook.played_campaign(name)
    if word == "off":
        channel.turn_off(logbook, campaign=campaign)
    elif pictures is not None:
        if campaign and not channel.load(logbook, campaign).own:
            raise RolltrayError(
                f"{campaign.name} uses the shared channel. Leave out --campaign to change that for"
                " every campaign that it serves, or give this one a webhook of its own."
            )
        channel.update(logbook, campaign, pictures=pictures)
    return campaign


def _show_dice(group: Json) -> None:
    if group["expected"] < 1:  # a chart that is mostly empty would only bury the rest
        screen.say(f"{group['title']}: {dice_words(group['dice'])}. {group['words']}")
        return
    test = f"; chi-squared {rounded(group['chi_squared'], 1)}, p = {group['p'] or 0:.2g}"
    each = "a run" if "–" in group["labels"][0] else "a face"
    expected = rounded(group["expected"], 1)
    heading = f"{group['title']}: {group['dice']:,} dice, {expected} expected {each}"
    screen.say(heading + test * (group["p"] is not None), tone="plain")
    width = max(map(len, group["labels"]))
    for label, count, (low, high) in zip(
        group["labels"], group["counts"], group["intervals"], strict=True
    ):
        bar = "#" * round(_BAR * count / max(group["counts"]))
        likely = f"(likely {rounded(100 * low)}% to {rounded(100 * high)}%)"
        share = f"{rounded(100 * count / group['dice']):>3}% {likely}"
        screen.say(f"  {label:>{width}}  {bar:<{_BAR}} {count:>6,} {share}")
    screen.say(f"  {group['words']}")
    screen.say()
