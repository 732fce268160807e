"""A roll as it would be, while a player is still typing its notation or giving its faces."""

from rolltray import games
from rolltray.app.spelling import respell
from rolltray.errors import RolltrayError
from rolltray_core import next_roll
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table
from rolltray_core.types import Json


def preview(table: Table, fields: Json, faces: str = "") -> Json:
    """The next roll's form with these fields changed, or else `error`. Nothing is changed.

    `next_die` is the die to throw after the `faces`, or null if they make a whole roll.
    """
    try:
        setup = next_roll.updated(table.next, respell(fields, table))
        plan, view = table.plan(setup), games.view(setup["game"])  # the plan checks the game's name
        given = view.typed_faces(faces, plan) if faces.strip() else []
        more = {"words": view.setup_words(setup, plan), "next_die": view.next_die(plan, given)}
        return view.form(table, plan) | more | {"faces": given, "error": None}
    except (Refusal, RolltrayError) as error:
        return {"error": str(error)}
