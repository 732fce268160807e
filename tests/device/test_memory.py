"""What the tray loads. Its heap and stack are tested on the emulator."""

from tests.device.player import menu
from tests.standin.rig import Rig


def test_a_campaign_of_dice_alone_loads_no_other_game(tmp_path):
    with Rig(tmp_path) as tray:
        tray.apply(type="play", games=["roll"])
    with Rig(tmp_path) as tray:
        menu(tray.press("ROLL BACK... OK"), "SETUP").wait(3000)
        loaded = tray.ask("[name.split('.')[-1] for name in __import__('sys').modules]")
        assert {"roll", "cubes", "contest", "tide"} & set(loaded) == {"roll"}
