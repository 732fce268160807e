"""An evening is played with the first release, on the laptop and the tray. Today's code goes on."""

import os
import subprocess
import sys

import pytest

from rolltray.app.keepers import keeper_in_play
from rolltray.logbook.book import Logbook
from rolltray.tray.older_firmware import ADVICE, NOTICE
from rolltray_core.refusal import Refusal
from tests.standin.rig import Rig
from tests.support import release
from tests.support.command_line import one, plain, refused, rows, run
from tests.tray import released_tray
from tests.tray.desk import Laptop, until
from tests.tray.pico import boot_and_roll, plugged_in

PLAY = """
import shlex, sys
from rolltray.cli.main import main
for line in sys.argv[1:]:
    try:
        main(shlex.split(line))
    except SystemExit as stopped:
        assert not stopped.code, line
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return release.check_out(tmp_path_factory.mktemp("release"), "firmware", "host/rolltray")


@pytest.fixture
def old_tray(source, tmp_path):
    with Rig(tmp_path, real_time=True, firmware=source / "firmware") as tray:
        yield tray


def play_with_the_release(source, port, *lines):
    """`PORT` in a line stands for the option that names the tray."""
    path = os.pathsep.join(str(source / each) for each in ("host", "firmware"))
    lines = [line.replace("PORT", f"--port {port}") for line in lines]
    env = os.environ | {"PYTHONPATH": path}
    subprocess.run([sys.executable, "-c", PLAY, *lines], env=env, check=True)


def logged():
    return [row | {"undone_later": None} for row in rows("log")]


@pytest.mark.parametrize(
    ("ruled", "played", "kept_by"), [("", "PORT", "push"), ("PORT", "", "pull")]
)
def test_a_rule_that_the_released_push_left_on_one_side_is_not_lost(
    source, old_tray, ruled, played, kept_by
):
    evening = ("party add Ada", f"set deadlock risk {ruled}", "party push --yes PORT")
    play_with_the_release(source, old_tray.port, *evening, f"tide Mind --dice 3,1,1 {played}")
    assert "played apart" in run("status")[2]
    plain(f"party {kept_by} --yes --port", old_tray.port)
    assert one("status")["settings"]["deadlock"] == "risk"
    assert old_tray.ask("table.settings")["deadlock"] == "risk"


def test_what_the_released_firmware_lacks_is_refused_with_advice_and_a_slip_without(old_tray):
    with Logbook() as logbook, keeper_in_play(logbook, logbook.campaign(), old_tray.port) as tray:
        tray.send({"type": "cubes"})
        tray.send({"type": "undo", "of": 1})
        for new in (
            {"type": "redo", "of": 1},
            {"type": "cubes", "npc": "Tom"},
            {"type": "edit", "grant": [1, False, "map"]},
        ):
            with pytest.raises(Refusal, match=ADVICE):
                tray.send(new)
        with pytest.raises(Refusal, match=ADVICE):
            tray.set_next({"npc": "Tom"})
        with pytest.raises(Refusal, match=r"no field colour\.$"):
            tray.send({"type": "cubes", "colour": "red"})
        assert tray.table().seq == 2


def test_whoever_follows_a_released_tray_is_told_to_flash_it(old_tray):
    laptop = Laptop(old_tray.port)
    try:
        assert until(lambda: laptop.warnings) == [NOTICE]
    finally:
        laptop.close()


@pytest.mark.soak
def test_the_evening_goes_on_before_and_after_the_tray_is_flashed(source, tmp_path):
    image = released_tray.make(tmp_path, full=False)
    with plugged_in(image, runs=True) as port:
        play_with_the_release(
            source,
            port,
            "party add Ada Hands=4 Heart=2 Mind=3",
            "cubes --dice 1,1 --private",
            "party add Dee --campaign Reef",
            "tide Mind --dice 3,3,1 --cost Heart --as Dee --campaign Reef",
            "party push --yes PORT",
            "cubes --dice 6,6 --private --intent sneak PORT",
            "tide Mind --dice 3,3,1 --cost Heart --as Ada PORT",
        )
    table, unplugged = boot_and_roll(image)

    with plugged_in(image, runs=True) as port:
        assert one("undo --port", port)["of"] == unplugged
        assert ADVICE in refused("redo --port", port)
        assert one("cubes --private --port", port)["private"]
        before = logged()
        plain("flash --port", port)
    with plugged_in(image, runs=True) as port:
        assert one("choose restore --as Ada --port", port)["outcome"] == "effortless"
        plain("undo --port", port)
        plain("redo --port", port)
        assert one("undo --port", port)["table"] == table
        assert one("undo --port", port)["private"]
        assert one("roll d20+5 --dice 12 --port", port)["total"] == 17
        assert one("choose waive --as Dee --campaign Reef")["outcome"] == "effortless"
    assert logged()[: len(before)] == before
    assert [row["seq"] for row in before if row["private"]] == [2, unplugged - 2, unplugged + 2]
