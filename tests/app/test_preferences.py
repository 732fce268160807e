"""What another version, or a slip, left among the preferences never stops play."""

import pytest

from rolltray.capture.service import CameraService
from rolltray.logbook.book import Logbook
from tests.support.command_line import one, plain, refused

STREAM = {"kind": "stream", "name": "phone", "address": "http://127.0.0.1:1/"}


def prefer(name, value):
    with Logbook() as logbook:
        logbook.prefer(name, value)


def test_an_unknown_field_is_passed_over():
    prefer("camera", STREAM | {"zoom": 2})
    prefer("camera_views", {STREAM["address"]: {"rotation": 90, "mirror": True}})
    prefer("discord", {"on": False, "colour": "red"})
    with CameraService() as service:
        assert (service.state()["source"]["name"], service.state()["rotation"]) == ("phone", 90)
    assert plain("discord") == "Discord is off.\n"


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(STREAM | {"format": 2}, "newer Rolltray"), ({"kind": "stream"}, "name"), ([1], "array")],
)
def test_a_camera_that_cannot_be_read_is_off_with_the_reason_until_one_is_chosen(stored, cause):
    prefer("camera", stored)
    with CameraService() as service:
        service.start()
        state = service.state()
    assert (state["status"], cause in state["message"]) == ("off", True)
    assert "Choose one again" in refused("cubes --camera")
    assert one("camera demo")["chosen"]["kind"] == "demo"


def test_a_view_that_cannot_be_read_is_mended_the_way_that_its_message_says():
    prefer("camera", STREAM)
    prefer("camera_views", {STREAM["address"]: {"rotation": 45}})
    assert "--rotate 0 --area all" in refused("camera")
    assert one("camera --rotate 0 --area all")["rotation"] == 0


def test_discord_settings_that_cannot_be_read_do_not_stop_a_roll():
    prefer("discord", {"on": "yes"})
    assert one("cubes")["seq"] == 1
    assert "Set the webhook again" in plain("discord")
