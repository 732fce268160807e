"""`rolltray GAME`, for a game whose roll needs no options of its own."""

from collections.abc import Callable

from rolltray import games
from rolltray.cli import options
from rolltray.cli.faces import Camera, Faces
from rolltray.cli.seat import sit


def roll_command(game: str) -> Callable[..., None]:
    def roll(
        dice: options.Dice = None,
        photo: options.Photo = None,
        camera: Camera = False,
        intent: options.Intent = None,
        character: options.As = None,
        campaign: options.CampaignName = None,
        port: options.Port = None,
        private: options.Private = False,
        as_json: options.AsJson = False,
    ) -> None:
        faces = Faces(dice, [photo] if photo else [], camera)
        with sit(campaign, port, as_json, private) as seat:
            faces.roll(seat, {"type": game, "character": character}, {"intent": intent})

    roll.__doc__ = f"Roll {games.view(game).title}."
    return roll
