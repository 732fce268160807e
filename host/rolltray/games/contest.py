"""A contest on the laptop."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from rolltray.errors import RolltrayError
from rolltray.games.telling import Telling
from rolltray.games.throws import SEEN_AS, Meaning, NextRoll, counted
from rolltray.games.two_d6 import TwoD6View, aid_details, respell_modifiers, working
from rolltray.parse import names
from rolltray.vision.reading import Die
from rolltray_core import limits
from rolltray_core.character import Character
from rolltray_core.dice import Rolled
from rolltray_core.games import contest
from rolltray_core.games.two_d6 import COUNT
from rolltray_core.table import Table
from rolltray_core.types import Json, Odds

if TYPE_CHECKING:
    from rolltray_core.games.contest import (
        ContestCommand,
        ContestEvent,
        ContestOdds,
        ContestPlan,
        ContestSetup,
    )

SHARES = {"compromise": "most of the intent", "partial": "a little of the intent"}


class View(TwoD6View):
    title = "Contest"
    verdicts: ClassVar = {
        "full": "Full success",
        "compromise": "Compromise",
        "partial": "Partial success",
        "failure": "Failure",
        "standstill": "Standstill",
        "risk": "Suffers the risk",
        "worse": "Worse than the risk",
    }
    nouns: ClassVar = {"contest": "contest"}
    page_rules: ClassVar = {"deadlocks": contest.DEADLOCKS, "sides": limits.SIDES}

    def tell(self, event: ContestEvent, notes: Json) -> Telling:
        telling = Telling("Contest")
        for side in event["sides"]:
            name, theirs = side["name"], notes.get("sides", {}).get(side["name"], {})
            words = working(side["faces"], side, theirs)
            telling.results.append(self.result(side, name, words, theirs))
            telling.details += aid_details(side, f"{name}'s")
        return telling

    def what_comes_true(self, outcome: str, notes: Json) -> str:
        if outcome not in SHARES:
            return super().what_comes_true(outcome, notes)
        return ": ".join(filter(None, [SHARES[outcome], notes.get("intent")]))

    def notes_of(self, rolled: Rolled, notes: Json) -> Json:
        return {**notes, **notes.get("sides", {}).get(rolled.roller, {})}

    def setup_words(self, setup: ContestSetup, plan: ContestPlan) -> str:
        sides = [f"{side['name']} {side['modifier']:+}" for side in plan.get("sides", [])]
        return " against ".join(sides) or "a contest"

    def respell(self, fields: Json, party: list[str], character: Character | None) -> None:
        names.respell(fields, ("deadlock",), contest.DEADLOCKS, names.keyword)
        if "sides" in fields:
            fields["sides"] = names.respell_each(fields["sides"], party, respell_modifiers)

    def odds(self, table: Table, setup: ContestSetup) -> list[Odds]:
        if "sides" not in setup:
            raise RolltrayError("Name the contest's sides, as in: rolltray odds goblin elf+1")
        return super().odds(table, setup)

    def odds_table(self, table: Table) -> list[Odds]:
        return []

    def form(self, table: Table, plan: ContestPlan) -> Json:
        odds = odds_of(plan)
        rows = [self.chances({**side, "out_of": odds["out_of"]}) for side in odds["sides"]]
        return {"sides": self.die, "count": COUNT * len(rows), "odds": rows}

    def tidy_notes(self, setup: ContestSetup, notes: Json) -> Json:
        if "sides" not in notes:
            return notes
        known = [side["name"] for side in setup.get("sides", [])]
        return notes | {"sides": {names.match(n, known): v for n, v in notes["sides"].items()}}

    def awaits_dice(self, roll: NextRoll) -> bool:
        return bool(_yet_to_throw(roll))

    def rollers(self, command: ContestCommand) -> list[tuple[str, int]]:
        return [(side["name"], len(side.get("faces", []))) for side in command.get("sides", [])]

    def what_to_throw(self, roll: NextRoll) -> str:
        sides = _yet_to_throw(roll)
        together = ", or every side's dice, each in its own colour" * (len(sides) > 1)
        return f"2 d6 for {sides[0]}{together}" if sides else "a contest's sides"

    def meaning(self, thrown: tuple[Die, ...], roll: NextRoll) -> Meaning:
        """One side's pair, or every side's at once, told apart by colour."""
        sides = _yet_to_throw(roll)
        colours = list(dict.fromkeys(die.colour for die in thrown))
        owned = {name: roll.colours[name] for name in sides if name in roll.colours}
        owners = {seen: name for name, own in owned.items() for seen in SEEN_AS.get(own, ())}
        owners |= {own: name for name, own in owned.items()}
        several = len({owners[colour] for colour in colours if colour in owners}) > 1
        if len(sides) == 1 or (len(thrown) <= COUNT and not several):
            owner = owners.get(colours[0]) if len(colours) == 1 else None
            side = owner if owner and sides[0] in owners.values() else sides[0]
            return counted(Meaning(self.name, thrown, COUNT, sides=(side,)), self.kind)
        everyone = Meaning(self.name, thrown, COUNT * len(sides), sides=tuple(sides))
        meant = counted(everyone, self.kind)
        if meant.problem:
            problem = f"This roll takes 2 d6 for {sides[0]}, or {meant.count} for all sides."
            return replace(meant, problem=problem)
        if set(Counter(die.colour for die in thrown).values()) != {COUNT}:
            return replace(meant, problem="The dice are not in pairs of a colour. Whose is which?")
        known = {owners[colour]: colour for colour in colours if colour in owners}
        unknown = [colour for colour in colours if colour not in known.values()]
        sure = len(unknown) <= 1
        order = [known.get(side) or unknown.pop(0) for side in sides]
        guess = ", ".join(f"{colour} for {side}" for side, colour in zip(sides, order, strict=True))
        return replace(
            meant,
            dice=tuple(sorted(thrown, key=lambda die: order.index(die.colour))),
            problem=None if sure else f"Whose colour is which? Is it {guess}?",
        )


def odds_of(planned: ContestPlan) -> ContestOdds:
    return contest.odds(planned)


def _yet_to_throw(roll: NextRoll) -> list[str]:
    without_faces = [side["name"] for side in roll.command.get("sides", []) if "faces" not in side]
    return [name for name in without_faces if name not in roll.thrown]
