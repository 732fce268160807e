"""2 Clacky Cubes on the laptop."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from rolltray.games.telling import Telling, aid_words
from rolltray.games.two_d6 import TwoD6View, aid_details, respell_modifiers, working
from rolltray.parse import names
from rolltray_core import limits
from rolltray_core.character import Character
from rolltray_core.games import cubes, two_d6
from rolltray_core.table import Table
from rolltray_core.types import Json, Odds

if TYPE_CHECKING:
    from rolltray_core.games.cubes import CubesEvent, CubesPlan, CubesSetup

_MODIFIERS_THAT_MATTER = range(-5, 7)


class View(TwoD6View):
    title = "2 Clacky Cubes"
    verdicts: ClassVar = {"success": "Success", "failure": "Failure"}
    unasked = "2 d6"
    page_rules: ClassVar = {
        "difficulties": [[name, two_d6.difficulty_modifier(name)] for name in two_d6.DIFFICULTIES],
        "resolutions": two_d6.RESOLUTIONS,
        "netModifier": limits.NET_MODIFIER,
    }

    def tell(self, event: CubesEvent, notes: Json) -> Telling:
        result = self.result(event, "", working(event["faces"], event, notes), notes)
        details = aid_details(event) + _banked(event)
        return Telling(f"{event['character']} rolls 2d6", [result], details)

    def setup_words(self, setup: CubesSetup, plan: CubesPlan) -> str:
        roll = f"2d6 {plan['modifier']:+}" if plan["modifier"] else "2d6"
        bank = f", to bank aid for {setup['bank']['for']}" if "bank" in setup else ""
        return f"{setup['character']}, {roll}{bank}"

    def respell(self, fields: Json, party: list[str], character: Character | None) -> None:
        respell_modifiers(fields)
        if isinstance(fields.get("bank"), dict):
            fields["bank"] = names.respell(dict(fields["bank"]), ("for",), party)

    def odds_table(self, table: Table) -> list[Odds]:
        return [odds_at(modifier) for modifier in _MODIFIERS_THAT_MATTER]

    def form(self, table: Table, plan: CubesPlan) -> Json:
        return super().form(table, plan) | {"modifier": plan["modifier"]}


def odds_at(modifier: int) -> Odds:
    return cubes.odds({"modifier": modifier})


def _banked(roll: CubesEvent) -> list[str]:
    if "bank" not in roll:
        return []
    bank = roll["bank"]
    if roll["outcome"] != "success":
        return [f"Nothing is banked for {bank['for']}."]
    return [f"Aid of {aid_words([bank['strength'], bank['lasting']])} is banked for {bank['for']}."]
