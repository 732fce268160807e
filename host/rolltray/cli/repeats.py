"""Refuses an option that takes one value and was given twice. Typer would keep only the last."""

from typing import Any

import typer
from typer.core import TyperGroup, TyperOption

from rolltray.errors import RolltrayError


def refuse_repeats(context: Any, arguments: list[str]) -> None:
    """Check the options of the context's command, then those of the subcommand that it names."""
    command = context.command
    try:
        _, rest, given = command.make_parser(context).parse_args(list(arguments))
    except typer.TyperException:
        return  # Typer reports it when it parses the same arguments
    for option in given:
        takes_one = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
        if takes_one and given.count(option) > 1:
            raise RolltrayError(
                f"{option.opts[0]} is given more than once, and takes one value. Keep one."
            )
    if (
        isinstance(command, TyperGroup)
        and rest
        and (inner := command.get_command(context, rest[0]))
    ):
        refuse_repeats(typer.Context(inner, context, rest[0]), rest[1:])
