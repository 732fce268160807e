"""A draft is a roll that has not happened yet. Each seat has one in each campaign.

Whichever keeper is in play holds a copy of its `setup` as the table's next roll. The draft follows
that copy, and sheds whatever no longer belongs to the roll: another character's notes, a removed
side's intent, the dice of a question.
"""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

from rolltray.errors import RolltrayError
from rolltray.logbook import database
from rolltray.logbook.entry import number
from rolltray.parse import stored
from rolltray_core import games, next_roll, rolls
from rolltray_core.party import Party
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Event, Json, Setup

HOST = "host"


@dataclass(frozen=True)
class Draft:
    setup: Json = field(default_factory=dict)  # the next roll, with its privacy; empty at first
    notes: Json = field(default_factory=dict)
    other_games: Json = field(default_factory=dict)  # each one's `setup` and `notes`, while unseen
    dice: Json | None = None  # real dice that wait, as `capture` keeps them; `words` names them
    passes_dice_on: bool = False  # to the next roller, while a change of roller is under way
    notice: str = ""  # what was dropped, until the seat has seen this
    ids: Json = field(default_factory=dict)  # by name, to tell a rename from another character
    turn: int = 0  # goes up whenever this becomes another roll's draft
    held_by: str = ""  # the table whose next roll follows it; for a tray, with its boot
    lent: Json | None = None  # the copy that a tray was last known to have

    @property
    def private(self) -> bool | str:
        private: bool | str = self.setup.get("private", False)
        return private

    @property
    def has_lent_a_pin(self) -> bool:
        return (self.lent or {}).get("private") == next_roll.PINNED

    def is_privacy_known_to(self, heard: Mapping[str, Any]) -> bool:
        """Whether a tray has had this draft's privacy, going by its next roll as last heard."""
        return bool(self.private == heard.get("private") == (self.lent or {}).get("private"))

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been said about the roll, but who rolls and which game."""
        said = self.setup.keys() - {"character", "game"}
        return not (
            self.notes or said - ({"private"} if self.private == next_roll.PINNED else set())
        )

    def on(self, table: Table) -> Setup:
        """Its set-up as a table can take it: less whatever that party and those rules refuse."""
        usual = {"character": table.next["character"], "game": table.next["game"]}
        setup = cast("Setup", usual | self.setup)
        name = setup["character"]
        roller = table.party.find(self._renames(table.party).get(name, name))
        if roller is None or setup["game"] not in table.party.played():
            return next_roll.updated(cast("Setup", usual), {"private": self.private})
        setup["character"] = roller.name
        with suppress(Refusal):
            if not next_roll.is_set_up(setup) or next_roll.fits(setup, table.plan(setup)):
                return setup
        return next_roll.cleared(setup)

    def held(self, holder: str, lent: Json | None = None) -> "Draft":
        return replace(self, held_by=holder, lent=lent or self.lent)

    def following(self, setup: Mapping[str, Any], party: Party) -> "Draft":
        """With this next roll, and only what still belongs to it."""
        ids, renames = {each.name: each.id for each in party.characters}, self._renames(party)
        old, draft = self.setup, replace(self, setup=dict(setup), ids=ids)
        if self.lent and self.has_lent_a_pin and self.private != draft.private == next_roll.PINNED:
            # It was pinned anew, and the tray has not heard of this pin.
            draft = replace(draft, lent={k: v for k, v in self.lent.items() if k != "private"})
        if not {"character", "game"} <= old.keys():
            return draft
        same = setup["character"] == renames.get(old["character"], old["character"])
        if setup["game"] != old["game"]:
            unseen = {old["game"]: {"setup": old, "notes": self.notes}}
            others = {k: v for k, v in (self.other_games | unseen).items() if k != setup["game"]}
            draft = replace(draft, notes={}, other_games=others)
        else:
            draft = replace(draft, notes=_still_apt(self.notes, old, setup, renames))
            same = same and bool(_outsider(setup) or not _outsider(old))
        if same:
            return draft
        shared = {k: v for k, v in draft.other_games.items() if not _has_one_roller(k)}
        draft = replace(draft, other_games=shared)
        if not (_has_one_roller(old["game"]) or _has_one_roller(setup["game"])):
            return draft
        if draft.passes_dice_on:
            return replace(draft, notes={}, passes_dice_on=False, turn=draft.turn + 1)
        return replace(draft.without_dice(f"{setup['character']} is rolling now"), notes={})

    def without_dice(self, reason: str) -> "Draft":
        notice = self.not_rolled(reason, self.dice["words"]) if self.dice else self.notice
        return replace(self, dice=None, notice=notice, turn=self.turn + 1)

    def not_rolled(self, reason: str, dice: str) -> str:
        return f"Not rolled, since {reason}: {self.for_the_room(dice)}."

    def for_the_room(self, dice: str) -> str:
        """Its dice in words, for a notice that everyone may see."""
        return "a private throw" if self.private else dice

    def is_for(self, roll: Event) -> bool:
        """Whether a roll is of this game, by this roller."""
        if roll["type"] != self.setup.get("game"):
            return False
        return roll.get("character") in (None, _outsider(self.setup) or self.setup["character"])

    def notes_for(self, roll: Event) -> Json:
        return _still_apt(self.notes, self.setup, roll, {}) if self.is_for(roll) else {}

    def after(self, roll: Event, command_id: str | None) -> "Draft":
        """A roll uses the draft up. Waiting dice stay only if it took nothing that was theirs."""
        draft = replace(self, notice="")
        if self.dice and command_id and self.dice.get("command_id") == command_id:
            draft = replace(draft, dice=None, turn=self.turn + 1)  # it is their own roll
        elif not self.is_blank or (self.is_for(roll) and roll["source"] != "rolled"):
            keeper = "tray" if "at" in roll else "laptop"  # only a tray stamps its boot and uptime
            draft = draft.without_dice(f"{number(keeper, roll['seq'])} was rolled instead")
        spent = {k: v for k, v in self.setup.items() if k in ("character", "game")}
        if self.private == next_roll.PINNED:
            spent["private"] = next_roll.PINNED
        return replace(draft, setup=spent, notes={})

    def cleared_by(self, roll: Event) -> "Draft":
        """As `after`, for a roll that took nothing of this draft's privacy."""
        draft = self.after(roll, None)
        kept = {"private": self.private} if self.private else {}
        return replace(draft, setup=draft.setup | kept, lent=None)

    def after_undo(self, undo: Event, notes: Json) -> "Draft":
        """The notes come back with the set-up, unless another roll has been set up meanwhile."""
        if self.notes or self.dice or next_roll.is_set_up(cast("Setup", self.setup)):
            return self
        return replace(self, setup=self.setup | undo.get("draft", {}), notes=notes)

    def _renames(self, party: Party) -> dict[str, str]:
        """Each character's present name, by the one that this draft knows."""
        now = {each.id: each.name for each in party.characters}
        return {name: now[each] for name, each in self.ids.items() if each in now}


def load(db: sqlite3.Connection, campaign_id: int, seat: str = HOST) -> Draft:
    query = "SELECT body FROM drafts WHERE campaign = ? AND seat = ?"
    row = db.execute(query, (campaign_id, seat)).fetchone()
    try:
        return stored.load(Draft, database.parsed(row[0]), "next roll") if row else Draft()
    except RolltrayError as error:  # in doubt, a roll is private
        return Draft({"private": True}, notice=f"{error} Set it up again.")


def keep(db: sqlite3.Connection, campaign_id: int, draft: Draft, seat: str = HOST) -> None:
    body = json.dumps(stored.dump(draft))
    db.execute(
        "INSERT INTO drafts VALUES (?, ?, ?) ON CONFLICT (campaign, seat)"
        " DO UPDATE SET body = excluded.body WHERE body != excluded.body",
        (campaign_id, seat, body),
    )


def holder_name(table: str, boot: int | None = None) -> str:
    """A tray forgets its roll's set-up when it restarts, so each boot is another holder."""
    return table if boot is None else f"{table}/{boot}"


def _has_one_roller(game: str) -> bool:
    return game not in games.NAMES or rolls.has_one_roller(games.get(game))


def _outsider(setup: Mapping[str, Any]) -> str | None:
    """The name of a roller from outside the party."""
    game = games.get(setup["game"]) if setup["game"] in games.NAMES else None
    return setup.get(getattr(game, "OUTSIDER", ""))


def _still_apt(
    notes: Json, old: Mapping[str, Any], new: Mapping[str, Any], renames: Mapping[str, str]
) -> Json:
    """A note that has a field's name is about that field, and goes when the field changes.

    Where the field lists rollers, each has notes of their own under their name.
    """
    kept = {}
    for key, note in notes.items():
        if isinstance(note, dict):
            was, now = ({each["name"]: each for each in setup.get(key, [])} for setup in (old, new))
            moved = {name: renames.get(name, name) for name in note}
            note = {
                present: _still_apt(note[name], was.get(name, {}), now[present], {})
                for name, present in moved.items()
                if present in now
            }
        elif old.get(key) != new.get(key):
            continue
        if note:
            kept[key] = note
    return kept
