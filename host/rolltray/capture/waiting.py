"""Real dice that have not become a roll yet. They are part of the draft, and share its fate."""

from dataclasses import dataclass, field, replace

import msgspec

from rolltray.app import drafts
from rolltray.capture import meaning
from rolltray.capture.evidence import Witnessed
from rolltray.games.throws import Begun
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.drafts import HOST, Draft
from rolltray_core.types import Json

Dealt = dict[str, tuple[list[int], list[Witnessed]]]


@dataclass
class WaitingDice:
    dice: list[Witnessed] = field(default_factory=list)  # the throw in hand
    question_id: str = ""  # once the player has been asked about it
    dealt: Dealt = field(default_factory=dict)  # of several rollers, those who have thrown
    rollers: list[str] = field(default_factory=list)  # all of them, when the first threw
    begun: Begun | None = None  # the roll's earlier throws, which have called for more dice
    earlier: list[Witnessed] = field(default_factory=list)  # the dice of those
    whose: str = ""
    command_id: str = ""  # of a roll that was sent, and that a tray may yet carry out
    error: str = ""  # why that is unknown

    def __bool__(self) -> bool:
        return bool(self.dice or self.dealt or self.begun)

    @property
    def witnessed(self) -> list[Witnessed]:
        return [*self.earlier, *(e for _, dice in self.dealt.values() for e in dice), *self.dice]

    def without_last_throw(self) -> "WaitingDice":
        """Keeps only the dice that have been given to a side or to an earlier throw."""
        return WaitingDice([], "", self.dealt, self.rollers, self.begun, self.earlier, self.whose)

    def words(self) -> str:
        """Such as "Ada's throw of a d6 on 3, a d6 on 5"."""
        parts = [f"{name}'s {' and '.join(map(str, d[0]))}" for name, d in self.dealt.items()]
        if self.begun:
            faces = ", ".join(str(each.face) for each in self.begun.shown)
            parts.append(f"{self.whose}'s {faces} of {self.begun.notation}")
        if self.dice:
            parts.append(f"{self.whose}'s throw of {meaning.seen([e.die for e in self.dice])}")
        return "; ".join(parts)


def load(logbook: Logbook, campaign: Campaign, seat: str = HOST) -> tuple[WaitingDice, int]:
    """The dice of a campaign's draft, and the draft's `turn`."""
    draft = stored_drafts.load(logbook.db, campaign.id, seat)
    try:
        return msgspec.convert(draft.dice or {}, WaitingDice), draft.turn
    except msgspec.ValidationError:
        drafts.change(
            logbook, campaign, lambda now: now.without_dice("they could not be read back"), seat
        )
        return WaitingDice(), draft.turn + 1


def keep(
    logbook: Logbook, campaign: Campaign, waiting: WaitingDice, turn: int, seat: str = HOST
) -> None:
    """Dice that were for an earlier `turn` of the draft are dropped, and the seat is told."""
    dice: Json | None = None
    if waiting:
        fields = msgspec.to_builtins(waiting, enc_hook=lambda number: number.item())  # NumPy's
        dice = {"words": waiting.words(), **fields}

    def edit(draft: Draft) -> Draft:
        if draft.turn == turn:
            return replace(draft, dice=dice)
        return (
            replace(draft, dice=dice).without_dice("the roll changed meanwhile") if dice else draft
        )

    drafts.change(logbook, campaign, edit, seat)
