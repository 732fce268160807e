"""2 Clacky Cubes on the laptop."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from rolltray.games.telling import Telling, aid_words
from rolltray.games.two_d6 import TwoD6View, aid_details, named_parts, respell_modifiers, working
from rolltray.parse import names
from rolltray_core import limits
from rolltray_core.character import Character
from rolltray_core.games import cubes, two_d6
from rolltray_core.party import Party
from rolltray_core.table import Table
from rolltray_core.types import Json, Odds

if TYPE_CHECKING:
    from rolltray_core.games.cubes import Bank, CubesEvent, CubesPlan, CubesSetup

_MODIFIERS_THAT_MATTER = range(-5, 7)


class View(TwoD6View):
    title = "2 Clacky Cubes"
    verdicts: ClassVar = {"success": "Success", "failure": "Failure"}
    unasked, unasked_counts = "2 d6", (2,)
    page_rules: ClassVar = {
        "difficulties": [[name, two_d6.difficulty_modifier(name)] for name in two_d6.DIFFICULTIES],
        "resolutions": two_d6.RESOLUTIONS,
        "netModifier": limits.NET_MODIFIER,
    }

    def tell(self, event: CubesEvent, notes: Json) -> Telling:
        result = self.result(event, "", working(event["faces"], event, notes), notes)
        details = aid_details(event) + _banked(event)
        return Telling(f"{_roller(event)} rolls 2d6", [result], details)

    def setup_words(self, setup: CubesSetup, plan: CubesPlan) -> str:
        roll = f"2d6 {plan['modifier']:+}" if plan["modifier"] else "2d6"
        words = f"{_roller(plan)}, {roll}{named_parts(plan)}"
        if "bank" not in plan:
            return words
        name = f" ({plan['bank']['name']})" if "name" in plan["bank"] else ""
        return f"{words}, to bank aid{name} for {_helped(plan['bank'])}"

    def respell(self, fields: Json, party: Party, character: Character | None) -> None:
        respell_modifiers(fields, party, character)
        names.respell(fields, ("npc",), names.of_party(party))
        if isinstance(fields.get("bank"), dict):
            fields["bank"] = names.respell(dict(fields["bank"]), ("for",), names.of_party(party))
            names.respell(fields["bank"], ("name",), [])

    def odds_table(self, table: Table) -> list[Odds]:
        return [odds_at(modifier) for modifier in _MODIFIERS_THAT_MATTER]

    def form(self, table: Table, plan: CubesPlan) -> Json:
        return super().form(table, plan) | {"modifier": plan["modifier"]}


def odds_at(modifier: int) -> Odds:
    return cubes.odds({"modifier": modifier})


def _roller(roll: CubesPlan) -> str:
    return roll["character"] + " (NPC)" * ("npc" in roll)


def _helped(bank: Bank) -> str:
    return bank.get("for", "the whole party")


def _banked(roll: CubesEvent) -> list[str]:
    if "bank" not in roll:
        return []
    bank = roll["bank"]
    if roll["outcome"] != "success":
        return [f"Nothing is banked for {_helped(bank)}."]
    aid = [bank["strength"], bank["lasting"], *([bank["name"]] if "name" in bank else [])]
    return [f"Aid of {aid_words(aid)} is banked for {_helped(bank)}."]
