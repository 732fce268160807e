"""The reference's lists of names, routes and samples say what the code and the fixtures have."""

import gzip
import importlib
import inspect
import json
import re
import tomllib
import zipfile

import pytest
from starlette.routing import Mount, WebSocketRoute

from rolltray.app import carrying
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from rolltray.parse import party_file, stored
from rolltray.web import requests, routes
from rolltray_core import records, wire
from rolltray_device.storage import settings
from tests.support.interpreter import ROOT

FIXTURES = ROOT / "tests/fixtures"
RELEASED_ACTIONS = ("command", "next", "campaign", "tray", "virtual", "camera", "discord")


def read(page):
    return (ROOT / "docs/reference" / page).read_text(encoding="utf-8")


def rows(text, second_cell):
    """Each piece of code in a table's first column, with the cell beside it."""
    found = re.findall(rf"^\| (`.*?`) \| ({second_cell}) \|", text, re.MULTILINE)
    return [(code, cell) for first, cell in found for code in re.findall("`(.*?)`", first)]


@pytest.mark.parametrize(("shown", "module"), rows(read("python.md"), r"`rolltray[\w.]*`"))
def test_a_supported_name_imports_and_takes_the_arguments_shown(shown, module):
    name, is_called, arguments = shown.removesuffix(")").partition("(")
    owner, _, member = name.partition(".")
    value = getattr(importlib.import_module(module.strip("`")), owner)
    if member and not is_called:
        assert hasattr(value, member) or member in inspect.get_annotations(value)
    elif is_called:
        parameters = inspect.signature(getattr(value, member) if member else value).parameters
        real = [
            each.name if each.default is each.empty else f"{each.name}={each.default!r}"
            for each in parameters.values()
            if each.name != "self"
        ]
        listed = arguments.split(", ") if arguments else []
        assert real[: len(listed)] == listed
        assert all("=" in each for each in real[len(listed) :])  # internal ones may follow


def test_the_python_examples_import_only_supported_names():
    page = read("python.md")
    listed = rows(page, r"`rolltray[\w.]*`")
    supported = {f"{module[1:-1]}.{re.match(r'[^.(]+', shown)[0]}" for shown, module in listed}
    supported |= {module[1:-1] for _, module in listed}
    imported = re.findall(r">>> from (rolltray\S*) import (\w+)", page)
    assert len(imported) > 5
    assert {f"{module}.{name}" for module, name in imported} - supported == set()


def served(app, prefix=""):
    for route in app.routes:
        path = prefix + route.path
        if isinstance(route, Mount):
            yield from served(route, path) if route.routes else [f"GET {path}/…"]
        elif isinstance(route, WebSocketRoute):
            yield f"WS {path}"
        elif path == "/api/{action}":
            yield from (f"POST /api/{action}" for action in requests.ACTIONS)
        else:
            yield from (f"{method} {path}" for method in route.methods - {"HEAD"})


def test_the_page_of_routes_has_each_route_once_with_its_promise():
    released = json.loads((ROOT / "tests/release/f23dd66.json").read_text(encoding="utf-8"))
    kept = {*released["routes"], *(f"/api/{action}" for action in RELEASED_ACTIONS)}

    def status(route):
        path = route.split()[1].removesuffix("/…")
        return "public" if path.startswith("/api/v1/") else "kept" if path in kept else "internal"

    app = routes.build(None, 0)
    hosts, players = (
        sorted(rows(part, "public|kept|internal"))
        for part in read("routes.md").split("## The players' address")
    )
    assert hosts == sorted((route, status(route)) for route in served(app))
    assert players == sorted((route, "internal") for route in served(app.state.players))


def formats():
    """Each stored format's version and samples, by its name."""
    table = read("formats.md").partition("\n## ")[0]
    return {
        name: (version, [FIXTURES / each for each in re.findall("`(.*?)`", samples)])
        for name, version, samples in re.findall(
            r"^\| \[?([^]|]+)\S* \| (.*?) \| .*? \| (`.*) \|$", table, re.MULTILINE
        )
    }


def test_the_page_of_formats_gives_todays_versions_and_names_every_sample():
    versions = {name: int(version) for name, (version, _) in formats().items() if version.isdigit()}
    assert versions == {
        "the logbook": database.SCHEMA_VERSION,
        "the laptop's settings": stored.FORMAT,
        "the party file": party_file.FORMAT,
        "a campaign's file": carrying.FORMAT,
        "the tray's journal": records.FORMAT,
        "the serial protocol": wire.PROTOCOL,
    }
    named = {path for _, samples in formats().values() for path in samples}
    assert [path for path in named if not path.exists()] == []
    # The rest are what the tests expect to find in a sample.
    assert {each.name for each in {*FIXTURES.glob("[!_.]*/*")} - named} <= {
        "log.jsonl",
        "status.json",
    }


@pytest.mark.parametrize(
    ("name", "version_of"),
    [
        # SQLite keeps user_version in these bytes of its header.
        ("the logbook", lambda path: int.from_bytes(gzip.decompress(path.read_bytes())[60:64])),
        ("the party file", lambda path: tomllib.loads(path.read_text(encoding="utf-8"))["format"]),
        (
            "a campaign's file",
            lambda path: json.loads(zipfile.Path(path, "campaign.json").read_bytes())["format"],
        ),
    ],
)
def test_every_version_has_a_sample(name, version_of):
    version, samples = formats()[name]
    assert {*map(version_of, samples)} == {*range(1, int(version) + 1)}


def test_the_page_of_formats_has_every_table_of_the_logbook_and_every_setting_of_the_tray():
    listed = {code for code, _ in rows(read("formats.md"), "[^|]*")}
    with Logbook() as logbook:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = {name for (name,) in logbook.db.execute(query)}
    assert (tables | settings.KNOWN.keys()) - listed == set()
