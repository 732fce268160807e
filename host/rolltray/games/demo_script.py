"""Who plays the demo clip, and which roll each of its throws is for."""

from dataclasses import dataclass, field

from rolltray_core.types import Json


@dataclass(frozen=True)
class Step:
    """One throw of the clip. With no `setup`, it goes on with the roll before."""

    caption: str
    setup: Json = field(default_factory=dict)
    notes: Json = field(default_factory=dict)


PARTY: tuple[Json, ...] = (
    {"type": "add", "name": "Wren", "pools": [["Hands", 2], ["Heart", 3], ["Mind", 4]]},
    {"type": "edit", "character": "Wren", "pools": [{"pool": "Mind", "colour": "blue"}]},
    {"type": "remove", "character": "Player"},
)
_STAKES = {"Wren": {"intent": "slip past"}, "Goblin": {"intent": "raise the alarm"}}
# `tools/render_demo.py` has the dice of each.
STEPS = (
    Step(
        "2 Clacky Cubes: Wren climbs the wall in the rain, with two d6.",
        {"game": "cubes", "factors": [-1]},
        {"intent": "reach the top", "risk": "fall into the moat", "factors": ["rain"]},
    ),
    Step(
        "Tidepool: Wren reads the old map. Blue d4s are her Mind, so their colour names the pool.",
        {"game": "tide"},
        {"intent": "find the way down"},
    ),
    Step(
        "A contest: Wren sneaks past a goblin. She throws first.",
        {"game": "contest", "sides": [{"name": "Wren", "modifier": 3}, {"name": "Goblin"}]},
        {"sides": _STAKES},
    ),
    Step("A contest: now the goblin throws."),
    Step(
        "Any other game, by its dice: Wren drinks a potion that heals 2d4+2.",
        {"game": "roll", "notation": "2d4+2 healing"},
    ),
)
