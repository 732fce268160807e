"""The steps of a roll in any game: plan it, get its faces, resolve it."""

from rolltray_core import check, dice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.turn import Turn
    from rolltray_core.types import Command, Facts, Game, Json, Plan

_ROLL_FIELDS = ("character", "faces", "source")


def fields(game: "Game") -> "tuple[str, ...]":
    """The fields that a roll's command may have, beside `type` and `id`."""
    own: tuple[str, ...] = getattr(game, "ROLL_FIELDS", _ROLL_FIELDS)
    return own + game.FIELDS


def has_one_roller(game: "Game") -> bool:
    return "character" in fields(game)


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
    if "faces" in command:
        faces = _checked(game, plan, command["faces"])
    elif hasattr(game, "draw"):
        faces = game.draw(plan, turn.draw)
    else:
        faces = [turn.draw(sides) for sides in dice.each_die(game.dice(plan))]
    return game.resolve(turn, plan, faces)


def redo(turn: "Turn", game: "Game", roll: "Facts", faces: object) -> "Facts":
    """Resolve an earlier roll with other faces, on a party from which it was taken back."""
    plan = game.replan(turn, roll, faces) if hasattr(game, "replan") else roll
    return game.resolve(turn, plan, _checked(game, plan, faces))


def _checked(game: "Game", plan: "Plan", faces: object) -> "list[int]":
    if hasattr(game, "draw"):  # how many it takes depends on the faces, so `resolve` checks them
        return check.row(faces, "The faces")
    return dice.checked_for(game.dice(plan), faces)


def amend_roller(turn: "Turn", roll: "Facts", command: "Command") -> "Json":
    """`Game.amend` for a game with one roller, in which nothing else can be corrected."""
    if "roller" not in command:
        return {}
    roller = turn.party.named(command["roller"])
    if roller.who == roll.get("who"):
        return {}
    roller.require_no_choice()
    amended = {"roller": roll["character"]}
    roll["character"], roll["who"] = roller.name, roller.who
    return amended
