"""The `rolltray` command: the one place where errors become messages."""

import io
import re
import sqlite3
import sys
from contextlib import suppress
from typing import NoReturn

import typer

from rolltray.cli import page, screen
from rolltray.cli.arguments import as_typed
from rolltray.cli.subcommands import Subcommands
from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook import database
from rolltray.logbook.damage import notice
from rolltray_core.refusal import Refusal

INTERRUPTED = 130

app = typer.Typer(
    cls=Subcommands,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.callback(invoke_without_command=True)(page.page)


def main(arguments: list[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must not crash a terminal without Unicode
    arguments = as_typed() if arguments is None else arguments
    try:
        status = app(arguments, prog_name="rolltray", standalone_mode=False) or 0
    except (RolltrayError, Refusal) as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(_usage(error), error.exit_code)
    except sqlite3.Error as error:
        _refuse(_damage_behind(error) or database.explain(error, home() / database.FILE_NAME))
    except OSError as error:
        _refuse(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
    except MemoryError:
        _refuse("There is not enough free memory. Close other programs, and try again.")
    except (typer.Abort, KeyboardInterrupt):
        _refuse("Stopped.", INTERRUPTED)
    except Exception as error:
        if words := _damage_behind(error):
            _refuse(words)
        raise
    if not status and (damage := notice.read(home())):
        screen.say(damage, err=True)
    sys.exit(status)


def _damage_behind(error: Exception) -> str:
    """A spoilt row can fail in any way. So the logbook is examined before Rolltray is blamed."""
    from rolltray.app.damage import DamageReader  # noqa: PLC0415  # a roll must start quickly

    with suppress(RolltrayError, sqlite3.Error, OSError), DamageReader(home()) as reader:
        return reader.words if reader.is_to_blame(error) else ""
    return ""


def _usage(error: typer.TyperException) -> str:
    context = getattr(error, "ctx", None)
    message = error.format_message().rstrip(".")
    stop = "" if message.endswith("?") else "."
    return f"{message}{stop} See: {context.command_path if context else 'rolltray'} --help"


def _refuse(message: str, status: int = 1) -> NoReturn:
    # A message may quote what was typed, and a Discord webhook's URL is a secret. It may also be
    # far longer than any real word or path.
    message = re.sub(r"(/webhooks/\d+/)[\w-]+", r"\1...", message)
    screen.say(re.sub(r"(\S{400})\S{40,}", r"\1...", message), err=True)
    sys.exit(status)
