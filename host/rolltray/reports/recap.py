"""One evening of a campaign as Markdown that is fit to share."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from rolltray.app.visibility import Audience, may_see
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.present import markdown, wording
from rolltray.reports.people import People, Person
from rolltray_core import games

_BOOKKEEPING = ("undo", "redo", "hide", "reveal", "handover")
_PAGE = 50


def lines(
    logbook: Logbook, campaign: Campaign, audience: Audience, evening: date | None
) -> Iterator[str]:
    """Of the last evening that has something to tell, unless one is named."""
    evening = evening or _last_evening(logbook, campaign, audience)
    yield f"# {markdown.escape(f'{campaign.name}, {evening:%A %d %B %Y}')}\n"
    people, rolls = People(logbook, campaign), Counter[Person]()
    counting: set[int] = set()  # the last versions of this evening's rolls, which may come later
    for entry in logbook.entries(campaign):
        event = entry.event
        if entry.evening == evening and _is_told(entry, audience):
            correction = _replacement(logbook, entry, audience) if entry.replaced else None
            yield _line(entry, correction)
            if event["type"] in games.NAMES:
                counting.add((correction or entry).cursor)
        if entry.cursor in counting:
            counting.remove(entry.cursor)
            for each in games.thrown(event):
                if each.who is not None:
                    rolls[people.roller(entry.cursor, event["table"], each.who, each.roller)] += 1
    labels = people.labels(rolls)
    counts = (f"{markdown.escape(labels[each])} {count}" for each, count in rolls.most_common())
    yield f"\nRolls: {', '.join(counts) or 'none'}."


def _is_told(entry: Entry, audience: Audience) -> bool:
    return not entry.undone and entry.event["type"] not in _BOOKKEEPING and may_see(audience, entry)


def _last_evening(logbook: Logbook, campaign: Campaign, audience: Audience) -> date:
    before = None
    while page := logbook.latest(campaign, _PAGE, before):
        for entry in reversed(page):
            if _is_told(entry, audience):
                return entry.evening
        before = page[0].cursor
    return date.today()


def _replacement(logbook: Logbook, entry: Entry, audience: Audience) -> Entry | None:
    """The last correction after the entry that this audience may know of."""
    for later in reversed(logbook.family(entry.root_table, entry.root)):
        is_correction = later.event["type"] == "correct" and later.cursor > entry.cursor
        if is_correction and _is_told(later, audience):
            return later
    return None


def _line(entry: Entry, correction: Entry | None) -> str:
    clock, words = entry.clock(), markdown.escape(wording.line(entry))
    time = f"{'about ' * entry.estimated}{clock}, " if clock else ""
    if correction:
        words = f"~~{words}~~ (replaced by #{correction.event['seq']})"
    return f"- **{time}#{entry.event['seq']}** {words}"
