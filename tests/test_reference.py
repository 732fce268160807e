"""The reference's lists of names, routes and samples say what the code and the fixtures have."""

import importlib
import inspect
import json
import re

import pytest
from starlette.routing import Mount, WebSocketRoute

from rolltray.web import requests, routes
from tests.support.interpreter import ROOT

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
