"""The steps of a roll in any game: plan it, get its faces, resolve it."""

from rolltray_core import dice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Facts, Game, Plan

_ROLL_FIELDS = ("character", "faces", "source")


def fields(game: "Game") -> "tuple[str, ...]":
    """The fields that a roll's command may have, beside `type` and `id`."""
    own: tuple[str, ...] = getattr(game, "ROLL_FIELDS", _ROLL_FIELDS)
    return own + game.FIELDS


def prepare(turn: "Turn", game: "Game", command: "Command", rolling: bool) -> "Plan":
    """A command's plan, or whatever refusal comes before the dice fall."""
    if hasattr(game, "prepare"):
        plan: Plan = game.prepare(turn, command, rolling)
        return plan
    turn.actor(command)
    return game.plan(turn, command)


def roll(turn: "Turn", game: "Game", command: "Command") -> "Facts":
    plan = prepare(turn, game, command, True)
    if "source" not in plan:
        plan["source"] = dice.source(command, "faces" in command)
    needs = game.dice(plan)
    if "faces" in command:
        faces = dice.checked_for(needs, command["faces"])
    else:
        faces = [turn.draw(sides) for sides in dice.each_die(needs)]
    return game.resolve(turn, plan, faces)


def redo(turn: "Turn", game: "Game", roll: "Facts", faces: object) -> "Facts":
    """Resolve an earlier roll with other faces, on a party from which it was taken back."""
    plan = game.replan(turn, roll, faces) if hasattr(game, "replan") else roll
    return game.resolve(turn, plan, dice.checked_for(game.dice(plan), faces))
