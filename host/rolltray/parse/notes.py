"""What players write about a roll. Notes stay on the laptop; `Entry` says what each one is."""

from rolltray.errors import RolltrayError
from rolltray_core import check, limits

_TEXTS = ("stakes", "conflict", "intent", "task", "risk", "terms", "effect", "note", "origin")
_LISTS = ("factors", "aid", "colours")
_FLAGS = ("demo", "photo")
_ALL = (*_TEXTS, *_LISTS, *_FLAGS, "sides")


def check_notes(value: object, known: tuple[str, ...] = _ALL) -> None:
    for key, note in check.fields(value, "The notes", known).items():
        if key in _TEXTS:
            _check_text(note, key)
        elif key in _LISTS:
            for name in check.row(note, f"The notes' {key}"):
                _check_text(name, "name")
        elif key in _FLAGS:
            check.flag(note, f"The note {key}")
        elif isinstance(note, dict):
            for theirs in note.values():
                check_notes(theirs, _TEXTS + _LISTS)
        else:
            raise RolltrayError("The notes' sides must be an object, by the sides' names.")


def _check_text(text: object, what: str) -> None:
    if not isinstance(text, str) or any("\ud800" <= letter <= "\udfff" for letter in text):
        raise RolltrayError(f"The {what} is not valid text. Write it in UTF-8.")
    if len(text) > limits.NOTE_CHARACTERS:
        raise RolltrayError(
            f"The limit is {limits.NOTE_CHARACTERS:,} characters a note; the {what} has"
            f" {len(text):,}. Shorten it."
        )
