"""`watch`, `--camera` and `--photo`, through real capture and the real reader."""

import os
import subprocess
import sys
import threading

import cv2
import numpy as np
import pytest

from rolltray.camera import frames, source
from rolltray.capture import camera_check
from rolltray.cli import screen
from rolltray.cli.seat import sit
from rolltray.logbook import pictures, throws
from rolltray.logbook.book import Logbook
from rolltray.tray.virtual import VirtualTray
from tests.support import evenings
from tests.support.clips import clip, throwing
from tests.support.command_line import one, plain, ready, refused, rows, run
from tests.support.evenings import BLUE_D4, RED_D6, WHITE_D6
from tests.support.stream_server import Phone
from tests.support.waiting import until

pytestmark = pytest.mark.usefixtures("quick_clips")


@pytest.fixture(autouse=True)
def no_real_cameras(monkeypatch):
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: [])


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    return clip(tmp_path_factory.mktemp("clips") / "pair.avi", WHITE_D6, [3, 5])


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    return clip(tmp_path_factory.mktemp("clips") / "three.avi", WHITE_D6, [3, 5, 2])


def last_frame(path):
    return list(frames.recording(source.named(str(path))))[-1].image


def last_entry():
    with Logbook() as logbook:
        (entry,) = logbook.latest(logbook.campaign(), 1)
        return entry, pictures.jpeg(logbook, entry)


@pytest.mark.soak
def test_the_demo_shows_five_throws_and_nothing_else():
    found = rows("watch demo")
    assert [[(die["kind"], die["value"]) for die in each["dice"]] for each in found] == [
        [("d6", 3), ("d6", 6)],
        [("d4", 1), ("d4", 4), ("d4", 2)],
        [("d6", 4), ("d6", 2)],
        [("d6", 5), ("d6", 3)],
        [("d4", 3), ("d4", 2)],
    ]
    assert all(each["sure"] for each in found)
    assert [each["t"] for each in found] == sorted(each["t"] for each in found)


def test_a_recorded_throw_is_kept_once_and_apart_from_the_game(pair):
    assert plain("watch --record", pair).endswith("white d6: 3, white d6: 5  (recorded)\n")
    assert one("watch --record", pair)["recorded"] is False
    with Logbook() as logbook:
        assert list(throws.dice(logbook)) == [("d6", 3, "white"), ("d6", 5, "white")]
        assert logbook.cursor() == 0
    assert "drawn, not thrown" in refused("watch demo --record")


def test_only_the_area_is_read_or_saved(three, tmp_path):
    plain("camera --area 0,0,64,100 --snapshot", tmp_path / "seen.jpg", three)
    assert cv2.imread(str(tmp_path / "seen.jpg")).shape == (360, 409, 3)
    assert one("cubes --camera")["faces"] == [3, 5]


def test_a_sideways_phone_is_turned_upright_and_watched_live():
    def play():
        until(lambda: phone.sent > 20)
        for frame in frames:
            phone.show(frame)
            sent = phone.sent
            until(lambda sent=sent: phone.sent > sent + 1 or phone.mood == "drop")

    stage = evenings.felt_stage(fps=10, die_px=84)
    frames = [np.rot90(stage.shoot()).copy() for _ in throwing(stage, WHITE_D6, [3, 5])]
    frames = [frames[0]] * 15 + frames
    with Phone(frames[0], fps=30) as phone:
        plain(f"camera {phone.url} --rotate 90")
        threading.Thread(target=play, daemon=True).start()
        throw = one("watch --throws 1")
    assert [die["value"] for die in throw["dice"]] == [3, 5]
    assert throw["dice"][0]["box"][0] == pytest.approx(110, abs=15)


def test_cubes_waits_for_the_throw_and_keeps_its_proof(pair):
    plain("camera", pair)
    event = one("cubes --camera --mod rain=-1 --risk 'a fall' --private")
    assert (event["faces"], event["total"], event["source"]) == ([3, 5], 7, "camera")
    assert event["notes"] == {"factors": ["rain"], "risk": "a fall", "colours": ["white"] * 2}
    entry, picture = last_entry()
    assert entry.private
    assert cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR).shape == (160, 320, 3)


def test_tide_takes_the_pool_of_the_colour_thrown(tmp_path):
    plain("party edit Player --colour Mind=blue")
    plain("camera", clip(tmp_path / "d4.avi", BLUE_D4, [3, 1]))
    event = one("tide --camera --cost Heart")
    assert (event["pool"], event["faces"]) == ("Mind", [3, 1])
    assert ready() == {"Hands": 2, "Heart": 2, "Mind": 4}


def test_a_contest_in_one_throw_of_two_colours(tmp_path):
    plain("camera", clip(tmp_path / "c.avi", [RED_D6, WHITE_D6] * 2, [4, 5, 3, 5]))
    event = one("contest goblin elf+1 --camera --colour elf=Red")
    assert [(side["name"], side["total"]) for side in event["sides"]] == [
        ("goblin", 10),
        ("elf", 8),
    ]


def test_with_no_terminal_a_doubt_rolls_nothing(three):
    plain("camera", three)
    status, _, err = run("cubes --camera")
    assert status == 1
    assert "This roll takes 2 d6, not 3." in err.splitlines()[-1]
    assert rows("log") == []


@pytest.mark.skipif(sys.platform == "win32", reason="its console is not a pipe")
def test_on_a_terminal_a_doubt_is_asked_until_the_answer_fits(three, monkeypatch):
    plain("camera", three)
    reading, writing = os.pipe()
    os.write(writing, b"7,1\n5,2\n")
    os.close(writing)
    with open(reading) as keys:
        monkeypatch.setattr(sys, "stdin", keys)
        monkeypatch.setattr(screen, "is_interactive", lambda: True)
        status, out, err = run("cubes --camera")
    assert (status, "Press Enter for" in err) == (0, True)
    assert "5 + 2 = 7" in out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("cubes --camera --dice 3,5", "only one of --dice and --camera"),
        ("cubes --camera --mod 13", "net modifier"),
        ("tide Hands --count 3 --camera", "2 ready"),
        ("tide --cost Spleen --camera", "no pool called Spleen"),
        ("contest goblin --camera", "two sides"),
        ("contest a:1,2 b:3,4 --camera", "nothing to throw"),
        ("contest a b --colour a=red", "goes with --camera"),
        ("contest a b --camera --colour a=red --colour b=red", "of its own"),
    ],
)
def test_what_the_table_would_refuse_is_refused_before_the_throw(line, words):
    assert words in refused(line)


def test_a_photo_keeps_its_proof_too(pair, tmp_path):
    cv2.imwrite(str(photo := tmp_path / "roll.png"), last_frame(pair))
    event = one("contest goblin:6,6 elf --photo", photo)
    assert event["sides"][1]["faces"] == [3, 5]
    assert event["notes"] == {"colours": ["", "", "white", "white"], "photo": True}
    assert last_entry()[1].startswith(b"\xff\xd8")


def test_the_check_of_a_camera_reports_a_fault_or_the_picture(pair):
    with Logbook() as logbook, Phone(last_frame(pair)) as phone:
        assert [each.topic for each in camera_check.check_camera(logbook)] == ["choice"]
        plain("camera", phone.url)
        found = {each.topic: each.fine for each in camera_check.check_camera(logbook, 0.1)}
        assert all(found[topic] for topic in ("camera", "size", "focus", "light"))
        phone.mood = 403
        (fault,) = camera_check.check_camera(logbook)
        assert (fault.fine, "password" in fault.advice) == (False, True)


def test_a_roll_with_no_camera_loads_nothing_heavy():
    script = (
        "import atexit, sys; from rolltray.cli.main import main\n"
        "atexit.register(lambda: print({'cv2', 'numpy', 'rich'} & set(sys.modules)))\n"
        "main(['cubes'])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "set()"


def test_a_throw_is_resolved_on_the_trays_table_as_it_was_set_up_there(pair):
    plain("camera", pair)
    with VirtualTray() as tray:
        with sit(None, tray.url, as_json=True) as seat:
            seat.keeper.set_next({"modifier": -1})
        event = one(f"cubes --camera --port {tray.url}")
    assert (event["keeper"], event["faces"], event["total"]) == ("tray", [3, 5], 7)
    assert last_entry()[1]
