"""Play moving between the laptop and the tray, in real Chromium."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from rolltray.logbook.database import FILE_NAME
from rolltray.tray.virtual import VirtualTray
from tests.support.command_line import one, plain, rows
from tests.web.devices import plug_in
from tests.web.player import click, holds, lacks, sees, tap, unfold, write


def test_a_form_and_a_draft_outlive_a_change_of_keeper(page, server, visit):
    plain("cubes --dice 1,1")
    other = visit(server.url)
    page.get_by_label("Private").check()
    unfold(page, "Stakes")
    write(page, "Intent", "up")
    click(page, "Correct #1")
    plug_in(other)
    sees(page, ".whose", "connected")
    write(page, "The right faces", "6 6")
    page.keyboard.press("Enter")
    sees(page, "#stage", "6 + 6 = 12")
    holds(page, "Intent", "up")
    expect(page.get_by_label("Private")).to_be_checked()
    page.keyboard.type("u")
    sees(page, "#stage", "1 + 1 = 2")


def test_only_parties_that_were_played_apart_are_asked_about(
    page, rolltray_home, tmp_path, monkeypatch
):
    def play_apart(here, there):
        click(page, "Unplug")
        sees(page, "#roll:disabled", "The tray is unplugged")
        click(page, "Play on here", "Put away")
        sees(page, ".whose", "Laptop's table")
        sees(page, "#tray", "Try the virtual tray")
        plain("party add", here)
        with VirtualTray(rolltray_home / "virtual") as tray, monkeypatch.context() as elsewhere:
            elsewhere.setenv("ROLLTRAY_HOME", str(tmp_path / "another laptop"))
            plain("party add", there, "--port", tray.url)
        plug_in(page)
        sees(page, ".differences", here, there, "absent")

    def party():
        expect(page.locator(".differences")).to_have_count(0)
        return [each["name"] for each in one("status")["characters"]]

    plain("party add Gone")
    plain("party add Kit")
    plain("party remove Gone")  # so the tray numbers Kit afresh
    plain("roll 3d6 --as Kit")
    click(page, "Kit", "Dice")
    plug_in(page)
    sees(page, ".recent", "3d6")
    plain("party remove Kit")
    play_apart("Ada", "Bo")
    click(page, "Keep the laptop's")
    assert party() == ["Player", "Ada"]
    play_apart("Cy", "Di")
    click(page, "Put away")
    sees(page, ".whose", "Laptop's table")
    click(page, "Keep the tray's")
    assert party() == ["Player", "Ada", "Di"]


def test_a_logbook_that_is_held_is_reported_and_the_trays_roll_comes_across(page, rolltray_home):
    plug_in(page)
    with closing(sqlite3.connect(rolltray_home / FILE_NAME, timeout=30)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        click(page, "ROLL")
        sees(page, "#banners", "The tray keeps its own rolls")
        lacks(page, ".whose", "connected")
        lacks(page, "#tray", "Push party")
        tap(page, 1, 1)
        sees(page, "#toast", "Nothing was done")
    sees(page, "#stage", "Player rolls 2d6")
    sees(page, ".whose", "connected")
    expect(page.locator(".banner")).to_have_count(0)
    assert [row["source"] for row in rows("log")] == ["rolled"]
    assert one("status")["keeper"] == "tray"
