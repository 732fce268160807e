"""Install Rolltray in a new environment outside the checkout, and use it there as a player would.

It is installed from a wheel, and then from a git URL. Both are made from the working tree. An
argument is installed instead of them, such as the URL of a published repository.
"""

import contextlib
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from training.render import pieces, staging, tables
from training.render.camera import Camera
from training.render.materials import Material
from training.render.scene import Scene, render

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "host/rolltray/web/static"
PHONES_ADDRESS = "127.0.0.2"  # on this machine, and not the page's
# Starts a folder of firmware on the stand-in Pico, and rolls a 3 and a 5.
ROLL_ON_THE_TRAY = """
import sys
from tests.standin.rig import Rig
with Rig(sys.argv[1], firmware=sys.argv[2]) as tray:
    print(tray.load(3, 5).press("ROLL").event["total"], repr(tray.ask("journal.faults()")))
"""


def run(*command: object, folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def answers(*command: object) -> list[Any]:
    return [json.loads(line) for line in run(*command, "--json").splitlines()]


def fetch(url: str, token: str = "", body: object = None) -> bytes:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    data = None if body is None else json.dumps(body).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, data, headers), timeout=60) as reply:
        return bytes(reply.read())


def sources(folder: Path, pip: tuple[object, ...]) -> Iterator[tuple[str, object]]:
    run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    yield "a wheel", next(folder.glob("*.whl"))
    repository = folder / "rolltray.git"
    run("git", "init", "-q", "--bare", repository)
    author = ("-c", "user.name=Rolltray", "-c", "user.email=", "-c", "commit.gpgsign=false")
    git = ("git", *author, "--git-dir", repository, "--work-tree", ROOT)
    run(*git, "add", "--all", folder=ROOT)
    run(*git, "commit", "-q", "-m", "The working tree", folder=ROOT)
    yield "a git URL", f"git+{repository.as_uri()}"


def draw_a_d20(path: Path, face: int) -> None:
    rng = np.random.default_rng(0)
    die = pieces.die(rng, "other", "d20", staging.Props().typefaces[0], Material()).showing(face)
    camera = Camera(640, 360, distance_mm=120, tilt_deg=10)
    cv2.imwrite(str(path), render(Scene(camera, tables.felt(rng), [die])).image)


def check_dice(rolltray: Path) -> None:
    assert answers(rolltray, "cubes", "--dice", "3,5")[0]["outcome"] == "success"
    (move,) = answers(rolltray, "roll", "2d6", "--system", "pbta", "--dice", "6,5")
    assert move["outcome"] == "strong hit", move
    draw_a_d20(Path("d20.png"), 17)
    (roll,) = answers(rolltray, "roll", "d20+5", "--photo", "d20.png")
    assert (roll["faces"], roll["total"]) == ([17], 22), roll
    throws = answers(rolltray, "watch", "demo")
    assert {die["kind"] for throw in throws for die in throw["dice"]} >= {"d6", "d4"}, throws


def check_firmware(rolltray: Path) -> None:
    run(rolltray, "flash", "--to", "board")
    rolled = run(
        sys.executable, "-c", ROLL_ON_THE_TRAY, Path.cwd(), Path.cwd() / "board", folder=ROOT
    )
    assert rolled == "8 ''\n", rolled
    meanings = (ROOT / "firmware/rolltray_device/ui/meanings.txt").read_bytes()
    assert [path.read_bytes() for path in Path("board").rglob("meanings.txt")] == [meanings]


def foundry_module() -> dict[str, bytes]:
    shipped = [*ROOT.glob("host/foundry/*.js"), ROOT / "host/foundry/module.json"]
    return {f"rolltray/{path.name}": path.read_bytes() for path in shipped}


def check_foundry(rolltray: Path) -> None:
    run(rolltray, "foundry", ".")
    written = {path.as_posix(): path.read_bytes() for path in Path("rolltray").iterdir()}
    assert written == foundry_module(), sorted(written)


def check_server(rolltray: Path) -> None:
    options = ["--no-browser", "--http-port", "0", "--virtual", "--lan", "--listen", PHONES_ADDRESS]
    with subprocess.Popen([rolltray, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            said = server.stdout.readline() + server.stdout.readline()
            (page,) = re.findall(r"The table is at (http://\S+/)", said)
            ((phones, code),) = re.findall(r"Players join at (http://\S+/)#\w+=(\S+)", said)
            check_page(page)
            check_seat(phones, code, rolltray)
        finally:
            server.terminate()


def check_page(address: str) -> None:
    assert b"table.js" in fetch(address)
    for path in STATIC.rglob("*.*"):
        served = fetch(f"{address}static/{path.relative_to(STATIC).as_posix()}")
        assert served == path.read_bytes(), path
    assert json.loads(fetch(f"{address}api/state"))["state"]["table"]["characters"]
    with zipfile.ZipFile(io.BytesIO(fetch(f"{address}api/programs/foundry.zip"))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == foundry_module()


def check_seat(address: str, code: str, rolltray: Path) -> None:
    assert fetch(address) == (STATIC / "phone/index.html").read_bytes()
    assert fetch(f"{address}static/phone/main.js") == (STATIC / "phone/main.js").read_bytes()
    joining = {"id": "a-phone-that-joins", "character": "Ada", "new": True}
    token = json.loads(fetch(f"{address}join", code, joining))["token"]
    roll = {"type": "cubes", "id": "its-first-roll", "faces": [6, 4]}
    state = json.loads(fetch(f"{address}seat/command", token, {"command": roll}))["state"]
    assert state["seat"]["characters"] == ["Ada"], state
    (logged,) = answers(rolltray, "log", "--last", "1")
    assert (logged["character"], logged["total"]) == ("Ada", 10), logged


def main(folder: Path) -> None:
    os.environ.pop("PYTHONPATH", None)
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = (programs / "python", "-m", "pip", "-q", "--disable-pip-version-check")
    ways = [(given, given) for given in sys.argv[1:]] or sources(folder, pip)
    for way, source in ways:
        run(*pip, "install", "--no-compile", source)
        with contextlib.chdir(tempfile.mkdtemp(dir=folder)):
            os.environ["ROLLTRAY_HOME"] = str(Path("home").resolve())
            for check in (check_dice, check_firmware, check_foundry, check_server):
                check(programs / "rolltray")
        print(
            f"Installed from {way}, it reads a d20, serves the page and a phone's seat,"
            " and writes the firmware and the Foundry module."
        )
        run(*pip, "uninstall", "--yes", "rolltray")  # what it depends on stays, to save time


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
