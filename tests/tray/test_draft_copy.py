"""Whose next roll stands when a tray meets the laptop."""

import pytest

from rolltray.logbook.drafts import Draft
from rolltray.tray import draft_copy
from rolltray_core.games import NAMES
from rolltray_core.table import Table, new_snapshot


@pytest.mark.parametrize(("on_the_tray", "stands"), [("roll", "cubes"), ("tide", "tide")])
def test_a_game_that_the_tray_only_remembers_gives_way_to_the_laptops(on_the_tray, stands):
    tray = Table(new_snapshot("0123456789ab"), None, None)
    tray.set_next({"game": on_the_tray})
    lent = {"character": "Player", "game": "roll", "notation": "3d8"}
    draft = Draft({"character": "Player", "game": "cubes"}, lent=lent)
    tray.set_next(draft_copy.fields_to_send(draft, tray, True, NAMES))
    assert tray.next["game"] == stands
