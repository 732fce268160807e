"""A program that was written against a release still works. Anything may be added, and no more.

The serial messages are held to the release by its recorded conversation, in tests/fixtures.
"""

import importlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from rolltray.tray.flash import image as flash_image
from tests.release import surface
from tests.support.interpreter import FIRMWARE, run_micropython

pytestmark = pytest.mark.parametrize(
    "release",
    [
        pytest.param(json.loads(path.read_text(encoding="utf-8")), id=path.stem)
        for path in sorted(Path(__file__).parent.glob("*.json"))
    ],
)
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def takes_the_same_calls(then, now):
    """Whether each parameter kept its name, place and default, and each new one is optional."""
    places = [[name for name, kind, _ in each if kind in POSITIONAL] for each in (then, now)]
    optional = [
        {name: may_lack or kind.startswith("VAR") for name, kind, may_lack in each}
        for each in (then, now)
    ]
    return (
        places[1][: len(places[0])] == places[0]
        and optional[0].keys() <= optional[1].keys()
        and all(
            may_lack or not optional[0].get(name, True) for name, may_lack in optional[1].items()
        )
    )


def breaks(name, then, now):
    if now is None:
        yield f"{name} is gone"
        return
    if "call" in then and not ("call" in now and takes_the_same_calls(then["call"], now["call"])):
        yield f"{name} takes other arguments"
    for member, described in then.get("members", {}).items():
        yield from breaks(f"{name}.{member}", described, now.get("members", {}).get(member))


def test_every_name_imports_and_takes_the_same_arguments(release):
    found = []
    for path, names in release["modules"].items():
        module = importlib.import_module(path)
        for name, then in names.items():
            now = surface.describe(getattr(module, name)) if hasattr(module, name) else None
            found += breaks(f"{path}.{name}", then, now)
    assert found == []


@pytest.mark.parametrize("package", ["rolltray_core", "rolltray_device"])
def test_the_firmwares_modules_import_without_the_laptops_being_imported_first(release, package):
    paths = [path for path in release["modules"] if path.split(".")[0] == package]
    subprocess.run([sys.executable, "-c", f"import {', '.join(paths)}"], check=True)


@pytest.mark.parametrize("is_flashed", [False, True])
def test_the_cores_names_import_on_micropython(release, is_flashed, tmp_path):
    if is_flashed:
        flash_image.write(tmp_path)
    lines = [
        f"from {path} import {name}"
        for path, names in release["modules"].items()
        for name in names
        if path.startswith("rolltray_core") and path != "rolltray_core.shapes"  # types alone
    ]
    script = "\n".join([*lines, "print('done')"])
    assert run_micropython("-c", script, path=[tmp_path if is_flashed else FIRMWARE]) == "done\n"


def test_every_command_keeps_its_options_and_needs_no_more(release):
    today = surface.commands()
    for command, then in release["commands"].items():
        assert then.keys() <= today[command].keys(), command
        assert all(then.get(each) for each, needed in today[command].items() if needed), command


def test_every_route_keeps_its_methods(release):
    today = surface.routes()
    for path, methods in release["routes"].items():
        assert set(methods) <= set(today[path]), path


@pytest.mark.parametrize("part", ["command_fields", "page_fields"])
def test_json_keeps_its_fields(release, part, tmp_path):
    today = getattr(surface, part)(tmp_path)
    lost = {key: set(then) - set(today[key]) for key, then in release[part].items()}
    assert {key: fields for key, fields in lost.items() if fields} == {}
