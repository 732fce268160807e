"""The exact odds of a roll that is asked about, or of the one that is set up."""

from rolltray import games
from rolltray.app.spelling import character_of, respell
from rolltray_core import next_roll
from rolltray_core.table import Table
from rolltray_core.types import Json, Odds


def rows(table: Table, character: str | None, asked: Json) -> list[Odds]:
    """`asked` is a set-up's `game` and fields. With none, and nothing set up, each game's table."""
    setup = next_roll.updated(table.next, {"character": character_of(table, character).name})
    if asked:
        setup = next_roll.updated(next_roll.cleared(setup), asked)
        setup = next_roll.updated(setup, respell(setup, table))
    elif not next_roll.is_set_up(setup):
        return [row for view in games.played(table.party) for row in view.odds_table(table)]
    return games.view(setup["game"]).odds(table, setup)
