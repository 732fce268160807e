"""Who is rolling, by the taught dice that were thrown.

Dice choose the roller only while nothing else has. Against a set-up, a secret or each other they
raise a question, since a die may have been borrowed.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from rolltray import games
from rolltray.app.players import calls
from rolltray.app.seat import Seat
from rolltray.games.throws import SEEN_AS, Meaning, NextRoll
from rolltray.logbook import drafts
from rolltray.logbook.drafts import HOST
from rolltray.parse import names
from rolltray.vision.reading import Die
from rolltray.vision.throw import Throw
from rolltray_core import next_roll
from rolltray_core.refusal import Refusal

# In a terminal's command. An aid is picked by its place among its owner's.
_SAY_WHO = {"character", "npc", "use_aid"}


def in_company(throw: Throw) -> Throw:
    """A die that may be one of a set is so, if another die of the throw surely is."""
    sets = {die.taught: die.name for die in throw.dice if die.taught is not None}

    def recognised(die: Die) -> Die:
        key = next((key for key in die.maybe_taught[:1] if key in sets), None)
        return die if key is None else replace(die, taught=key, name=sets[key], maybe_taught=())

    return replace(throw, dice=tuple(map(recognised, throw.dice)))


def owners(dice: Iterable[Die], roll: NextRoll) -> set[str]:
    """Those to whom every one of the dice that has an owner belongs."""
    each = [names for die in dice if (names := {owner.name for owner in roll.owners_of(die)})]
    return set.intersection(*each) if each else set()


def possible_owners(dice: Iterable[Die], roll: NextRoll) -> list[str]:
    """Everyone whose any of them is, or may be."""
    known = (each for die in dice for each in roll.known(die.taught, *die.maybe_taught))
    return list(dict.fromkeys(owner.name for each in known for owner in each.owners))


def is_said(roll: NextRoll) -> bool:
    """Whether a terminal's command names its roller, and so outranks the dice."""
    return bool(roll.asked and roll.asked.keys() & _SAY_WHO)


def thrower(dice: Sequence[Die], roll: NextRoll) -> str | None:
    """The one whom the dice name. Of several who share them, that is the active character."""
    found, active = owners(dice, roll), roll.character
    if active.name in found:
        return active.name
    if len(found) != 1 or _fit_a_pool_by_colour(dice, roll):
        return None
    return found.pop()


def takes_over(seat: Seat, draft_name: str, dice: Sequence[Die], roll: NextRoll) -> str | None:
    """The `thrower`, if the draft could become theirs with nothing lost or let out."""
    name = thrower(dice, roll)
    if not name or is_said(roll) or games.view(roll.command["type"]).rollers(roll.command):
        return None
    draft = drafts.load(seat.logbook.db, seat.campaign.id, draft_name)
    left = draft.other_games.values()  # another roller would clear these too
    has_others = any(each["notes"] or next_roll.is_set_up(each["setup"]) for each in left)
    return name if draft.is_blank and (name == roll.character.name or not has_others) else None


def hand_over(seat: Seat, draft_name: str, name: str, game: str) -> None:
    """Make the draft that roller's, with any call that waits for them."""
    table, outsider = seat.keeper.table(), getattr(games.view(game).rules, "OUTSIDER", None)
    called = calls.open_calls(seat.logbook, seat.campaign, table) if draft_name == HOST else []
    with suppress(Refusal):  # as when a phone is shown another player's dice; then it is asked
        if call := next((each for each in called if name in each.waiting), None):
            calls.take_up(seat, call.id, name)
        elif not table.party.find(name):
            seat.keeper.set_next({"game": game, outsider: name} if outsider else {})
        elif name != table.active.name:
            seat.keeper.set_next({"character": name})


def doubt(dice: Sequence[Die], meant: Meaning, roll: NextRoll, roller: str, is_set: bool) -> str:
    """Why these dice may not be the roller's. `is_set` says that the roll was meant for them."""
    if is_said(roll):
        return ""
    party, rollers = roll.table.party, list(meant.sides) or [roller]
    is_for_an_outsider = not (meant.sides or party.find(roller))

    def is_a_rollers(name: str) -> bool:
        return names.match(name, rollers) in rollers or (
            is_for_an_outsider and not party.find(name)
        )

    owned = [[each.name for each in roll.owners_of(die)] for die in dice if roll.owners_of(die)]
    if not all(any(map(is_a_rollers, each)) for each in owned):
        whose = " and ".join(f"{name}'s" for name in dict.fromkeys(n for e in owned for n in e))
        return f"These are {whose} dice. Roll them for {' and '.join(rollers)}?"
    others = [name for name in possible_owners(dice, roll) if not is_a_rollers(name)]
    if others and not owned and not (is_set and not meant.sides):
        whose = " or ".join(f"{name}'s" for name in others)
        return f"These may be {whose} dice. Roll them for {' and '.join(rollers)}?"
    return ""


def _fit_a_pool_by_colour(dice: Sequence[Die], roll: NextRoll) -> bool:
    """A table may share its dice: one pool was shown them, and another has only their colour."""
    active, owned = roll.character, [(e, roll.owners_of(e)) for e in dice if roll.owners_of(e)]
    shown = {e.pool for die in roll.taught.values() for e in die.owners if e.name == active.name}
    colours = {own for name, _, own in active.pools if own and name not in shown}
    colours |= {seen for own in colours for seen in SEEN_AS.get(own, ())}
    return all(
        any(each.pool for each in theirs) and colours & {die.colour, *die.near_colours}
        for die, theirs in owned
    )
