"""What the tray loads. Its heap and stack are tested on the emulator."""

from tests.device.player import find, menu, read, seat
from tests.standin.rig import Rig


def test_a_campaign_of_dice_alone_loads_no_other_game(tmp_path):
    with Rig(tmp_path) as tray:
        tray.apply(type="play", games=["roll"])
    with Rig(tmp_path) as tray:
        menu(tray.press("ROLL BACK... OK"), "SETUP").wait(3000)
        loaded = tray.ask("[name.split('.')[-1] for name in __import__('sys').modules]")
        assert {"roll", "cubes", "contest", "tide"} & set(loaded) == {"roll"}


def test_the_party_menu_is_answered_before_it_is_loaded_and_loads_no_rules(tmp_path):
    with Rig(tmp_path) as tray:
        find(seat(tray, 4).wait(3000).press("OK..."), "PARTY")
        unload = "__import__('rolltray_device.loader', None, None, ['_']).let_go_of_all()"
        tray.ask(unload)
        count = len(tray.pictures)
        tray.press("OK")
        assert [read(picture) for _, picture in tray.pictures[count:]] == ["...", "NEW"]
        assert "rolltray_core.roster" not in tray.ask("list(__import__('sys').modules)")
        assert read(tray.press("BACK").picture) == "PARTY"
        count = len(tray.pictures)
        assert [read(picture) for _, picture in tray.press("OK").pictures[count:]] == ["NEW"]


def test_half_a_snapshot_makes_way_for_slow_work_and_is_saved_in_the_next_lull(tmp_path):
    with Rig(tmp_path) as tray:
        for _ in range(9):
            tray.press("ROLL")
        assert tray.ask("[journal.tidy_a_little() for _ in range(2)]") == [True, True]
        assert tray.ask("bool(journal._saving)")
        assert not tray.press("BACK...").ask("bool(journal._saving)")
        assert tray.wait(5000).ask("journal._saved.seq") == 9
