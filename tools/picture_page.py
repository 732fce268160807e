"""Takes the manual's pictures of the table page and of a phone: python -m tools.picture_page"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shlex import split

from playwright.sync_api import Browser, expect, sync_playwright

GUIDE = Path(__file__).resolve().parent.parent / "docs/guide"
ROLLTRAY = [sys.executable, "-m", "rolltray"]
SETTLE_MS = 1500  # until the dice have stopped tumbling
PARTY = """
party edit --name Marin --colour Hands=yellow --colour Heart=red --colour Mind=blue
party edit --roll harpoon=1d8+3
party add Zoë Hands=4 Heart=2 Mind=3
party edit Zoë --colour Hands=green --colour Heart=pink --colour Mind=purple --ready Hands=2
"""
ROLLS = """
cubes --as Zoë --dice 4,5 --bank-for Marin
contest Marin:5,5 eel:4,4
roll "d20+5 adv" --vs 15 --dice 17,3
tide Mind --dice 3,3,1 --cost Heart --intent "read the tide tables"
"""


def run(lines: str) -> str:
    """What the commands printed."""
    commands = ([*ROLLTRAY, *split(line)] for line in lines.strip().splitlines())
    return "".join(subprocess.check_output(command, encoding="utf-8") for command in commands)


@contextmanager
def serving(options: str) -> Iterator[str]:
    """The address of a table page with a new data folder, which `run` uses too."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLLTRAY_HOME"] = home
        command = [*ROLLTRAY, "--no-browser", "--http-port", "0", *split(options)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield server.stdout.readline().split()[4]
            finally:
                server.terminate()


def picture_page(browser: Browser) -> None:
    with serving("--virtual") as address:
        page = browser.new_page(viewport={"width": 1366, "height": 860})
        page.goto(address)
        expect(page.locator(".whose")).to_contain_text("connected", timeout=30_000)
        page.get_by_role("button", name="+ Scene factor").click()
        page.keyboard.type("rain\n")
        expect(page.locator("#party")).to_contain_text("rain")
        page.locator("h1").click()  # so that no button shows focus or hover
        run(PARTY + ROLLS.lstrip())
        page.wait_for_timeout(SETTLE_MS)
        page.screenshot(path=GUIDE / "page.png")


def picture_phone(browser: Browser) -> None:
    with serving("--lan --listen 127.0.0.2"):
        run(PARTY + "party edit Zoë --trait acrobat=+1\nscene rain=-1")
        phone = browser.new_page(
            viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True
        )
        phone.goto(json.loads(run("seats --as Zoë --json"))["url"])
        for name in ("acrobat +1", "Face 3", "Face 5"):
            phone.get_by_role("button", name=name, exact=True).tap()
        expect(phone.get_by_label("Your last roll")).to_contain_text("Success")
        run('cubes --as Marin --dice 2,5 --scene rain --risk "the lantern goes out"')
        phone.wait_for_timeout(SETTLE_MS)
        phone.screenshot(path=GUIDE / "phone.png")


def main() -> None:
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        picture_page(browser)
        picture_phone(browser)


if __name__ == "__main__":
    main()
