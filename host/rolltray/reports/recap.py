"""One evening of a campaign as Markdown that is fit to share."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from rolltray.app import running
from rolltray.app.visibility import Audience, may_see
from rolltray.games import by_roller
from rolltray.games.telling import aid_words, factors_words
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.present import bidi, changes, markdown, wording
from rolltray.reports.people import People, Person
from rolltray_core import games, saved_rolls
from rolltray_core.party import Party
from rolltray_core.types import Row

_BOOKKEEPING = ("undo", "redo", "hide", "reveal", "handover")
_MAY_BE_SECRET = ("traits", "aid", "scene", "rolls")
_PAGE = 50


def lines(
    logbook: Logbook, campaign: Campaign, audience: Audience, evening: date | None
) -> Iterator[str]:
    """Of the last evening that has something to tell, unless one is named."""
    evening = evening or last_evening(logbook, campaign, audience)
    yield f"# {markdown.escape(f'{bidi.whole(campaign.name)}, {evening:%A %d %B %Y}')}\n"
    people, rolls = People(logbook, campaign), Counter[Person]()
    counting: set[int] = set()  # the last versions of this evening's rolls, which may come later
    secrets: list[Row] = []
    for entry in logbook.entries(campaign):
        event = entry.event
        if "changes" in event and event["type"] not in _BOOKKEEPING and not entry.undone:
            brought = _brought(entry)
            secrets = [row for row in secrets if row not in brought]
            secrets += [] if may_see(audience, entry) else brought
        if entry.evening == evening and _is_told(entry, audience):
            correction = _replacement(logbook, entry, audience) if entry.replaced else None
            yield _line(entry, correction)
            if event["type"] in games.NAMES:
                counting.add((correction or entry).cursor)
        if entry.cursor in counting:
            counting.remove(entry.cursor)
            for each in by_roller(games.thrown(event)):
                if each.who is not None:
                    rolls[people.roller(entry.cursor, event["table"], each.who, each.roller)] += 1
    labels = people.labels(rolls)
    counts = (
        f"{markdown.escape(bidi.whole(labels[each]))} {count}"
        for each, count in rolls.most_common()
    )
    yield f"\nRolls: {', '.join(counts) or 'none'}."
    last = last_evening(logbook, campaign, audience)
    since = f", after {last:%A %d %B %Y}" if last > evening else ""  # only today's party is at hand
    yield f"\n## The party as it stands{since}\n"
    yield from _party(running.table(logbook, campaign).party, secrets)


def _party(party: Party, secrets: list[Row]) -> Iterator[str]:
    """Names and pools are always public. The rest may have come from a private event."""

    def public(rows: list[Row]) -> list[Row]:
        return [row for row in rows if row not in secrets]

    party = party.copy()
    party.scene, party.aid = public(party.scene), public(party.aid)
    sheets = [
        {
            "Character": bidi.whole(each.name),
            "Ready dice": changes.pools_words(each) if party.uses_pools() else "",
            "Traits": factors_words(public(each.traits)),
            "Aid": ", ".join(map(aid_words, public(each.aid))),
            "Saved rolls": ", ".join(map(" ".join, public(saved_rolls.rows(each.rolls)))),
        }
        for each in party.characters
    ]
    used = [column for column in sheets[0] if any(sheet[column] for sheet in sheets)]
    rows = [[markdown.escape(sheet[column]) for column in used] for sheet in sheets]
    for cells in (used, ["---"] * len(used), *rows):
        yield f"| {' | '.join(cells)} |"
    for heading, words in changes.shared_words(party).items():
        yield f"\n{heading}: {markdown.escape(words)}."


def _brought(entry: Entry) -> list[Row]:
    """The traits, aid, scene factors and saved rolls that an event added."""
    brought = []
    for _, field, *values in entry.event.get("changes", []):
        if field in _MAY_BE_SECRET:
            old, new = map(saved_rolls.rows, values) if field == "rolls" else values
            brought += [row for row in new if row not in old]
    return brought


def _is_told(entry: Entry, audience: Audience) -> bool:
    return not entry.undone and entry.event["type"] not in _BOOKKEEPING and may_see(audience, entry)


def last_evening(logbook: Logbook, campaign: Campaign, audience: Audience) -> date:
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
    clock, words = entry.clock(), markdown.escape(wording.isolated(wording.line(entry), entry))
    time = f"{'about ' * entry.estimated}{clock}, " if clock else ""
    if correction:
        words = f"~~{words}~~ (replaced by {correction.number})"
    return f"- **{time}{entry.number}** {words}"
