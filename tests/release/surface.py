"""Describes all that a program can rely on: python -m tests.release.surface > REVISION.json

It is run once for each release, on that release's code. `test_release.py` holds today's code to it.
"""

import ast
import importlib
import inspect
import json
import os
import tempfile
from contextlib import chdir
from dataclasses import fields, is_dataclass
from pathlib import Path
from unittest import mock

import cv2
import httpx
import typer
from rolltray.web.app import build

import rolltray
import rolltray_core
import rolltray_device
from rolltray.camera.source import DEMO_CLIP
from rolltray.cli.main import app
from tests.support import command_line
from tests.support.page import Server

NOT_IMPORTABLE = ("rolltray.__main__", "rolltray_device.board", "rolltray_device.main")
COMMAND_LINES = """
party add Bo --rolled --dice 1,1,2,2,4,4
party edit Bo --colour Mind=red --add-aid 2
cubes --as Bo --dice 6,6 --mod rain=-1 --difficulty easy --aid Al --use-aid --bank-for Bo --intent x
contest Bo+1:5,5 orc:4,4 --risk orc:x
tide Mind --dice 3,3,1 --cost Heart --terms x
status
choose restore
correct 5 1,1,2
choose sacrifice Hands
rest Mind --note x
sleep --all
set deadlock risk
set active Bo
party save party.toml
party load party.toml
party remove Player
undo
odds
odds Bo orc
log
fairness
read dice.png
watch demo --throws 1
camera demo
"""
PAGE_REQUESTS = [
    ("next", {"fields": {"modifier": 1}, "notes": {"intent": "x"}, "private": True}),
    ("command", {"command": {"type": "cubes", "faces": "3 5"}}),
    ("next", {"fields": {"game": "contest", "sides": [{"name": "a"}, {"name": "b"}]}}),
    ("command", {"command": {"type": "contest", "faces": "1 2 3 4"}}),
    ("next", {"fields": {"game": "tide", "pool": "Mind"}}),
    ("command", {"command": {"type": "tide", "faces": [3, 3, 1]}}),
    ("discord", {"off": True}),
    ("camera", {"step": "stop"}),
    ("virtual", {"step": "away"}),
    ("tray", {"step": "dismiss"}),
    ("campaign", {"name": "Reef"}),
]


def signature(function):
    """Each parameter as its name, its kind, and whether it may be left out."""
    parameters = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, each.default is not each.empty] for each in parameters]


def describe(value):
    if inspect.isfunction(inspect.unwrap(value)):
        return {"call": signature(value)}
    if not inspect.isclass(value) or not value.__module__.startswith("rolltray"):
        return {}
    members = {
        name: {"call": signature(member)} if inspect.isfunction(member) else {}
        for name, member in inspect.getmembers(value)
        if not name.startswith("_") or (name == "__init__" and inspect.isfunction(member))
    }
    declared = {each.name: {} for each in fields(value)} if is_dataclass(value) else {}
    return {"members": declared | members}


def defined_in(path):
    """The public names that a module's own statements make, as opposed to those it imports."""
    for statement in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    yield node.id


def modules():
    found = {}
    for package in (rolltray_core, rolltray_device, rolltray):
        root = Path(package.__file__).parent
        for path in sorted(root.rglob("*.py")):
            parts = path.relative_to(root.parent).with_suffix("").parts
            name = ".".join(parts).removesuffix(".__init__")
            if name not in NOT_IMPORTABLE and not name.rpartition(".")[2].startswith("_"):
                module = importlib.import_module(name)
                found[name] = {
                    each: describe(getattr(module, each))
                    for each in defined_in(path)
                    if hasattr(module, each) and each[0] != "_" and each != "TYPE_CHECKING"
                }
    return found


def commands(command=None, path="rolltray"):
    """For each command, its options' spellings, and its arguments by their place."""
    command = command or typer.main.get_command(app)
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    takes = {f"argument {at}": each.required for at, each in enumerate(arguments, 1)}
    for option in (each for each in command.params if each not in arguments):
        takes |= dict.fromkeys(option.opts + option.secondary_opts, option.required)
    found = {path: takes}
    if hasattr(command, "list_commands"):
        context = typer.Context(command)
        for name in command.list_commands(context):
            found |= commands(command.get_command(context, name), f"{path} {name}")
    return found


def routes():
    return {
        route.path: sorted(getattr(route, "methods", None) or []) for route in build(None, 0).routes
    }


def field_paths(value, path=""):
    """Every field in a JSON value, such as `characters[].pools[].name`."""
    if isinstance(value, list):
        return {found for each in value for found in field_paths(each, path + "[]")}
    if not isinstance(value, dict):
        return {path}
    return {path}.union(*(field_paths(each, f"{path}.{key}") for key, each in value.items()))


def command_fields(folder):
    clip = cv2.VideoCapture(str(DEMO_CLIP))
    clip.set(cv2.CAP_PROP_POS_MSEC, 4500)
    cv2.imwrite(str(folder / "dice.png"), clip.read()[1])
    found = {}
    with chdir(folder), mock.patch.dict(os.environ, ROLLTRAY_HOME=str(folder / "terminal")):
        for line in COMMAND_LINES.strip().splitlines():
            found[line] = sorted(field_paths(command_line.rows(line)))
    return found


def page_fields(folder):
    with (
        Server(folder / "page") as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        states = [client.post(f"/api/{name}", json=body) for name, body in PAGE_REQUESTS[:-1]]
        replies = {
            path: [client.get(path)]
            for path in ("/api/history?before=99", "/api/fairness", "/api/camera/list")
        }
        states.append(client.post(f"/api/{PAGE_REQUESTS[-1][0]}", json=PAGE_REQUESTS[-1][1]))
        replies["/api/state"] = [*states, client.get("/api/state")]
    return {
        path: sorted(field_paths([reply.raise_for_status().json() for reply in each]))
        for path, each in replies.items()
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        surface = {
            "modules": modules(),
            "commands": commands(),
            "routes": routes(),
            "command_fields": command_fields(Path(scratch)),
            "page_fields": page_fields(Path(scratch)),
        }
    parts = [
        f"{json.dumps(part)}: {{\n"
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in rows.items())
        + "\n}"
        for part, rows in surface.items()
    ]
    print("{\n" + ",\n".join(parts) + "\n}")
