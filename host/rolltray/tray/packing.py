"""Puts a command in the form that takes the least of a tray's memory on its way in."""

from rolltray_core import saved_rolls
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json


def packed(command: Json) -> Json:
    """A party's saved rolls travel as one text a character, since rows would not fit a Pico."""
    sheets = command.get("characters")
    if not isinstance(sheets, list):
        return command
    return command | {"characters": [_packed_sheet(each) for each in sheets]}


def _packed_sheet(sheet: object) -> object:
    if not isinstance(sheet, dict) or "rolls" not in sheet:
        return sheet
    try:
        return sheet | {"rolls": saved_rolls.updated("", sheet["rolls"])}
    except Refusal:  # the tray will say what is wrong with them
        return sheet
