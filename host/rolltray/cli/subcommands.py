"""The list of subcommands. Each one's module is loaded only when it is run, or listed."""

import re
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from rolltray.cli.any_game import roll_command
from rolltray.cli.repeats import refuse_repeats
from rolltray_core import games

# Each name's function, or its group of further commands, in a module of this package.
_COMMANDS = {
    "cubes": "cubes:cubes",
    "contest": "contest:contest",
    "tide": "tide:tide",
    "roll": "roll:roll",
    "choose": "tide:choose",
    "rest": "tide:rest",
    "sleep": "tide:sleep",
    "scene": "scene:scene",
    "undo": "mend:undo",
    "redo": "mend:redo",
    "correct": "mend:correct",
    "hide": "mend:hide",
    "reveal": "mend:reveal",
    "status": "table:status",
    "odds": "odds:odds",
    "set": "table:set_value",
    "log": "log:log",
    "export": "share:export",
    "fairness": "share:fairness",
    "discord": "share:discord",
    "read": "read:read",
    "watch": "watch:watch",
    "camera": "camera:camera",
    "dice": "dice:app",
    "seats": "seats:seats",
    "pair": "programs:pair",
    "foundry": "programs:foundry",
    "virtual": "virtual:virtual",
    "flash": "flash:flash",
    "doctor": "doctor:doctor",
    "backup": "backups:backup",
    "restore": "backups:restore",
    "party": "party:app",
    "campaign": "campaign:app",
}
_TAKE_A_MINUS = ("roll",)  # as the start of an argument, such as -1


class Subcommands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        refuse_repeats(ctx, args)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        """A game that has no command of its own gets a plain one."""
        return [*_COMMANDS, *(name for name in games.NAMES if name not in _COMMANDS)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        names = self.list_commands(ctx)
        if cmd_name not in names and (meant := _in_place_of(cmd_name)):
            ctx.fail(f"No such command {cmd_name[:40]!r}. Try: rolltray {meant}")
        # A mistyped name loads them all, since Typer suggests from those that are loaded.
        for name in [cmd_name] if cmd_name in names else names:
            if name not in self.commands:
                self.add_command(_load(name), name)
        return self.commands.get(cmd_name) if cmd_name in names else None


def _in_place_of(word: str) -> str | None:
    if re.fullmatch(r"(?i)\d{0,3}d(\d{1,4}|f|%)[-+\w]{0,20}", word):
        return f"roll {word}"
    return {"recap": "export --format markdown", "history": "log", "r": "roll 1d20+5"}.get(word)


def _load(name: str) -> Any:
    found = resolve_name(f"rolltray.cli.{_COMMANDS[name]}") if name in _COMMANDS else None
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    if isinstance(found, typer.Typer):
        app.add_typer(found, name=name)
    else:
        settings = {"ignore_unknown_options": name in _TAKE_A_MINUS}
        app.command(name, context_settings=settings)(found or roll_command(name))
    return typer.main.get_group(app).commands[name]
