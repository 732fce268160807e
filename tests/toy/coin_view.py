"""The toy game as the laptop shows it."""

from typing import ClassVar

from rolltray.games.game_view import GameView


class View(GameView):
    title = "a coin"
    die = 8
    verdicts: ClassVar = {"heads": "Heads", "tails": "Tails"}
