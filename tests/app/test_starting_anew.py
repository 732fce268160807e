"""Giving a damaged logbook up is asked about, and can be taken back."""

import io

import pytest

from tests.support.command_line import one, plain, rows, run
from tests.support.damage import change_event, path_in
from tests.support.discord_server import Discord, deliver


@pytest.fixture
def damaged(on):
    path = path_in(on("ours"))
    plain("cubes --dice 1,1")
    plain("backup")
    plain("cubes --dice 2,2")
    plain("cubes --dice 3,3")
    change_event(path, 2, b"{", b"[")
    return path


def way_back(said):
    return said.partition("run: rolltray ")[2].splitlines()[0]


def test_a_script_is_told_what_it_would_give_up(damaged):
    before = damaged.read_bytes()
    status, _, err = run("restore --anew")
    assert (status, "would save 2 events" in err, "Add --yes" in err) == (1, True, True)
    assert damaged.read_bytes() == before


@pytest.mark.parametrize(("answer", "is_kept"), [("\n", True), ("n\n", True), ("y\n", False)])
def test_a_person_is_asked(answer, is_kept, damaged, monkeypatch):
    monkeypatch.setattr("rolltray.cli.screen.is_interactive", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert "would save 2 events" in run("restore --anew")[1]
    assert damaged.exists() == is_kept


def test_the_way_back_loses_neither_story_and_mixes_no_channels(damaged):
    with Discord() as old, Discord() as new:
        plain("discord", old.url)
        back = way_back(plain("restore --anew --yes"))
        plain("discord", new.url)
        plain("cubes --dice 6,6 --private")
        forth = way_back(plain(back))
        assert [each["total"] for each in rows("log")] == [2, 6]
        plain("cubes")
        deliver()
        assert (len(old.messages), len(new.messages)) == (1, 0)
    plain(forth)
    assert one("log")["total"] == 12


def test_any_other_folder_is_refused_with_the_right_ones_named(damaged, tmp_path):
    kept_in = one("restore --anew --yes")["kept_in"]
    for folder in (tmp_path, damaged.parent):
        status, _, err = run("restore --from", folder)
        assert (status, kept_in in err) == (1, True)


@pytest.mark.parametrize("content", [b"", b"not a logbook" * 400])
def test_with_nothing_to_save_every_command_names_the_one_way_out(content, rolltray_home):
    plain("cubes")
    path_in(rolltray_home).write_bytes(content)
    for line in ("log", "restore", "log", "cubes", "export", "backup"):
        assert run(line)[2].endswith("run: rolltray restore --anew\n"), line
    plain("restore --anew")
    assert one("cubes")["seq"] == 1
