"""Dice notation on the laptop. Its words, faces and odds are in the `roll_*` modules beside it."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rolltray.games import (
    roll_chances,
    roll_faces,
    roll_further,
    roll_shapes,
    roll_throws,
    roll_words,
)
from rolltray.games.game_view import GameView, chance
from rolltray.games.roll_chances import RollOdds
from rolltray.games.telling import Result, Telling, written
from rolltray.games.throws import Begun, Meaning, NextRoll
from rolltray.parse import names, notation, system_files, typed
from rolltray.vision.reading import Die
from rolltray_core import limits, saved_rolls, systems
from rolltray_core.character import Character
from rolltray_core.dice import Rolled
from rolltray_core.games import roll
from rolltray_core.notation import throwing
from rolltray_core.notation.expression import Term
from rolltray_core.notation.parser import parse
from rolltray_core.party import Party
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json, Odds, Row

if TYPE_CHECKING:
    from rolltray_core.games.roll import RollEvent, RollPlan, RollSetup

_BARS = 40
# Reading notation again for every roll would be most of the work of a long campaign's reports.
roll.parse_stored = lru_cache(maxsize=2048)(parse)


class View(GameView):
    title = "Dice"
    die = 20  # of the roll that stands until another is set up
    verdicts: ClassVar = {"success": "Success", "failure": "Failure"}
    has_systems = takes_any_dice = True
    page_rules: ClassVar = {"notation": limits.NOTATION_CHARACTERS, "saved": limits.SAVED_ROLLS}

    def tell(self, event: RollEvent, notes: Json) -> Telling:
        outcome, fallen = roll.outcome_of(event), roll.counting(event)
        tone, pieces = event.get("tone", "plain"), roll_words.working(event, fallen)
        dice = roll.each_die(fallen)
        result = Result(
            "",
            dice[0]["sides"],
            event["faces"],
            written(pieces),
            event["outcome"] or "",
            roll_words.verdict(outcome) if outcome else "",
            tone,
            self.meaning_of(tone, notes),
            dice=dice,
            pieces=pieces,
        )
        roller = roll_words.roller(event)
        natural = f"A natural {event['natural']}." if "natural" in event else ""
        return Telling(
            f"{roller} rolls {roll_words.what(event)}",
            [result],
            [natural] * bool(natural),
            prompt=natural,
            spoken=f"{roller} rolls {event.get('label', '')}".strip(),
        )

    def amendments(self, amended: Json) -> list[str]:
        sentences = super().amendments(amended)
        if "modifier" in amended:
            sentences.append(f"The modifier was {amended['modifier']:+}.")
        if "vs" in amended:
            was = amended["vs"]
            sentences.append("There was no target." if was is None else f"The target was {was}.")
        return sentences

    def faces_words(self, event: RollEvent, faces: list[int]) -> str:
        fallen = throwing.with_faces(roll.parse_stored(event["notation"]), faces)
        return ", ".join(roll_words.face(each.term, face) for each in fallen for face in each.faces)

    def setup_words(self, setup: RollSetup, plan: RollPlan) -> str:
        return f"{roll_words.roller(plan)}, {roll_words.what(plan)}"

    def respell(self, fields: Json, party: Party, character: Character | None) -> None:
        names.respell(fields, ("npc",), names.of_party(party))
        if isinstance(fields.get("system"), str):
            fields["system"] = system_files.chosen(fields["system"], party.system) or systems.NONE
        is_unknown = character is None and fields.get("character")  # which the table will say
        if isinstance(fields.get("notation"), str) and not is_unknown:
            system = fields.get("system") or party.system
            saved = saved_rolls.rows(character.rolls) if character and not fields.get("npc") else []
            system = None if system == systems.NONE else system and systems.checked(system)
            try:
                fields["notation"] = notation.read(fields["notation"], system, saved)
            except Refusal as refusal:
                raise _someone_elses(fields["notation"], party, saved) or refusal from None
        if isinstance(fields.get("vs"), str):
            fields["vs"] = (
                typed.number(fields["vs"], "The target") if fields["vs"].strip() else None
            )

    def typed_faces(self, text: str, plan: RollPlan) -> list[int]:
        return roll_faces.read(parse(plan["notation"]), text)

    def next_die(self, plan: RollPlan, faces: list[int]) -> Json | None:
        wanted = throwing.wanted(parse(plan["notation"]), faces)
        if wanted is None:
            return None
        return {
            "sides": wanted.term.sides,
            "fate": wanted.term.fate,
            "cause": wanted.cause,
            "words": roll_words.next_die(wanted, faces),
        }

    def unreadable(self, plan: RollPlan) -> str:
        return roll_shapes.unreadable(parse(plan["notation"]))

    def count(self, roll: NextRoll) -> int | None:
        return self.shapes(roll).total() or None

    def shapes(self, roll: NextRoll) -> Counter[str]:
        return roll_shapes.of_sizes(each.sides for each in roll_throws.to_throw(roll) or ())

    def what_to_throw(self, roll: NextRoll) -> str:
        wanted, roller = roll_throws.to_throw(roll), roll.command.get("npc", roll.character.name)
        if not wanted:
            return f"any dice for {roller}"
        words = roll_shapes.words(roll_shapes.of_sizes(each.sides for each in wanted))
        if any(each.sides not in roll_shapes.READABLE for each in wanted):
            return f"{words} for {roller}, and type the faces: the camera cannot read them"
        return f"{words}{' more' * bool(roll.begun)} for {roller}"

    def meaning(self, thrown: tuple[Die, ...], roll: NextRoll) -> Meaning:
        return roll_throws.meaning(thrown, roll)

    def typed_answer(self, text: str, meant: Meaning) -> list[int]:
        return roll_further.typed_faces(text, meant)

    def placed(self, meant: Meaning, faces: list[int], roll: NextRoll) -> Begun:
        return roll_throws.placed(meant, faces, roll)

    def continues(self, begun: Begun, roll: NextRoll) -> bool:
        return roll_throws.continues(begun, roll)

    def odds(self, table: Table, setup: RollSetup) -> list[Odds]:
        return [roll_chances.odds(cast("RollPlan", table.plan(setup)))]

    def odds_table(self, table: Table) -> list[Odds]:
        """The usual roll's, in a campaign that has chosen to play with notation."""
        is_chosen = self.name in table.party.games or table.party.system
        return super().odds_table(table) if is_chosen else []

    def chances(self, row: RollOdds) -> Json:
        outcomes = [
            chance(words, tone, row["outcomes"][name], row["out_of"])
            for name, (words, tone) in row.get("verdicts", {}).items()
        ]
        return {"modifier": None, "outcomes": outcomes, "exhausts": []}

    def form(self, table: Table, plan: RollPlan) -> Json:
        needs, row = roll.dice(plan), roll_chances.odds(plan)
        bars = roll_chances.bars(row, _BARS)
        for bar in bars:
            ends = [roll.judge(plan, bar[end], []) for end in ("low", "high")]
            bar["tone"] = ends[0]["tone"] if ends[0] and ends[0] == ends[1] else "plain"
        shown: dict[str, Any] = {
            key: plan.get(key) for key in ("notation", "label", "vs", "system")
        }
        return shown | {
            "sides": needs[0].sides,
            "count": sum(need.count for need in needs),
            "modifier": parse(plan["notation"]).modifier(),
            "needs_target": "outcomes" in plan and not roll.outcomes_of(plan),
            "next_die": self.next_die(plan, []),
            "odds": [self.chances(row)] * ("outcomes" in row),
            "bars": bars,
            "mean": round(roll_chances.mean(row), 2) if bars else None,
            "unreadable": self.unreadable(plan),
            "odds_note": roll_chances.note(row),
        }

    def luck(self, rolled: Rolled) -> tuple[bool, float] | None:
        chance = roll_chances.of_success(rolled.part) if rolled.part["outcome"] else None
        return None if chance is None else (rolled.part["tone"] == "good", chance)

    def kinds(self, thrown: list[Rolled]) -> list[str]:
        terms = roll.parse_stored(thrown[0].part["notation"]).terms()
        return [_kind(term) for term in terms if term.count]

    def exported(self, rolled: Rolled) -> Json:
        event = rolled.part
        terms = roll.fallen(event)
        dice = [(each, at) for each in terms for at in range(len(each.faces))]
        return {key: event.get(key) for key in ("faces", "notation", "label", "vs", "system")} | {
            "kinds": [_kind(each.term) for each, _ in dice],
            "kept": [int(at in each.kept) for each, at in dice],
        }


def _someone_elses(written: str, party: Party, own: list[Row]) -> Refusal | None:
    """The refusal for a saved roll that is not the roller's."""
    written = names.tidy(written[: limits.NOTATION_CHARACTERS])
    if notation.saved_at_start(written, own):
        return None
    for each in party.characters:
        if found := notation.saved_at_start(written, saved_rolls.rows(each.rolls)):
            return Refusal("notation", f"{found[0]} is {each.name}'s saved roll. Roll it as them.")
    return None


def _kind(term: Term) -> str:
    return "dF" if term.fate else f"d{term.sides}"
