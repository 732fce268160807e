"""All that the page and the overlay show, as JSON. They hold no rules, so the words are here."""

from dataclasses import asdict

from rolltray import games
from rolltray.app import feed, running, transfer
from rolltray.app.keepers import LaptopKeeper
from rolltray.discord import channel
from rolltray.logbook import intentions, trays
from rolltray.logbook.entry import Entry
from rolltray.present import changes, status, wording
from rolltray.tray.lease import running_holder
from rolltray.tray.queues import StoredQueue
from rolltray.web.services import Context
from rolltray_core import games as game_rules
from rolltray_core import limits, roster
from rolltray_core.character import COLOURS
from rolltray_core.table import Table
from rolltray_core.types import Json

PAGE = 40  # entries of history at a time


def rules() -> Json:
    """The games, and the constants that the page's forms need."""
    found: Json = {
        "games": [{"name": view.name, "title": view.title} for view in games.views()],
        "colours": COLOURS,
        "pools": roster.SUGGESTED_POOLS,
        "poolSize": limits.POOL_SIZE,
        "strength": limits.STRENGTH,
        "note": limits.NOTE_CHARACTERS,
    }
    for view in games.views():
        found |= view.page_rules
    return found


def page(context: Context) -> Json:
    logbook, campaign = context.logbook, context.campaign
    tray, laptop = running.tray_table(logbook, campaign), LaptopKeeper(logbook, campaign).table()
    table = tray or laptop
    recent = logbook.latest(campaign, PAGE)
    waiting = intentions.find(logbook.db, table.id) or intentions.Intention()
    discord = channel.load(logbook)
    return {
        "rules": rules(),
        "campaign": campaign.name,
        "campaigns": [each.name for each in logbook.campaigns()],
        "keeper": "tray" if tray else "laptop",
        "link": _link(context, laptop, tray),
        "table": status.describe(table) | {"standing": table.standing},
        "plan": _plan(table),
        "notes": waiting.notes_for(table.next["game"], table.next),
        "private": waiting.private,
        "stage": _stage(recent),
        "history": history(context, recent),
        "discord": {"on": discord.on, "pictures": discord.pictures, "words": discord.words()},
    }


def overlay(context: Context) -> Json:
    """Nothing private is sent, so nothing private can be shown."""
    logbook, campaign = context.logbook, context.campaign
    table = running.tray_table(logbook, campaign) or LaptopKeeper(logbook, campaign).table()
    public = [entry for entry in logbook.latest(campaign, PAGE) if not entry.private]
    characters = status.describe(table)["characters"]
    return {
        "stage": _stage(public),
        "characters": [{"name": each["name"], "pools": each["pools"]} for each in characters],
    }


def history(context: Context, entries: list[Entry]) -> Json:
    more = len(entries) == PAGE
    gaps = trays.gaps(context.logbook.db, context.campaign.id, entries[0].cursor if more else 0)
    return {
        "entries": [_entry(entry) for entry in entries],
        "gaps": [{"after": gap.after, "line": str(gap)} for gap in gaps],
        "more": more,
    }


def devices(context: Context) -> Json:
    """What changes many times a second, and needs no look at the logbook."""
    return {"virtual": virtual_tray(context), "camera": context.services.camera.state()}


def virtual_tray(context: Context) -> Json | None:
    trays = context.services.trays
    if virtual := trays.virtual:
        return {"plugged": True} | asdict(virtual.face)
    return {"plugged": False} if trays.virtual_url else None


def _entry(entry: Entry) -> Json:
    event, clock = entry.event, entry.clock()
    is_roll = games.is_roll(event)
    telling = wording.tell(entry)
    return {
        **asdict(telling),
        **{key: event.get(key) for key in ("table", "seq", "type")},
        **{key: getattr(entry, key) for key in ("cursor", "root", "keeper", "undone", "private")},
        "source": "demo clip" if is_roll and entry.notes.get("demo") else event.get("source"),
        "picture": is_roll and event["source"] == "camera",
        "faces": game_rules.faces_of(event) if is_roll else None,
        "line": wording.line(entry),
        "speech": wording.speech(entry),
        "evening": f"{entry.evening:%A} {entry.evening.day} {entry.evening:%B %Y}",
        "time": f"{'about ' * entry.estimated}{clock}" if clock else "time unknown",
    }


def _stage(entries: list[Entry]) -> Json | None:
    """The last roll that stands, as its correction or its choice has left it."""
    last = feed.last_roll(entries)
    if last is None:
        return None
    shown = _entry(last[0])
    if last[1]:
        chosen = wording.tell(last[1])
        dice = {key: shown["results"][0][key] for key in ("faces", "working")}
        shown |= {"results": [asdict(chosen.results[0]) | dice], "details": chosen.details}
    return shown


def _link(context: Context, laptop: Table, tray: Table | None) -> Json:
    holder, service, logbook = (
        running_holder(context.logbook),
        context.services.trays,
        context.logbook,
    )
    return {
        "state": holder.state if holder else None,
        "port": holder and ("virtual" if holder.port == service.virtual_url else holder.port),
        "said": service.said,
        "warning": service.warning,
        "fetched": service.fetched,
        "unknown": [queued.body.get("type") for queued in StoredQueue(logbook).unknown()],
        "laptop": tray and _side(context, laptop, tray),
        "tray": tray and _side(context, tray, laptop),
    }


def _side(context: Context, table: Table, other: Table) -> Json:
    played = transfer.was_played(context.logbook, table, other)
    choosing = [each.name for each in table.party.characters if each.open]
    party = changes.party_lines(table.party)
    return {"seq": table.seq, "played": played, "party": party, "choosing": choosing}


def _plan(table: Table) -> Json:
    """The next roll: its dice, its modifier and its odds."""
    view, plan = games.view(table.next["game"]), table.plan()
    return view.form(table, plan) | {"words": view.setup_words(table.next, plan)}
