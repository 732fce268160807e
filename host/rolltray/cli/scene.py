"""`rolltray scene`: the factors that last until they are cleared."""

from typing import Annotated

from typer import Argument, Option

from rolltray.cli import options, screen
from rolltray.cli.seat import sit
from rolltray.games.telling import factors_words
from rolltray.parse import party_file, typed


def scene(
    factors: Annotated[
        list[str] | None,
        Argument(metavar="[NAME=N]...", help="A factor from -3 to +3; NAME=none removes one."),
    ] = None,
    clear: Annotated[bool, Option("--clear", help="Remove all the other factors.")] = False,
    campaign: options.CampaignName = None,
    port: options.Port = None,
    private: options.Private = False,
    as_json: options.AsJson = False,
) -> None:
    """Show or change the scene's factors. A roll counts those that its --scene names."""
    rows = [typed.factor(each, "rain=-1") for each in factors or []]
    with sit(campaign, port, as_json, private) as seat:
        if rows or clear:
            seat.play({"type": "scene", "factors": rows, "clear": clear or None})
            return
        table = seat.keeper.table()
        if as_json:
            described = party_file.named_factors(table.party.scene)
            screen.say_json(seat.where(table) | {"scene": described})
        elif table.party.scene:
            screen.say(f"The scene: {factors_words(table.party.scene)}")
        else:
            screen.say("The scene has no factors. Add one, as in: rolltray scene rain=-1")
