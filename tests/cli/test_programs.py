"""`rolltray pair` and `rolltray foundry`."""

import json
import zipfile

import pytest

from rolltray.app.programs.pairing import MOST_PAIRINGS
from tests.support.command_line import one, plain, refused, rows


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("http://localhost:30000/game", "http://localhost:30000"),
        ("HTTPS://Reef.Example:443/join?x#y", "https://reef.example"),
        ("https://gm:secret@würfel.example", "https://xn--wrfel-kva.example"),
        ("http://[::1]:30000", "http://[::1]:30000"),
    ],
)
def test_any_address_on_a_website_gives_its_origin_as_a_browser_spells_it(address, origin):
    assert one("pair Foundry --origin", address)["origin"] == origin


@pytest.mark.parametrize("address", ["*", "null", "", "localhost:30000", "http://", "http://a:b"])
def test_what_is_no_website_is_refused(address):
    assert "address bar" in refused("pair Foundry --origin", address)


def test_a_token_is_shown_once_and_is_not_kept(rolltray_home):
    token = one("pair Script")["token"]
    again = plain("pair script")
    assert "earlier token no longer works" in again
    assert rows("pair") == [{"name": "script", "origin": None}]
    kept = b"".join(path.read_bytes() for path in rolltray_home.glob("logbook*"))
    assert [each for each in (token, again.split()[-1]) if each.encode() in kept] == []
    assert "Paired: script" in refused("pair Foundry --revoke")
    for count in range(1, MOST_PAIRINGS):
        plain(f"pair P{count}")
    assert "Revoke one" in refused("pair Another")
    plain("pair SCRIPT --revoke")
    plain("pair Another")


def test_the_module_is_written_as_a_folder_or_a_zip_and_replaces_only_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for target in ("", "", ".", ".", "rolltray"):
        plain(f"foundry {target}")
    files = sorted(f"rolltray/{path.name}" for path in (tmp_path / "rolltray").iterdir())
    with zipfile.ZipFile("rolltray-foundry.zip") as archive:
        assert sorted(archive.namelist()) == files
        manifest = json.loads(archive.read("rolltray/module.json"))
    assert f"{manifest['id']}/{manifest['esmodules'][0]}" in files
    (tmp_path / "other/rolltray").mkdir(parents=True)
    for path in ("backup.zip", "other/rolltray/main.js"):
        (tmp_path / path).write_text("precious")
        assert "not this module" in refused("foundry", path.split("/")[0])
        assert (tmp_path / path).read_text() == "precious"
    assert "Data/modules" in refused("foundry no/such/folder")
