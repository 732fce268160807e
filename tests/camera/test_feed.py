"""Capture through the real OpenCV and PyAV: on files, and on a stream served on loopback."""

import itertools
import sys
import threading
import time
from contextlib import closing

import av
import cv2
import numpy as np
import pytest

from rolltray.camera import feed, frames, source
from rolltray.camera.faults import CameraFault
from rolltray.camera.source import View
from tests.support.stream_server import Phone
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(frames, "STALL_S", 0.6)
    monkeypatch.setattr(feed, "RETRY_S", 0.05)
    monkeypatch.setattr(feed, "BLACK_S", 0.1)


@pytest.fixture(params=["OpenCV", "PyAV"])
def decoder(request, monkeypatch):
    if request.param == "PyAV":
        remove_ffmpeg(monkeypatch)


def remove_ffmpeg(monkeypatch):
    """As OpenCV is on Intel Macs and on Windows on ARM: it opens no video, and does not say why."""
    unopened = cv2.VideoCapture()
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: False)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: unopened)


def grey(level):
    return np.full((96, 128, 3), level, np.uint8)


def shows(live, level):
    return until(lambda: (f := live.next(0.1)) and abs(f.image.mean() - level) < 4 and f)


def becomes(live, status):
    return until(lambda: (now := live.status)[0] == status and now)[1]


def video(path, levels, fps=10):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, (128, 96))
    for level in levels:
        writer.write(grey(level))
    writer.release()
    return path


@pytest.fixture
def phone():
    with Phone(grey(100)) as served:
        yield served


@pytest.fixture
def live(phone):
    with closing(feed.open_feed(source.named(phone.url))) as opened:
        yield opened


def test_a_slow_reader_gets_the_newest_frame_and_not_a_queue(decoder, phone, live):
    shows(live, 100)
    for level in (130, 160, 190):
        phone.show(grey(level))
        sent = phone.sent
        until(lambda sent=sent: phone.sent > sent + 5)
    until(lambda: live._newest and live._newest.image.mean() > 180)  # its thread may lag
    newest = live.next(10)
    assert newest.image.mean() == pytest.approx(190, abs=4)
    assert newest.skipped > 5


@pytest.mark.parametrize("mood", ["stall", "drop"])
def test_a_stream_that_stops_is_reported_and_reopened(decoder, phone, live, mood):
    before = shows(live, 100)
    phone.mood = mood
    until(lambda: live.status[0] in ("stalled", "missing"))
    until(lambda: phone.connections > 1)
    phone.show(grey(200))
    phone.mood = "live"
    assert shows(live, 200).t > before.t
    assert becomes(live, "live") == ""


def test_black_is_told_apart_and_passes(phone, live):
    phone.show(grey(0))
    assert "only black" in becomes(live, "black")
    phone.show(grey(40))
    becomes(live, "live")


@pytest.mark.parametrize(
    ("mood", "status", "words"),
    [
        (403, "forbidden", "password"),
        (503, "busy", "in use"),
        ("<p>The camera is busy</p>", "busy", "in use"),
        (404, "missing", "not with video"),
        ("<p>Welcome</p>", "missing", "/video"),
    ],
)
def test_a_server_that_sends_no_video_says_why(decoder, phone, mood, status, words):
    phone.mood = mood
    with closing(feed.open_feed(source.named(phone.url))) as live:
        assert words in becomes(live, status)


def test_a_phone_that_is_off_is_missing(decoder):
    with Phone(grey(0)) as phone:
        pass
    with closing(feed.open_feed(source.named(phone.url))) as live:
        assert "does not answer" in becomes(live, "missing")


def test_a_password_is_used_and_never_shown(decoder, phone, capfd):
    phone.password = "dragon"
    wrong, right = (phone.url.replace("//", f"//gm:{word}@") for word in ("wyvern", "dragon"))
    with closing(feed.open_feed(source.named(wrong))) as live:
        assert "wyvern" not in becomes(live, "forbidden")
    with closing(feed.open_feed(source.named(right))) as live:
        shows(live, 100)
    assert capfd.readouterr() == ("", "")


def test_a_driver_that_hangs_is_left_behind(phone, monkeypatch):
    class Hanging:
        def read(self):
            calls.append(self)
            return (True, grey(50)) if len(calls) == 1 else (freed.wait(), grey(50))

        def release(self):
            calls.append("released")

    calls, freed, real = [], threading.Event(), frames.open_live
    monkeypatch.setattr(frames, "open_live", lambda it: real(it) if calls else Hanging())
    with closing(feed.open_feed(source.named(phone.url))) as live:
        shows(live, 100)
        freed.set()
        until(lambda: "released" in calls)
        assert live.next(10).image.mean() > 90


def test_a_file_gives_every_frame_with_its_own_time(decoder, tmp_path):
    path = video(tmp_path / "a.avi", [40, 80, 120, 160]).rename(tmp_path / "dés 100%d.avi")
    decoded = list(frames.recording(source.named(str(path))))
    assert [each.t for each in decoded] == pytest.approx([0, 0.1, 0.2, 0.3])
    assert [each.image.mean() for each in decoded] == pytest.approx([40, 80, 120, 160], abs=4)


@pytest.mark.parametrize("content", [b"", b"not a video at all" * 50])
def test_a_file_that_is_no_video_is_refused(decoder, tmp_path, content, capfd):
    (path := tmp_path / "broken.mp4").write_bytes(content)
    with pytest.raises(CameraFault, match="not a video"):
        list(frames.recording(source.named(str(path))))
    assert capfd.readouterr() == ("", "")


def test_without_ffmpeg_the_demo_clip_has_the_same_frames_at_the_same_times(monkeypatch):
    def thumbnails():
        first = itertools.islice(frames.recording(source.DEMO), 60)
        return [(each.t, each.image[::8, ::8].astype(int)) for each in first]

    by_opencv = thumbnails()
    remove_ffmpeg(monkeypatch)
    for (t, image), (its_t, its_image) in zip(thumbnails(), by_opencv, strict=True):
        assert t == pytest.approx(its_t)
        assert np.abs(image - its_image).mean() < 2


def test_a_phones_video_is_turned_upright(decoder, tmp_path):
    sideways = grey(0)
    sideways[:, 64:] = 200
    with av.open(path := str(tmp_path / "phone.mp4"), "w") as file:
        track = file.add_stream("mpeg4", 10, width=128, height=96)
        track.set_display_rotation(90)
        file.mux([*track.encode(av.VideoFrame.from_ndarray(sideways, "bgr24")), *track.encode()])
    (frame,) = frames.recording(source.named(path))
    assert np.abs(frame.image.astype(int) - np.rot90(sideways)).mean() < 4


def test_with_neither_ffmpeg_nor_pyav_nothing_is_called_damaged_or_missing(phone, monkeypatch):
    remove_ffmpeg(monkeypatch)
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "rolltray.camera.pyav_capture", raising=False)
    with pytest.raises(CameraFault, match="pip install av"):
        next(frames.recording(source.DEMO))
    with closing(feed.open_feed(source.named(phone.url))) as live:
        assert "no FFmpeg" in becomes(live, "failed")


def test_playback_keeps_to_real_time_and_loops_with_time_going_on(tmp_path):
    clip = source.named(str(video(tmp_path / "a.avi", [40, 80, 120])))
    with closing(feed.open_feed(clip, loop=True)) as played:
        began = time.monotonic()
        times = [until(lambda: played.next(0.05)).t for _ in range(7)]
        assert time.monotonic() - began >= times[-1] - 0.21 > 0.2
    assert times == sorted(set(times))
    with closing(feed.open_feed(clip)) as played:
        until(lambda: not played.next(0.05) and played.status[0] == "ended")


@pytest.mark.parametrize("rotation", source.ROTATIONS)
def test_the_area_is_a_part_of_the_upright_picture(rotation):
    image = np.arange(40 * 80 * 3, dtype=np.int32).reshape(40, 80, 3)
    upright = np.rot90(image, -rotation // 90)
    view = View(rotation, (0.25, 0.5, 0.5, 1.0))
    rows, columns = upright.shape[:2]
    assert np.array_equal(frames.framed(image, view, whole=True), upright)
    wanted = upright[rows // 2 :, columns // 4 : columns // 2]
    assert np.array_equal(frames.framed(image, view), wanted)
