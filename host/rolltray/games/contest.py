"""A contest on the laptop."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from rolltray.errors import RolltrayError
from rolltray.games import contest_throws
from rolltray.games.telling import Telling
from rolltray.games.throws import Meaning, NextRoll
from rolltray.games.two_d6 import (
    TwoD6View,
    aid_details,
    named_parts,
    respell_modifiers,
    signed,
    working,
)
from rolltray.parse import names
from rolltray.vision.reading import Die
from rolltray_core import limits
from rolltray_core.character import Character
from rolltray_core.dice import Rolled
from rolltray_core.games import contest
from rolltray_core.games.two_d6 import COUNT
from rolltray_core.party import Party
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
        telling.details = list(dict.fromkeys(telling.details))  # sides may share a lasting aid
        return telling

    def amendments(self, amended: Json) -> list[str]:
        sentences = []
        if "roller" in amended:
            sentences.append(f"The roll of {amended['side']} was {amended['roller']}'s.")
        if "modifier" in amended:
            sentences.append(
                f"The modifier of {amended['side']} was {signed(amended['modifier'])}."
            )
        if "deadlock" in amended:
            sentences.append(f"The deadlock rule was {amended['deadlock']}.")
        return sentences

    def what_comes_true(self, outcome: str, notes: Json) -> str:
        if outcome not in SHARES:
            return super().what_comes_true(outcome, notes)
        return ": ".join(filter(None, [SHARES[outcome], notes.get("intent")]))

    def notes_of(self, rolled: Rolled, notes: Json) -> Json:
        return {**notes, **notes.get("sides", {}).get(rolled.roller, {})}

    def setup_words(self, setup: ContestSetup, plan: ContestPlan) -> str:
        sides = [
            f"{side['name']} {side['modifier']:+}{named_parts(side)}"
            for side in plan.get("sides", [])
        ]
        return " against ".join(sides) or "a contest"

    def respell(self, fields: Json, party: Party, character: Character | None) -> None:
        names.respell(fields, ("deadlock",), contest.DEADLOCKS, names.keyword)
        if "sides" in fields:
            fields["sides"] = names.respell_each(
                fields["sides"],
                names.of_party(party),
                lambda side: respell_modifiers(side, party, party.find(side.get("name"))),
            )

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
        return contest_throws.meaning(thrown, _yet_to_throw(roll), roll)


def odds_of(planned: ContestPlan) -> ContestOdds:
    return contest.odds(planned)


def _yet_to_throw(roll: NextRoll) -> list[str]:
    without_faces = [side["name"] for side in roll.command.get("sides", []) if "faces" not in side]
    return [name for name in without_faces if name not in roll.thrown]
