"""The screens of Dice: a roll in any notation is set up step by step, made, and made again."""

# ruff: noqa: PLC0415  # what the first picture does not need is imported on use
from rolltray_core.games import roll as rules
from rolltray_core.next_roll import is_set_up
from rolltray_core.refusal import Refusal
from rolltray_device.hardware.buttons import BACK, ROLL
from rolltray_device.ui import labels, pictures, results, rolling, secrets
from rolltray_device.ui.games import generic
from rolltray_device.ui.games.generic import draw_keying as draw_keying
from rolltray_device.ui.games.generic import menu_with
from rolltray_device.ui.games.generic import settings as settings
from rolltray_device.ui.games.generic import take_key as take_key
from rolltray_device.ui.games.roll_steps import NextRoll, fields_for
from rolltray_device.ui.stage import KEY_IN, NO_KEY, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.games.roll import RollEvent
    from rolltray_device.ui.canvas import Canvas
    from rolltray_device.ui.games.generic import Steps
    from rolltray_device.ui.stage import Asks, Entry, Menu, Screen, Stage

_MOST_FIXED = 100  # how far FIX MOD goes either way


def home(stage: "Stage") -> "Asks[int]":
    """`stage.step` is 0 for the whole roll, and else one of the steps in `roll_steps`."""
    return generic.set_up(stage, _view, roll)


def roll(stage: "Stage", keyed: bool = True) -> "Screen":
    """Unlike other rolls, it may be made while its roller has a choice open."""
    plan = stage.plan()
    if keyed or stage.settings.values["own_dice"]:
        faces = yield from _keying().ask_faces(stage, plan["notation"], [])
        event = results.apply(stage, {"type": "roll", "faces": faces})
    else:
        term = next(term for term in rules.read(plan["notation"]).terms() if term.count)
        event = yield from rolling.tumble(
            stage, {"type": "roll"}, term.count, term.sides, _results().tumbler(term)
        )
    yield from results.show(stage, event)


def menu(stage: "Stage") -> "Menu":
    """It has no odds, which take a library that the chip cannot hold."""
    entries: list[Entry] = [("KEY IN", roll)]
    if "system" in stage.plan():
        entries.append(("PLAIN", _plain))
    return menu_with(stage, [], entries)


def fix_faces(stage: "Stage", event: "RollEvent") -> "Asks[list[int]]":
    asking: Asks[list[int]] = _keying().ask_faces(stage, event["notation"], event["faces"])
    return asking


def draw_event(canvas: "Canvas", event: "RollEvent") -> None:
    _results().draw_total(canvas, event)


def cue(event: "RollEvent") -> str:
    name: str = _results().cue(event)
    return name


def stand(stage: "Stage", event: "RollEvent") -> "Asks[int]":
    """Any key but BACK works on the same roll."""
    table = stage.table
    key = yield from stage.key()
    if key == BACK or table.next["game"] != "roll" or is_set_up(table.next):
        return key
    # The dice and the label of a laptop's private roll were never on show, and must not be now.
    is_unseen = "id" in event and table.is_private(event)
    if is_unseen or event.get("who", table.active.who) != table.active.who:
        return NO_KEY if key in (ROLL, KEY_IN) else key
    _set_up_again(stage, event)
    stage.suggested = table.next
    return key


def actions(event: "RollEvent") -> "list[Entry]":
    def fix_modifier(stage: "Stage") -> "Screen":
        lowest = rules.read(event["notation"]).modifier() - _MOST_FIXED
        picked = yield from stage.pick(
            2 * _MOST_FIXED + 1,
            lambda at: stage.canvas.line("MOD", pictures.signed(lowest + at)),
            _MOST_FIXED,
        )
        if picked >= 0:
            command = {"type": "correct", "of": event["seq"], "modifier": lowest + picked}
            yield from results.carry_out(stage, command)

    def browse(stage: "Stage") -> "Screen":
        pages = _results().in_full(event)

        def draw(at: int) -> None:
            page = pages[at]
            if isinstance(page, str):
                stage.canvas.line(labels.spell(page))
                stage.canvas.meaning = ("text", page)
            else:
                stage.canvas.clear()
                stage.canvas.put(page, 0)

        yield from stage.pick(len(pages), draw)

    def again(stage: "Stage") -> "Screen":
        party = stage.table.party
        if "roll" not in party.played():
            raise Refusal("no dice", "This campaign no longer plays Dice.")
        roller = party.numbered(event.get("who", 0)) or stage.table.active
        stage.set_next({"game": "roll", "character": roller.name})
        _set_up_again(stage, event)
        if stage.table.is_private(event):
            secrets.keep(stage)
        stage.step = 0
        yield from ()
        raise Leave

    return [("FIX MOD", fix_modifier), ("DETAILS", browse), ("AGAIN", again)]


def _view(stage: "Stage") -> "Steps":
    shown = NextRoll(stage)
    return shown.steps(), shown.draw, shown.turn


def _set_up_again(stage: "Stage", event: "RollEvent") -> None:
    setup = rules.setup_of(stage.table.party, event)
    others = {key: setup.get(key) for key in ("vs", "system", "npc")}
    stage.set_next(fields_for(stage, event["notation"], event.get("label", ""), others))


def _plain(stage: "Stage") -> "Screen":
    stage.set_next(NextRoll(stage).plain())
    yield from ()
    raise Leave


def _results() -> "Any":
    from rolltray_device.ui.games import roll_results

    return roll_results


def _keying() -> "Any":
    from rolltray_device.ui.games import roll_keying

    return roll_keying
