"""The manual's examples print what it shows, and its links lead somewhere."""

import re

import pytest

from rolltray.parse import system_files
from tests.support.interpreter import ROOT
from tests.support.manual import PAGES, blocks, fenced, follow

# Whole programs, which need more than a data folder, and the test that runs each page's.
PROGRAMS = {
    "api.md": "tests/web/test_api.py",
    "add-a-game.md": "tests/games/test_new_game.py",
    "emulator.md": "tests/emulator/test_emulator.py",
    "journal.md": "tests/device/test_link.py",
}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def pages_with(*languages):
    return [page for page in PAGES if any(block.language in languages for block in fenced(page))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@each(pages_with("console", "pycon"))
def test_the_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    follow(page, tmp_path, monkeypatch)


@pytest.mark.parametrize(
    "example",
    [
        "```console\n$ rolltray roll d6 --dice 2\n#1  Player rolls 1d8...\n```",
        "```console\n$ rolltray roll d6 --dice 7\n```",
        "```console\n$ rolltray roll d6 --dice 7\n...\n```",
        "```console\n$ make run\n```",
        "1. In a list:\n\n   ```pycon\n   >>> 1 + 1\n   3\n   ```",
    ],
)
def test_a_wrong_example_is_caught(example, tmp_path, monkeypatch):
    (tmp_path / "page.md").write_text(example)
    with pytest.raises(AssertionError):
        follow(tmp_path / "page.md", tmp_path, monkeypatch)


@each(pages_with("python"))
def test_a_whole_program_has_a_test_of_its_own(page):
    assert page.name in PROGRAMS, "Write the example as a pycon block, or give it a test."
    assert page.name in (ROOT / PROGRAMS[page.name]).read_text(encoding="utf-8")


def test_every_system_that_ships_has_a_scene():
    scenes = "".join(blocks("guide/dice.md", "console"))
    shipped = [path.stem for path in system_files.SHIPPED.iterdir()]
    assert len(shipped) == 6
    assert [name for name in shipped if f"set system {name}\n" not in scenes] == []


@each(PAGES)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
