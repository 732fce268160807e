"""Install Rolltray in a new environment outside the checkout, and use it there as a player would.

With no argument it installs a wheel built from the checkout. An argument is installed instead, such
as git+file:///path/to/checkout.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Saves the demo clip's frame at some seconds as a photo, so that no photo need be kept.
SAVE_FRAME = """
import sys, cv2
from rolltray.camera.source import DEMO_CLIP
clip = cv2.VideoCapture(str(DEMO_CLIP))
clip.set(cv2.CAP_PROP_POS_MSEC, 1000 * float(sys.argv[1]))
cv2.imwrite("dice.jpg", clip.read()[1])
"""


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def install(folder: Path, source: str | None) -> Path:
    """Gives the folder of the new environment's programs."""
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = (programs / "python", "-m", "pip", "-q", "--disable-pip-version-check")
    if source is None:
        run(*pip, "wheel", "--no-deps", ROOT)
        source = str(next(folder.glob("*.whl")))
    run(*pip, "install", source)
    return programs


def open_page(rolltray: Path) -> None:
    command = [str(rolltray), "--no-browser", "--http-port", "0", "--virtual"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+/", server.stdout.readline())
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            web = ROOT / "host/rolltray/web"
            for path in web.glob("static/**/*.*"):
                assert fetch(address + path.relative_to(web).as_posix(), timeout=30).read(), path
            assert b"rolltray/main.js" in fetch(f"{address}api/programs/foundry.zip").read()
            assert b"table.js" in fetch(address).read()
            assert json.load(fetch(f"{address}api/state"))["state"]["table"]["characters"]
        finally:
            server.terminate()


def check(programs: Path) -> None:
    rolltray = programs / "rolltray"
    assert json.loads(run(rolltray, "cubes", "--dice", "3,5", "--json"))["outcome"] == "success"
    throws = [json.loads(line) for line in run(rolltray, "watch", "demo", "--json").splitlines()]
    assert {die["kind"] for throw in throws for die in throw["dice"]} == {"d6", "d4"}, throws
    run(programs / "python", "-c", SAVE_FRAME, throws[0]["t"])
    photo = json.loads(run(rolltray, "read", "dice.jpg", "--json"))
    seen = [sorted(die["value"] for die in each["dice"]) for each in (photo, throws[0])]
    assert seen[0] == seen[1], seen
    run(rolltray, "flash", "--to", "board")
    assert Path("board/main.py").exists()
    assert Path("board/rolltray_core/table.mpy").exists()
    run(rolltray, "foundry", ".")
    module = {path.name for path in Path("rolltray").iterdir()}
    assert module == {path.name for path in ROOT.glob("host/foundry/*.js")} | {"module.json"}
    open_page(rolltray)
    print(
        f"Installed, it rolls, finds {len(throws)} demo throws, reads a photo, flashes and serves."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["ROLLTRAY_HOME"] = str(Path(scratch, "home"))
        check(install(Path(scratch), sys.argv[1] if sys.argv[1:] else None))
        os.chdir(ROOT)
