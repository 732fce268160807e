"""All that the page and the overlay show, as JSON. They hold no rules, so the words are here."""

from dataclasses import asdict

from rolltray.app import transfer
from rolltray.discord import channel
from rolltray.logbook import intentions, trays
from rolltray.logbook.entry import Entry
from rolltray.present import status, wording
from rolltray.tray.lease import running_holder
from rolltray.tray.queues import StoredQueue
from rolltray.web.services import PageSeat
from rolltray_core import amend, contest, cubes, limits, roster, tide
from rolltray_core.character import COLOURS
from rolltray_core.next_roll import GAMES
from rolltray_core.odds import percent
from rolltray_core.shapes import Json
from rolltray_core.table import Table

PAGE = 40  # entries of history at a time

RULES = {
    "difficulties": [[name, cubes.difficulty_modifier(name)] for name in cubes.DIFFICULTIES],
    "resolutions": roster.RESOLUTIONS,
    "deadlocks": contest.DEADLOCKS,
    "colours": COLOURS,
    "pools": roster.SUGGESTED_POOLS,
    "poolSize": limits.POOL_SIZE,
    "strength": limits.STRENGTH,
    "netModifier": limits.NET_MODIFIER,
    "sides": limits.SIDES,
    "note": limits.NOTE_CHARACTERS,
}


def page(visit: PageSeat) -> Json:
    logbook, campaign, tray = visit.logbook, visit.campaign, visit.tray_table()
    laptop = visit.laptop.table()
    table = tray or laptop
    recent = logbook.latest(campaign, PAGE)
    waiting = intentions.find(logbook.db, table.id) or intentions.Intention()
    discord = channel.load(logbook)
    return {
        "rules": RULES,
        "campaign": campaign.name,
        "campaigns": [each.name for each in logbook.campaigns()],
        "keeper": "tray" if tray else "laptop",
        "link": _link(visit, laptop, tray),
        "table": status.describe(table) | {"standing": table.standing},
        "plan": _plan(table),
        "notes": waiting.notes_for(table.next["game"], table.next),
        "private": waiting.private,
        "stage": _stage(recent),
        "history": history(visit, recent),
        "discord": {"on": discord.on, "pictures": discord.pictures, "words": discord.words()},
    }


def overlay(visit: PageSeat) -> Json:
    """Nothing private is sent, so nothing private can be shown."""
    table = visit.tray_table() or visit.laptop.table()
    public = [entry for entry in visit.logbook.latest(visit.campaign, PAGE) if not entry.private]
    characters = status.describe(table)["characters"]
    return {
        "stage": _stage(public),
        "characters": [{"name": each["name"], "pools": each["pools"]} for each in characters],
    }


def history(visit: PageSeat, entries: list[Entry]) -> Json:
    more = len(entries) == PAGE
    gaps = trays.gaps(visit.logbook.db, visit.campaign.id, entries[0].cursor if more else 0)
    return {
        "entries": [_entry(entry) for entry in entries],
        "gaps": [{"after": gap.after, "line": str(gap)} for gap in gaps],
        "more": more,
    }


def virtual_tray(visit: PageSeat) -> Json | None:
    trays = visit.room.trays
    if virtual := trays.virtual:
        return {"plugged": True} | asdict(virtual.face)
    return {"plugged": False} if trays.virtual_url else None


def _entry(entry: Entry) -> Json:
    event, clock = entry.event, entry.clock()
    is_roll = entry.kind in GAMES
    telling = wording.tell(entry)
    return {
        **asdict(telling),
        **{key: event.get(key) for key in ("table", "seq", "type")},
        **{key: getattr(entry, key) for key in ("cursor", "root", "keeper", "undone", "private")},
        "source": "demo clip" if is_roll and entry.notes.get("demo") else event.get("source"),
        "picture": is_roll and event["source"] == "camera",
        "faces": amend.faces_of(event) if is_roll else None,
        "line": wording.line(entry),
        "speech": wording.speech(entry),
        "evening": f"{entry.evening:%A} {entry.evening.day} {entry.evening:%B %Y}",
        "time": f"{'about ' * entry.estimated}{clock}" if clock else "time unknown",
    }


def _stage(entries: list[Entry]) -> Json | None:
    """The last roll that stands, as its correction or its choice has left it."""
    standing = [entry for entry in entries if not entry.undone]
    rolls = [entry for entry in standing if entry.kind in GAMES]
    if not rolls:
        return None
    last, shown = rolls[-1].event, _entry(rolls[-1])
    for entry in standing:
        event = entry.event
        if event["type"] == "choose" and (event["table"], event["of"]) == (
            last["table"],
            last["seq"],
        ):
            chosen = wording.tell(entry)
            dice = {key: shown["results"][0][key] for key in ("faces", "working")}
            shown |= {"results": [asdict(chosen.results[0]) | dice], "details": chosen.details}
    return shown


def _link(visit: PageSeat, laptop: Table, tray: Table | None) -> Json:
    holder, post, logbook = running_holder(visit.logbook), visit.room.trays, visit.logbook
    return {
        "state": holder.state if holder else None,
        "port": holder and ("virtual" if holder.port == post.virtual_url else holder.port),
        "said": post.said,
        "warning": post.warning,
        "fetched": post.fetched,
        "unknown": [errand.body.get("type") for errand in StoredQueue(logbook).unknown()],
        "laptop": tray and _side(visit, laptop, tray),
        "tray": tray and _side(visit, tray, laptop),
    }


def _side(visit: PageSeat, table: Table, other: Table) -> Json:
    played = transfer.was_played(visit.logbook, table, other)
    choosing = [each.name for each in table.party.characters if each.open]
    party = transfer.party_lines(table.party)
    return {"seq": table.seq, "played": played, "party": party, "choosing": choosing}


def _plan(table: Table) -> Json:
    """The next roll: its dice, its modifier and its odds."""
    setup, planned = table.next, table.plan()
    if setup["game"] == "cubes":
        odds = [status.cubes_odds(planned["modifier"])]
        plan = {"sides": 6, "count": 2, "modifier": planned["modifier"]}
    elif setup["game"] == "contest":
        whole = status.contest_odds(planned) if planned else {"sides": []}
        odds = [side | {"out_of": whole["out_of"]} for side in whole["sides"]]
        plan = {"sides": 6, "count": 2 * len(odds)}
    else:
        odds = [status.tide_odds(count) for count in range(1, limits.TIDE_DICE + 1)]
        pool = table.active.pool_index(setup["pool"]) if "pool" in setup else None
        most = 0 if pool is None else tide.most_dice(table.active, pool)
        plan = {"sides": 4, "count": planned.get("count", 0) if most else 0, "most": most}
    return plan | {"odds": [_chances(row) for row in odds], "words": wording.setup_words(table)}


def _chances(row: Json) -> Json:
    def chance(label: str, tone: str, ways: int) -> Json:
        exact = f"{ways:,} in {row['out_of']:,}"
        return {
            "label": label,
            "tone": tone,
            "percent": percent(ways, row["out_of"]),
            "exact": exact,
        }

    outcomes = [chance(*wording.VERDICTS[key][:2], ways) for key, ways in row["outcomes"].items()]
    worn = zip(("Exhausts 1", "Exhausts 2"), row.get("exhausts", [0])[1:], strict=False)
    return {
        "modifier": row.get("modifier"),
        "outcomes": outcomes,
        "exhausts": [chance(label, "mixed", ways) for label, ways in worn],
    }
