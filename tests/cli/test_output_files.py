"""A file that a command writes is whole or absent, and replaces nothing unrelated."""

import resource
import signal
from contextlib import contextmanager

import pytest

from tests.support.command_line import plain, refused, run
from tests.support.history import fill


@contextmanager
def room_for(size):
    """The system itself refuses to let any file grow past this size."""
    limits, handler = (
        resource.getrlimit(resource.RLIMIT_FSIZE),
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.mark.parametrize("form", ["csv", "jsonl", "markdown"])
def test_an_export_that_runs_out_of_room_leaves_nothing_in_the_retrys_way(form, out, rolltray_home):
    fill(rolltray_home, 600)
    with room_for(40_000):
        status, _, err = run(f"export --format {form} -o", out / "reef")
    assert (status, err.count("\n"), list(out.iterdir())) == (1, 1, [])
    assert f"Cannot write {out / 'reef'}" in err
    plain(f"export --format {form} -o", out / "reef")
    assert (out / "reef").read_bytes().decode() == plain(f"export --format {form}")


@pytest.mark.parametrize("content", [b"Buy milk", b'[project]\nname = "x"\n', b"\xff\xd8\xff"])
def test_saving_a_party_keeps_an_unrelated_file(content, out):
    (out / "notes.txt").write_bytes(content)
    assert "is there already" in refused("party save", out / "notes.txt")
    assert [each.read_bytes() for each in out.iterdir()] == [content]


@pytest.mark.parametrize(
    "before", ["", '[[characters]]\nname = "Old"\n', "# A Rolltray party. Load it\n[[charact"]
)
def test_a_party_is_saved_over_a_party_file_and_through_a_link(before, out):
    (out / "party.toml").write_text(before)
    (out / "party.toml").chmod(0o600)
    (out / "link").symlink_to("party.toml")
    plain("party save", out / "party.toml")
    plain("party add Ada")
    plain("party save", out / "link")
    assert "Ada" in (out / "party.toml").read_text()
    assert (out / "party.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", [".", "..", "/", "missing/party.toml", "x" * 300])
def test_a_party_is_not_saved_where_no_file_can_be(name, out, monkeypatch):
    monkeypatch.chdir(out)
    assert name in refused("party save", name)
    assert list(out.iterdir()) == []


@pytest.mark.parametrize("line", ["export -o", "campaign export -o", "party save"])
def test_a_folder_that_is_not_there_is_not_taken_for_a_file(line, tmp_path):
    assert "There is no folder" in refused(line, f"{tmp_path}/new/")
    assert not (tmp_path / "new").exists()


def test_an_export_says_if_its_name_is_another_formats(tmp_path):
    assert "For markdown, give --format markdown" in plain("export -o", tmp_path / "x.MD")
    assert (tmp_path / "x.MD").read_text("utf-8-sig").startswith("time,")
    assert "despite" not in plain("export -o", tmp_path / "x.csv")
