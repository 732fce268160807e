"""Released tables and functions that spoke for every game at once."""

from typing import Any

from rolltray import games
from rolltray.logbook.entry import Entry
from rolltray.present import wording
from rolltray_core.types import Event, Json

_WHICH_NOTE = {"intent": "intent", "risk": "risk"}

KINDS = {view.name: view.kind for view in games.views()}
# An outcome's verdict, its tone, and which of the roll's notes comes true.
VERDICTS = {
    outcome: (
        verdict,
        view.rules.TONES[outcome],
        view.what_comes_true(outcome, _WHICH_NOTE).rpartition(": ")[2],
    )
    for view in games.views()
    for outcome, verdict in view.verdicts.items()
}


def title(event: Event, notes: Json) -> str:
    return wording.tell(Entry(event, notes=notes)).title


def details(event: Event, notes: Json) -> list[Any]:
    return wording.tell(Entry(event, notes=notes)).details
