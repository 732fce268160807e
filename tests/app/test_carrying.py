"""A campaign goes to another laptop in one file, and comes back."""

import json
import threading
import zipfile

import cv2
import pytest

from rolltray.app import carrying
from rolltray.discord import courier
from rolltray.logbook import pictures
from rolltray.logbook.book import Logbook
from rolltray.tray.virtual import VirtualTray
from tests.support import damage
from tests.support.command_line import one, plain, ready, refused, rows, run
from tests.support.damage import path_in, query
from tests.support.discord_server import Discord
from tests.web.devices import D6_AT_S, still


def totals(options=""):
    return [each["total"] for each in rows(f"log {options}") if "total" in each]


def names():
    return [each["name"] for each in rows("campaign list")]


@pytest.mark.parametrize("name", ["Main", "Cove", "Reef"])
def test_a_campaign_arrives_whole(name, on, carry):
    damage.start_from_the_sample(on("ours"))
    plain("campaign open", name)
    damage.play(1)
    plain("set private pinned")
    before = rows("log"), one("status"), plain("export --format markdown")
    assert carry("theirs")["outcome"] == "new"
    assert (rows("log"), one("status"), plain("export --format markdown")) == before
    with Logbook() as logbook:
        assert [len(pictures.jpeg(logbook, e) or "") for e in logbook.entries()].count(6004) == 1
    assert one("cubes")["private"]
    assert one("restore")["damaged"] is False


def test_its_taught_dice_come_once_and_take_no_other_dies_name(on, carry, tmp_path):
    cv2.imwrite(str(tmp_path / "pair.png"), still(D6_AT_S))
    damage.start_from_the_sample(on("ours"))
    assert carry("plain", "Reef")["events"]
    assert rows("dice list") == []
    damage.start_from_the_sample(on("other"))
    query(path_in(on("other")), "UPDATE die_examples SET jpeg = jpeg || x'ffd9', digest = x''")
    query(path_in(on("other")), "UPDATE die_examples SET jpeg = CAST(jpeg AS BLOB)")
    on("ours")
    plain("cubes")
    carry("other")
    assert [each["name"] for each in rows("dice list")] == ["Bones", "Bones (2)"]
    on("ours")
    carry("theirs")
    assert [die["name"] for die in one("read", tmp_path / "pair.png")["dice"]] == ["Bones"] * 2
    plain("cubes")
    carry("ours")
    assert (one("dice list")["owner"], one("dice list")["name"]) == ("Zoë", "Bones")


def test_no_secret_and_no_other_campaign_travels(on, carry):
    home = on("ours")
    damage.start_from_the_sample(home)
    with Discord() as discord:
        plain("discord --campaign Reef", discord.url)
    kept = "SELECT token FROM seats UNION SELECT digest FROM pairings UNION SELECT 'Zoë'"
    secrets = [discord.url.rpartition("/")[2], *(each for (each,) in query(path_in(home), kept))]
    with zipfile.ZipFile(carry("theirs", "Reef")["file"]) as archive:
        packed = b"".join(map(archive.read, archive.namelist()))
    assert [each for each in secrets if each.encode() in packed] == []
    assert b"listen" in packed


def test_importing_twice_or_an_older_file_changes_nothing(carry):
    plain("cubes --dice 1,1")
    file = carry("theirs")["file"]
    plain("cubes --dice 2,2")
    assert "Nothing was changed" in plain("campaign import", file)
    assert (names(), totals()) == (["Main"], [2, 4])


def test_a_name_that_is_taken_gets_a_number_or_the_one_asked_for(on, carry, tmp_path):
    for laptop in ("theirs", "third", "ours"):
        on(laptop)
        plain("cubes --dice", "1,1" if laptop == "ours" else "6,6")
    file = carry("theirs")["file"]
    assert (names(), totals(), totals("--campaign Main")) == (["Main", "Main (2)"], [2], [12])
    on("third")
    assert "already" in refused("campaign import --name main", file)
    assert "Reef is here" in plain("campaign import --name Reef", file)


def test_it_comes_back_with_more_play_and_discord_only_deletes(on, carry):
    with Discord() as discord:
        plain("discord", discord.url)
        plain("cubes --dice 1,1")
        plain("cubes --dice 2,2")
        with Logbook() as logbook:
            courier.deliver(logbook, threading.Event(), 1)
        carry("theirs")
        for line in ("undo", "hide 1", "party add Ada Grit=2", "cubes --dice 3,3"):
            plain(line)
        there = rows("log")
        plain("campaign rename Main Reef")
        assert (carry("ours")["events"], names(), rows("log")) == (4, ["Main"], there)
        plain("cubes --dice 4,4")
        with Logbook() as logbook:
            courier.deliver(logbook, threading.Event(), 1)
    assert ready("--as Ada") == {"Grit": 2}
    assert ["= 4" in each or "= 8" in each for each in discord.messages.values()] == [True] * 2


def test_if_both_played_on_both_stories_are_kept_and_so_are_secrets(on, carry):
    plain("cubes --dice 1,1")
    carry("theirs")
    plain("cubes --dice 2,2")
    on("ours")
    plain("cubes --dice 3,3")
    plain("hide 1")
    on("theirs")
    back = carry("ours")
    assert (back["outcome"], totals(), totals("--campaign Main")) == ("apart", [2, 4], [2, 6])
    assert rows("log")[0]["private"]
    assert one("campaign import", back["file"])["outcome"] == "known"
    on("theirs")
    plain("cubes --dice 4,4")
    assert (carry("ours")["outcome"], totals()) == ("updated", [2, 4, 8])
    plain("undo")
    assert (carry("theirs")["outcome"], rows("log")[2]["undone_later"]) == ("updated", True)
    assert one("restore")["damaged"] is False


@pytest.mark.parametrize("is_tray_first", [False, True])
def test_the_tray_comes_too(is_tray_first, on, carry):
    with VirtualTray() as tray:
        port = f"--port {tray.url}"
        plain("campaign new Reef")
        plain(f"party add Ada Grit=2 {port}")
        plain(f"cubes --dice 1,1 {port}")
        if is_tray_first:  # its table then joins the campaign that is open there
            on("theirs")
            plain(f"status {port}")
            on("ours")
        carry("theirs")
        plain(f"cubes --dice 2,2 --as Ada {port}")
        assert totals() == [2, 4]
        assert (carry("ours")["outcome"], totals()) == ("updated", [2, 4])
        plain(f"cubes --dice 3,3 --as Ada {port}")
        assert totals() == [2, 4, 6]


def repacked(file, name, change):
    with zipfile.ZipFile(file) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for each, data in parts.items():
            archive.writestr(each, change(data) if each == name else data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "cut short"),
        (lambda file: damage.write_at(file, 900, b"spoilt"), "damaged"),
        (lambda file: repacked(file, "logbook.sqlite3", lambda data: data[:9000]), "damaged"),
        (lambda file: repacked(file, "campaign.json", lambda _: b"[]"), "damaged"),
        (lambda file: repacked(file, "campaign.json", lambda _: b'{"format": 2}'), "newer"),
        (lambda file: zipfile.ZipFile(file, "w").close(), "not a campaign's file"),
        (lambda file: file.write_text("Buy milk"), "not a campaign's file"),
        (lambda file: file.write_bytes(b""), "not a campaign's file"),
        (lambda file: file.unlink() or file.symlink_to("/dev/zero"), "no file"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_changes_nothing(spoil, cause, on, tmp_path):
    plain("cubes")
    plain("campaign export -o", tmp_path / "file")
    spoil(tmp_path / "file")
    on("theirs")
    assert cause in refused("campaign import", tmp_path / "file")
    assert (names(), rows("log")) == (["Main"], [])


def test_a_file_that_unpacks_past_the_limit_is_refused(on, tmp_path, monkeypatch):
    plain("campaign export -o", tmp_path / "file")
    monkeypatch.setattr(carrying, "MAX_BYTES", 1000)
    assert "over the limit" in refused("campaign import", tmp_path / "file")


def test_a_damaged_logbooks_campaign_is_exported_as_far_as_it_can_be_read(on, tmp_path):
    plain("cubes --dice 1,1")
    plain("cubes --dice 2,2")
    damage.change_event(path_in(on("ours")), 1, b"faces", b"fbces")
    status, out, err = run("campaign export --json -o", tmp_path)
    assert (status, "1 cannot be read" in err) == (1, True)
    on("theirs")
    plain("campaign import", json.loads(out)["file"])
    assert "lost when the logbook was damaged" in plain("log")
    assert totals() == [4]
