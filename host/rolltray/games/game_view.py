"""What the laptop asks of a game. The answers here suit one character who throws one kind of die.

An `Any` is the game's own type of that thing, as its rules module declares it.
"""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Any, ClassVar

from rolltray.errors import RolltrayError
from rolltray.games.telling import Result, Telling, listed
from rolltray.games.throws import Begun, Meaning, NextRoll, counted
from rolltray.parse import typed
from rolltray.vision.reading import Die
from rolltray_core import dice, games
from rolltray_core.character import Character
from rolltray_core.dice import Rolled
from rolltray_core.party import Party
from rolltray_core.table import Table
from rolltray_core.types import Json, Odds

_LONGEST_EXACT = 10**9
_COMES_TRUE = {"good": "intent", "bad": "risk"}


class GameView:
    """A game must give the first three. Everything else may be left as it is."""

    title: ClassVar[str]
    die: ClassVar[int]  # its number of sides
    verdicts: ClassVar[Mapping[str, str]]  # each outcome in words

    nouns: ClassVar[Mapping[str, str]] = {}  # for its types of event, if not "roll" or the type
    page_rules: ClassVar[Json] = {}  # constants that its form on the page needs
    unasked: ClassVar[str | None] = None  # the dice that mean this game when nothing is set up
    unasked_counts: ClassVar[Container[int]] = ()  # how many dice those may be
    takes_any_dice: ClassVar[bool] = False  # if so, `meaning` is given dice of every shape
    has_systems: ClassVar[bool] = False  # whether a campaign's system is for this game

    def __init__(self, name: str) -> None:
        self.name, self.rules = name, games.get(name)

    @property
    def kind(self) -> str:
        """Its die, as the reader calls it."""
        return f"d{self.die}"

    # Words

    def tell(self, event: Any, notes: Json) -> Telling:
        """One of its events. For a correction, the roll as it now stands."""
        result = self.result(event, "", listed(event["faces"]), notes)
        return Telling(f"{event['character']} rolls {self.title}", [result])

    def result(self, part: Mapping[str, Any], name: str, working: str, notes: Json) -> Result:
        outcome, faces = part["outcome"], part.get("faces", [])
        verdict, tone = self.verdicts[outcome], self.rules.TONES[outcome]
        meaning = self.what_comes_true(outcome, notes)
        return Result(name, self.die, faces, working, outcome, verdict, tone, meaning)

    def faces_words(self, event: Any, faces: list[int]) -> str:
        """Faces that the roll had before it was corrected."""
        return ", ".join(map(str, faces))

    def amendments(self, amended: Json) -> list[str]:
        """What a correction changed beside the faces, from its `amended`, as sentences."""
        return [f"It was {amended['roller']}'s roll."] if "roller" in amended else []

    def what_comes_true(self, outcome: str, notes: Json) -> str:
        return self.meaning_of(self.rules.TONES[outcome], notes)

    def meaning_of(self, tone: str, notes: Json) -> str:
        return str(notes.get(_COMES_TRUE.get(tone, ""), ""))

    def notes_of(self, rolled: Rolled, notes: Json) -> Json:
        """The notes that are about one roller."""
        return notes

    def setup_words(self, setup: Any, plan: Any) -> str:
        return f"{setup['character']}, {self.title}"

    def options(self, character: Character) -> list[Json]:
        """The answers to the character's open choice, if it is one of this game's."""
        return []

    def respell(self, fields: Json, party: Party, character: Character | None) -> None:
        """Spell the names and words in a command or a set-up as the engine does, in place."""

    # Odds, and the set-up form

    def odds(self, table: Table, setup: Any) -> list[Odds]:
        """The rows that answer a question about this set-up."""
        return [self.rules.odds(table.plan(setup))]

    def odds_table(self, table: Table) -> list[Odds]:
        """The rows to show when no roll is asked about."""
        return self.odds(table, {"character": table.active.name, "game": self.name})

    def chances(self, row: Any) -> Json:
        """A row of odds as the page draws it."""
        outcomes = [
            chance(self.verdicts[outcome], self.rules.TONES[outcome], ways, row["out_of"])
            for outcome, ways in row["outcomes"].items()
        ]
        return {"modifier": row.get("modifier"), "outcomes": outcomes, "exhausts": []}

    def form(self, table: Table, plan: Any) -> Json:
        """What the page needs to draw the next roll. `count` is 0 until it can be rolled."""
        count = len(dice.each_die(self.rules.dice(plan)))
        return {"sides": self.die, "count": count, "odds": [self.chances(self.rules.odds(plan))]}

    def tidy_notes(self, setup: Any, notes: Json) -> Json:
        """The notes for a set-up, less any that it has no place for."""
        return notes

    def luck(self, rolled: Rolled) -> tuple[bool, float] | None:
        """Whether a roller succeeded, and the chance of that. None if either is not known."""
        odds, tones = self.rules.odds(rolled.part), self.rules.TONES
        ways = sum(ways for outcome, ways in odds["outcomes"].items() if tones[outcome] == "good")
        return tones[rolled.part["outcome"]] == "good", ways / odds["out_of"]

    def kinds(self, thrown: list[Rolled]) -> list[str]:
        """The kind of die of each, such as "d6", for the fairness report."""
        return [f"d{each.sides}" for each in thrown]

    def exported(self, rolled: Rolled) -> Json:
        """One roller's cells in a spreadsheet. The three lists have an item for each die."""
        count = len(rolled.faces)
        return {"faces": rolled.faces, "kinds": [f"d{rolled.sides}"] * count, "kept": [1] * count}

    # Real dice

    def typed_faces(self, text: str, plan: Any) -> list[int]:
        """The faces that a player typed for this plan, or for a correction of this roll."""
        faces = typed.faces(text)
        for face in faces:
            if face > max(9, self.die):
                raise RolltrayError(
                    f"A d{self.die} has no face of {face}. Give each die apart, as in 3,5."
                )
        return faces

    def next_die(self, plan: Any, faces: list[int]) -> Json | None:
        """The die to throw after these faces: `sides`, `fate`, `cause` and `words`; or None."""
        sizes = dice.each_die(self.rules.dice(plan))[len(faces) :]
        if not sizes:
            return None
        return {
            "sides": sizes[0],
            "fate": False,
            "cause": "first",
            "words": f"Throw a d{sizes[0]}.",
        }

    def awaits_dice(self, roll: NextRoll) -> bool:
        """Whether a set-up of this game says enough to claim the next throw."""
        return True

    def rollers(self, command: Any) -> list[tuple[str, int]]:
        """Where several throw: each one's name, and how many faces they have been given."""
        return []

    def count(self, roll: NextRoll) -> int | None:
        """The number of dice at which there is no need to wait for more."""
        return len(dice.each_die(roll.table.needs(roll.command)))

    def shapes(self, roll: NextRoll) -> Counter[str]:
        """The most dice of each shape that the roll takes, as the reader calls them."""
        return Counter({self.kind: self.count(roll) or 0})

    def what_to_throw(self, roll: NextRoll) -> str:
        return f"{self.count(roll)} {self.kind} for {roll.character.name}"

    def meaning(self, thrown: tuple[Die, ...], roll: NextRoll) -> Meaning:
        """What dice of its own kind mean. If it is `unasked`, `roll` may be another game's."""
        return counted(Meaning(self.name, thrown, self.count(roll) or 0), self.kind)

    def unreadable(self, plan: Any) -> str:
        """Why the camera cannot be used for this roll, if it cannot."""
        return ""

    def typed_answer(self, text: str, meant: Meaning) -> list[int]:
        """The faces that a player typed in answer to a question about a throw."""
        return self.typed_faces(text, None)

    def placed(self, meant: Meaning, faces: list[int], roll: NextRoll) -> Begun | None:
        """Where dice may call for more: the roll with these faces in it, once they are checked."""
        return None

    def continues(self, begun: Begun, roll: NextRoll) -> bool:
        """Whether the dice so far are still those of the roll that is set up."""
        return False

    def answered(self, meant: Meaning, faces: list[int], pool: str | None) -> Json:
        """Check the faces that a player gave for a throw, and give what else the roll needs."""
        dice.checked(faces, meant.count, self.die)
        return {}


def chance(label: str, tone: str, ways: int, out_of: int) -> Json:
    exact = f"{ways:,} in {out_of:,}"
    if out_of > _LONGEST_EXACT:
        exact = f"about {round(ways * 1_000_000 / out_of):,} in a million"
    return {"label": label, "tone": tone, "percent": dice.percent(ways, out_of), "exact": exact}
