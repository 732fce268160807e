"""What the player is asked about a throw. It follows the roll as that now stands."""

from dataclasses import dataclass

from rolltray import games
from rolltray.capture import meaning
from rolltray.capture.evidence import Witnessed
from rolltray.games.throws import Meaning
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
        return not (self.other_game or self.refusal)

    def to_json(self) -> Json:
        meant = self.meant
        return {
            "id": self.id,
            "text": self.text,
            "seen": meaning.seen([each.die for each in self.dice]),
            "dice": [die_json(each.die) for each in self.dice],
            "game": meant.game,
            "kind": games.view(meant.game).kind,
            "faces": meant.faces,
            "sure": [die.sure for die in meant.dice],
            "count": meant.count,
            "pool": meant.pool,
            "sides": list(meant.sides),
            "character": self.character,
            "whose": self.whose,
            "other_game": self.other_game,
            "refusal": self.refusal,
            "ready": self.is_ready,
            "private": self.private,
        }
