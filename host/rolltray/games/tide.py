"""Tidepool on the laptop. `tide_words` has its sentences, and `tide_throws` its real dice."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rolltray.errors import RolltrayError
from rolltray.games import tide_throws, tide_words
from rolltray.games.game_view import GameView, chance
from rolltray.games.telling import Telling
from rolltray.games.throws import Meaning, NextRoll
from rolltray.parse import names
from rolltray.vision.reading import Die
from rolltray_core import dice, limits
from rolltray_core.character import Character
from rolltray_core.dice import Rolled
from rolltray_core.games import tide
from rolltray_core.party import Party
from rolltray_core.table import Table
from rolltray_core.types import Json, Odds

if TYPE_CHECKING:
    from rolltray_core.games.tide import TideOdds, TidePlan, TideSetup

_CHOICE_WORDS = [word for pair in tide.CHOICES for word in pair]
_COUNTS = range(1, limits.TIDE_DICE + 1)


class View(GameView):
    title = "Tidepool"
    die = tide.DIE
    verdicts: ClassVar = {
        "failure": "Failure",
        "success": "Success",
        "effortless": "Effortless success",
        "exceptional": "Exceptional success",
    }
    nouns: ClassVar = {"choose": "choice"}
    unasked, unasked_counts = "1 to 3 d4", (1, 2, 3)

    def tell(self, event: Any, notes: Json) -> Telling:
        if event["type"] in tide_words.RESTS:
            return tide_words.RESTS[event["type"]](event)
        telling, working = tide_words.roll_or_choice(event, notes)
        telling.results = [self.result(event, "", working, notes)]
        return telling

    def amendments(self, amended: Json) -> list[str]:
        return super().amendments(amended) + tide_words.amendments(amended)

    def setup_words(self, setup: TideSetup, plan: TidePlan) -> str:
        roll = f"{plan['count']}d4 of {setup['pool']}" if "pool" in setup else self.title
        cost = f", at the cost of one {setup['cost']} die" if "cost" in setup else ""
        return f"{setup['character']}, {roll}{cost}"

    def options(self, character: Character) -> list[Json]:
        return [
            {
                "choice": option["choice"],
                "pool": option["sacrificed"][0] if "sacrificed" in option else None,
                "label": tide_words.option_label(option),
                "effect": tide_words.option_effect(option, character),
            }
            for option in tide.options(character)
        ]

    def respell(self, fields: Json, party: Party, character: Character | None) -> None:
        names.respell(fields, ("pool", "cost"), _pool_names(character))
        if isinstance(fields.get("pools"), dict):
            fields["pools"] = _respell_rests(fields["pools"], party)
        names.respell(fields, ("choice",), _CHOICE_WORDS, names.keyword)

    def odds(self, table: Table, setup: TideSetup) -> list[Odds]:
        """For the count that is set, or else for each that the pool allows."""
        most = cast("TidePlan", table.plan(setup)).get("count", limits.TIDE_DICE)
        if most < setup.get("count", 1):
            raise RolltrayError(f"{setup['pool']} has {most} ready: rest, or ask about fewer dice.")
        return [odds_of(setup["count"])] if "count" in setup else self.odds_table(table)[:most]

    def odds_table(self, table: Table) -> list[Odds]:
        return [odds_of(count) for count in _COUNTS]

    def chances(self, row: TideOdds) -> Json:
        exhausts = [
            chance(f"Exhausts {lost}", "mixed", ways, row["out_of"])
            for lost, ways in enumerate(row["exhausts"])
        ]
        return super().chances(row) | {"exhausts": exhausts[1:]}

    def form(self, table: Table, plan: TidePlan) -> Json:
        roller = table.active
        most = tide.most_dice(roller, roller.pool_index(plan["pool"])) if "pool" in plan else 0
        odds = [self.chances(odds_of(count)) for count in _COUNTS]
        count = plan.get("count", 0) if most else 0
        return {"sides": self.die, "count": count, "most": most, "odds": odds}

    def luck(self, rolled: Rolled) -> tuple[bool, float]:
        return rolled.part["successes"] > 0, 1 - 0.5 ** len(rolled.faces)

    def count(self, roll: NextRoll) -> int | None:
        return tide_throws.expected_count(roll)

    def shapes(self, roll: NextRoll) -> Counter[str]:
        return Counter({self.kind: self.count(roll) or limits.TIDE_DICE})

    def what_to_throw(self, roll: NextRoll) -> str:
        command, most = roll.command, self.count(roll) or limits.TIDE_DICE
        count = most if "count" in command or most == 1 else f"1 to {most}"
        pool = command.get("pool", "pool of that colour")
        return f"{count} d4 from {roll.character.name}'s {pool}"

    def meaning(self, thrown: tuple[Die, ...], roll: NextRoll) -> Meaning:
        return tide_throws.meaning(thrown, roll)

    def answered(self, meant: Meaning, faces: list[int], pool: str | None) -> Json:
        dice.checked(faces, len(faces), self.die)
        return {"count": len(faces), "pool": pool or meant.pool}


def odds_of(count: int) -> TideOdds:
    return tide.odds({"count": count})


def _pool_names(character: Character | None) -> list[str]:
    return names.of_rows(character.pools if character else [])


def _respell_rests(pools: Json, party: Party) -> Json:
    """The pool that each character refills in a rest by all."""
    spelt: Json = {}
    for typed, pool in pools.items():
        name = names.match(typed, names.of_party(party))
        if name in spelt:
            raise RolltrayError(f"{name} is named twice, but a short rest refills one pool.")
        spelt |= names.respell({name: pool}, (name,), _pool_names(party.find(name)))
    return spelt
