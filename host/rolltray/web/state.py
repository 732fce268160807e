"""All that the page and the overlay show, as JSON. They hold no rules, so the words are here."""

from dataclasses import asdict

from rolltray import games
from rolltray.app import feed, handover, mending, running, transfer
from rolltray.app.history import Filter, find
from rolltray.app.keepers import LaptopKeeper, StoredKeeper
from rolltray.app.players import calls
from rolltray.capture.demo import Demo
from rolltray.discord import channel
from rolltray.games.demo_script import STEPS
from rolltray.logbook import drafts, trays
from rolltray.logbook.damage import notice
from rolltray.logbook.entry import Entry
from rolltray.parse import system_files
from rolltray.present import changes, differences, status
from rolltray.tray import lease
from rolltray.tray.queues import StoredQueue
from rolltray.web import programs, seats
from rolltray.web.entries import describe, stage
from rolltray.web.services import Context
from rolltray_core import limits, next_roll, roster
from rolltray_core.character import COLOURS
from rolltray_core.party import Party
from rolltray_core.table import Table
from rolltray_core.types import Json

PAGE = 40  # entries of history at a time


def rules() -> Json:
    """The games, and the constants that the page's forms need."""
    every: Json = {
        "games": [{"name": view.name, "title": view.title} for view in games.views()],
        "systems": system_files.listed(),
        "colours": COLOURS,
        "pools": roster.SUGGESTED_POOLS,
        "poolSize": limits.POOL_SIZE,
        "strength": limits.STRENGTH,
        "note": limits.NOTE_CHARACTERS,
    }
    for view in games.views():
        every |= view.page_rules
    return every


def page(context: Context) -> Json:
    logbook, campaign = context.logbook, context.campaign
    tray = running.tray_table(logbook, campaign)
    table = tray or LaptopKeeper(logbook, campaign).table()
    draft = drafts.load(logbook.db, campaign.id)
    of_programs = programs.describe(context, draft)
    return {
        "rules": rules(),
        "campaign": campaign.name,
        "campaigns": [each.name for each in logbook.campaigns(archived=False)],
        "archived": [each.name for each in logbook.campaigns(archived=True)],
        "laptop_table": campaign.table_id,
        "keeper": "tray" if tray else "laptop",
        "link": _link(context, tray),
        "table": _table(context, table),
        "plan": plan(table),
        "notes": draft.notes,
        "private": "private" in table.next,
        "pinned": table.next.get("private") == next_roll.PINNED,
        "notice": draft.notice,
        "damage": notice.read(logbook.folder),
        "other_games": games_left_set_up(draft),
        "stage": stage(feed.last_roll(logbook, campaign), table.party),
        "history": history(context, logbook.latest(campaign, PAGE), table.party),
        "discord": _discord(context),
        "has_programs": bool(of_programs["paired"]),
        "programs": of_programs,
        "phones": seats.describe(context, table),
        "calls": seats.describe_calls(calls.open_calls(logbook, campaign, table)),
    }


def overlay(context: Context) -> Json:
    """Nothing private is sent, so nothing private can be shown."""
    logbook, campaign = context.logbook, context.campaign
    table = running.table(logbook, campaign)
    described = status.describe(table)
    characters = described["characters"] if described["uses_pools"] else []
    return {
        "calls": seats.describe_calls(calls.open_calls(logbook, campaign, table)),
        "stage": stage(feed.last_public_roll(logbook, campaign)),
        "characters": [{"name": each["name"], "pools": each["pools"]} for each in characters],
    }


def history(context: Context, entries: list[Entry], party: Party | None = None) -> Json:
    party = party or running.table(context.logbook, context.campaign).party
    more = len(entries) == PAGE
    gaps = trays.gaps(context.logbook.db, context.campaign.id, entries[0].cursor if more else 0)
    return {
        "entries": [describe(entry, party) for entry in entries],
        "gaps": [{"after": gap.after, "line": str(gap)} for gap in gaps],
        "more": more,
    }


def found(context: Context, wanted: Filter, before: int | None) -> Json:
    """A page of the history under a filter. Gaps belong to the whole history only."""
    entries = find(context.logbook, context.campaign, wanted, PAGE, before)
    return history(context, entries) | ({"gaps": []} if wanted else {})


def devices(context: Context) -> Json:
    """What changes many times a second, and needs no look at the logbook."""
    camera = context.services.camera
    return {"virtual": virtual_tray(context), "camera": camera.state(), "demo": _demo(camera.demo)}


def _demo(demo: Demo | None) -> Json | None:
    """Its pictures are in no logbook that a route can reach."""
    if demo is None:
        return None
    ended, (step, caption, progress) = demo.ended, demo.now()
    shown, unpictured = stage(progress.stage), {"picture": False, "source": "demo clip"}
    return {
        "step": step,
        "steps": len(STEPS),
        "caption": caption,
        "ended": ended,
        "stage": shown and shown | unpictured,
        "entries": [describe(entry) | unpictured for entry in progress.entries],
        "characters": [status.describe_character(each) for each in progress.party.characters],
    }


def virtual_tray(context: Context) -> Json | None:
    virtual = context.services.trays.virtual
    return {"plugged": virtual.plugged} | asdict(virtual.face) if virtual else None


def _discord(context: Context) -> Json:
    """The channel that serves the open campaign, and the one for all. Never a webhook's URL."""
    serving = channel.for_campaign(context.logbook, context.campaign)
    shared, missed = channel.load(context.logbook), getattr(serving, "missed", "")
    return {
        **{key: getattr(serving, key) for key in ("on", "pictures", "own")},
        "words": serving.words(),
        "trouble": f"{serving.trouble} {missed}".strip() or None,
        "shared": {"on": shared.on, "pictures": shared.pictures},
    }


def games_left_set_up(draft: drafts.Draft) -> list[str]:
    left = draft.other_games.items()
    return [name for name, its in left if its["notes"] or next_roll.is_set_up(its["setup"])]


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
        "why_no_undo": "" if undo else mending.why_no_undo(*whereabouts),
        "redo_place": mending.to_redo(*whereabouts),
        "standing_places": mending.standing(*whereabouts),
    }


def _link(context: Context, tray: Table | None) -> Json:
    logbook, campaign, service = context.logbook, context.campaign, context.services.trays
    holder, apart = lease.holder_for(logbook, campaign), handover.apart(logbook, campaign)
    laptop, tray = StoredKeeper(logbook, campaign).table(), apart or tray
    unknown = [queued.body.get("type") for queued in StoredQueue(logbook).unknown()]
    return {
        "state": holder.state if holder else None,
        "port": holder and ("virtual" if holder.port == service.virtual_url else holder.port),
        "said": service.said,
        "warning": service.warning,
        "trouble": lease.trouble(logbook),
        "fetched": service.fetched,
        "unknown": unknown,
        "unknown_words": ", ".join(changes.noun(str(kind)) for kind in unknown),
        "laptop": tray and _side(context, laptop, tray),
        "tray": tray and _side(context, tray, laptop),
        "apart": apart and differences.between(laptop.party, apart.party),
    }


def _side(context: Context, table: Table, other: Table) -> Json:
    played = transfer.was_played(context.logbook, table, other)
    choosing = [each.name for each in table.party.characters if each.open]
    party = changes.party_lines(table.party)
    return {"seq": table.seq, "played": played, "party": party, "choosing": choosing}


def plan(table: Table) -> Json:
    """The next roll: its dice, its modifier and its odds."""
    view, planned = games.view(table.next["game"]), table.plan()
    return view.form(table, planned) | {"words": view.setup_words(table.next, planned)}
