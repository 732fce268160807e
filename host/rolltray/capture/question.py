"""What the player is asked about a throw. It follows the roll as that now stands."""

from dataclasses import dataclass

from rolltray import games
from rolltray.capture import meaning
from rolltray.capture.evidence import Witnessed
from rolltray.games.throws import Meaning, Wanted
from rolltray.vision.throw import die_json
from rolltray_core.types import Json


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    meant: Meaning
    dice: tuple[Witnessed, ...]
    character: str = ""  # who would roll, where there is one roller
    whose: str = ""  # the roll that it is about, in words
    other_game: bool = False  # the best guess is a roll of another game than the one set up
    refusal: str | None = None  # why the table would not take the best guess
    private: bool = False

    @property
    def is_ready(self) -> bool:
        """Whether the best guess is the roll that was set up, and can be made as it is."""
        return not (self.other_game or self.refusal or self.meant.next_die)

    @property
    def keeps_its_dice(self) -> bool:
        """Whether they are the first of a roll's dice, and may be picked up to throw the rest."""
        return bool(self.meant.wanted and self.meant.short and self.dice)

    @property
    def pictured(self) -> list[Witnessed]:
        """The dice to show. Where a few of many are in doubt, they are shown alone."""
        unsure = [each for each in self.dice if not each.die.sure]
        return unsure if 0 < 2 * len(unsure) < len(self.dice) else list(self.dice)

    def to_json(self) -> Json:
        meant, wanted = self.meant, self.meant.each_wanted(games.view(self.meant.game).die)
        read = [each for each in wanted if each.face is not None]
        return {
            "id": self.id,
            "text": self.text,
            "seen": meaning.seen([each.die for each in self.dice]),
            "dice": [die_json(each.die) for each in self.dice],
            "game": meant.game,
            "kind": f"d{wanted[0].sides}" if wanted else games.view(meant.game).kind,
            "faces": meant.faces,
            "sure": list(map(_is_sure, read)),
            "count": meant.count,
            "pool": meant.pool,
            "sides": list(meant.sides),
            "character": self.character,
            "whose": self.whose,
            "other_game": self.other_game,
            "refusal": self.refusal,
            "ready": self.is_ready,
            "keeps_dice": self.keeps_its_dice,
            "private": self.private,
            "sizes": [each.sides for each in read],
            "wanted": [
                {"sides": each.sides, "fate": each.fate, "cause": each.cause}
                | {"face": each.face, "sure": _is_sure(each)}
                | {"box": list(each.dice[0].box) if each.dice else None}
                for each in wanted
            ],
            "choices": list(meant.choices),
            "notation": meant.notation or None,
            "any_count": meant.any_count,
            "next_die": meant.next_die,
            "earlier": list(meant.earlier),
        }


def _is_sure(wanted: Wanted) -> bool:
    return wanted.face is not None and all(die.sure for die in wanted.dice)
