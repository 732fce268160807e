"""All that the page and the overlay show, as JSON. They hold no rules, so the words are here."""

from dataclasses import asdict

from rolltray import games
from rolltray.app import feed, handover, mending, running, transfer
from rolltray.app.keepers import LaptopKeeper, StoredKeeper
from rolltray.app.visibility import Audience, may_see
from rolltray.discord import channel
from rolltray.logbook import drafts, trays
from rolltray.logbook.entry import Entry
from rolltray.present import changes, differences, status, wording
from rolltray.tray import lease
from rolltray.tray.queues import StoredQueue
from rolltray.web.services import Context
from rolltray_core import games as game_rules
from rolltray_core import limits, next_roll, roster
from rolltray_core.character import COLOURS
from rolltray_core.table import Table
from rolltray_core.types import Json

PAGE = 40  # entries of history at a time
_SPEECH_IF_COVERED = "Something private has happened."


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
    tray = running.tray_table(logbook, campaign)
    table = tray or LaptopKeeper(logbook, campaign).table()
    draft = drafts.load(logbook.db, campaign.id)
    discord = channel.load(logbook)
    return {
        "rules": rules(),
        "campaign": campaign.name,
        "campaigns": [each.name for each in logbook.campaigns()],
        "keeper": "tray" if tray else "laptop",
        "link": _link(context, tray),
        "table": _table(context, table),
        "plan": _plan(table),
        "notes": draft.notes,
        "private": "private" in table.next,
        "pinned": table.next.get("private") == next_roll.PINNED,
        "notice": draft.notice,
        "other_games": list(draft.other_games),
        "stage": _stage(feed.last_roll(logbook, campaign)),
        "history": history(context, logbook.latest(campaign, PAGE)),
        "discord": {"on": discord.on, "pictures": discord.pictures, "words": discord.words()},
    }


def overlay(context: Context) -> Json:
    """Nothing private is sent, so nothing private can be shown."""
    logbook, campaign = context.logbook, context.campaign
    characters = status.describe(running.table(logbook, campaign))["characters"]
    return {
        "stage": _stage(feed.last_public_roll(logbook, campaign)),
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
        "root_table": entry.root_table,
        "replaced": entry.replaced,
        "covered": not may_see(Audience.ROOM, entry),
        "game": game_rules.name_of(event) if is_roll else None,
        "source": "demo clip" if is_roll and entry.notes.get("demo") else event.get("source"),
        "picture": is_roll and event["source"] == "camera",
        "faces": game_rules.faces_of(event) if is_roll else None,
        "line": wording.line(entry),
        "speech": wording.speech(entry) if may_see(Audience.ROOM, entry) else _SPEECH_IF_COVERED,
        "evening": f"{entry.evening:%A} {entry.evening.day} {entry.evening:%B %Y}",
        "time": f"{'about ' * entry.estimated}{clock}" if clock else "time unknown",
    }


def _table(context: Context, table: Table) -> Json:
    """A place is an event's table and seq. Undo may reach the laptop's from beside a tray's."""
    whereabouts = context.logbook, context.campaign, table
    undo = mending.to_undo(*whereabouts)
    described = status.describe(table)
    for sheet, character in zip(described["characters"], table.party.characters, strict=True):
        if sheet["open"]:
            sheet["open"]["covered"] = feed.is_choice_covered(*whereabouts, character)
    return described | {
        "standing": table.standing,
        "undo": undo and undo[1],
        "undo_place": undo,
        "redo_place": mending.to_redo(*whereabouts),
        "standing_places": mending.standing(*whereabouts),
    }


def _stage(last: feed.Shown | None) -> Json | None:
    """A roll as its correction or its choice has left it."""
    if last is None:
        return None
    shown = _entry(last[0])
    if last[1]:
        chosen = wording.tell(last[1])
        dice = {key: shown["results"][0][key] for key in ("faces", "working")}
        shown |= {"results": [asdict(chosen.results[0]) | dice], "details": chosen.details}
    return shown


def _link(context: Context, tray: Table | None) -> Json:
    logbook, campaign, service = context.logbook, context.campaign, context.services.trays
    holder, apart = lease.holder_for(logbook, campaign), handover.apart(logbook, campaign)
    laptop, tray = StoredKeeper(logbook, campaign).table(), apart or tray
    return {
        "state": holder.state if holder else None,
        "port": holder and ("virtual" if holder.port == service.virtual_url else holder.port),
        "said": service.said,
        "warning": service.warning,
        "trouble": lease.trouble(logbook),
        "fetched": service.fetched,
        "unknown": [queued.body.get("type") for queued in StoredQueue(logbook).unknown()],
        "laptop": tray and _side(context, laptop, tray),
        "tray": tray and _side(context, tray, laptop),
        "apart": apart and differences.between(laptop.party, apart.party),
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
