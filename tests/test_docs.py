"""The manual's examples run, and its links lead somewhere."""

import re

import pytest

from rolltray.parse import system_files
from tests.support.command_line import plain, ready, run
from tests.support.interpreter import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md")), *sorted(ROOT.glob("hardware/*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_command_lines_examples_can_be_typed_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(blocks("reference/commands.md", "sh")).splitlines()
    assert len(lines) > 30
    for line in lines:
        assert plain(line.removeprefix("rolltray "))


@pytest.mark.parametrize("scene", blocks("guide/dice.md", "console"), ids=lambda text: text[11:40])
def test_each_scene_with_dice_notation_prints_what_the_manual_shows(scene, rolltray_home):
    (own_system,) = blocks("guide/dice.md", "toml")
    (rolltray_home / "systems").mkdir(parents=True)
    (rolltray_home / "systems/ladder.toml").write_text(own_system, encoding="utf-8")
    steps = re.findall(r"^\$ rolltray (.*)\n((?:(?!\$ ).*\n)*)", scene, re.MULTILINE)
    assert steps
    for line, shown in steps:
        _, out, err = run(line)
        assert out + err == shown, line


def test_every_system_that_ships_has_a_scene():
    scenes = "".join(blocks("guide/dice.md", "console"))
    shipped = [path.stem for path in system_files.SHIPPED.iterdir()]
    assert len(shipped) == 6
    assert [name for name in shipped if f"set system {name}\n" not in scenes] == []


def test_the_engines_example_runs():
    (code,) = blocks("reference/engine.md", "python")
    scope = {}
    exec(code, scope)
    assert scope["event"]["outcome"] == "effortless"


def test_the_party_files_example_loads(tmp_path):
    (tmp_path / "party.toml").write_text(
        blocks("reference/formats.md", "toml")[0], encoding="utf-8"
    )
    plain("party load", tmp_path / "party.toml")
    assert ready() == {"Hands": 1, "Grit": 2}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
