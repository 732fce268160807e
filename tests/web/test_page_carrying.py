"""A campaign's file and a damaged logbook on the page, in real Chromium."""

import pytest

from tests.support.command_line import plain, rows
from tests.support.damage import change_event, path_in, query, zero_page
from tests.web.player import pick, sees

AS_IT_ENDS = r"(The logbook .* run: rolltray restore.*\n)?"


def test_a_campaign_is_exported_and_another_imported(page, tmp_path, monkeypatch):
    plain("cubes --dice 1,2")
    pick(page, "Campaign", "Rename, archive or carry…")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export Main").click()
    carried = tmp_path / download.value.suggested_filename
    download.value.save_as(carried)
    with monkeypatch.context() as patch:
        patch.setenv("ROLLTRAY_HOME", str(tmp_path / "theirs"))
        plain("campaign import", carried)
        plain("cubes --dice 5,6")
        plain("campaign export -o", tmp_path / "back.rolltray")
    (tmp_path / "notes.rolltray").write_text("Buy milk")
    page.get_by_label("Import a campaign").set_input_files(tmp_path / "notes.rolltray")
    sees(page, "dialog .refusal", "notes.rolltray is not a campaign's file")
    page.get_by_label("Import a campaign").set_input_files(tmp_path / "back.rolltray")
    sees(page, "dialog .refusal", "Main is up to date, with 1 event more")
    assert [each["total"] for each in rows("log")] == [3, 11]


def test_a_damaged_event_leaves_a_banner_and_the_rest_of_the_history(page, server, rolltray_home):
    server.may_say = AS_IT_ENDS
    for faces in ("1,2", "3,4", "5,6"):
        plain("cubes --dice", faces)
    change_event(path_in(rolltray_home), 2, b"{", b"\xff")
    sees(page, "#banners", "2 events can be read; 1 cannot be read")
    sees(page, "#history", "lost when the logbook was damaged")
    page.keyboard.press("r")
    sees(page, "#history", "#4")


def test_an_import_that_opens_another_campaign_says_so(page, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("ROLLTRAY_HOME", str(tmp_path / "theirs"))
        plain("campaign new Reef")
        plain("campaign export -o", tmp_path / "reef.rolltray")
    pick(page, "Campaign", "Rename, archive or carry…")
    page.get_by_label("Import a campaign").set_input_files(tmp_path / "reef.rolltray")
    sees(page, "#toast", "Reef is here")


@pytest.mark.parametrize(
    "spoil", [lambda path: zero_page(path, 1), lambda path: path.write_bytes(b"")]
)
def test_a_logbook_that_cannot_be_opened_leaves_the_way_out(spoil, page, server, rolltray_home):
    server.may_say = AS_IT_ENDS
    plain("cubes")
    plain("backup")
    sees(page, "#history", "#1")
    query(path_in(rolltray_home), "PRAGMA wal_checkpoint(TRUNCATE)")
    spoil(path_in(rolltray_home))
    page.reload()
    sees(page, "#banners", "run: rolltray restore")
