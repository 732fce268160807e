"""Play a short scene on the table page in Chromium, for the manual: python -m tools.picture_page"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from shlex import split

from playwright.sync_api import expect, sync_playwright

PICTURE = Path(__file__).resolve().parent.parent / "docs/guide/page.png"
ROLLTRAY = [sys.executable, "-m", "rolltray"]
SCENE = """
party edit --name Marin --colour Hands=yellow --colour Heart=red --colour Mind=blue
party edit --roll harpoon=1d8+3
party add Zoë Hands=4 Heart=2 Mind=3
party edit Zoë --colour Hands=green --colour Heart=pink --colour Mind=purple --ready Hands=2
cubes --as Zoë --dice 4,5 --bank-for Marin
contest Marin:5,5 eel:4,4
roll "d20+5 adv" --vs 15 --dice 17,3
tide Mind --dice 3,3,1 --cost Heart --intent "read the tide tables"
"""


def main() -> None:
    command = [*ROLLTRAY, "--no-browser", "--http-port", "0", "--virtual"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert server.stdout
    try:
        with sync_playwright() as playwright:
            chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(viewport={"width": 1366, "height": 860})
            page.goto(server.stdout.readline().split()[4])
            expect(page.locator(".whose")).to_contain_text("connected", timeout=30_000)
            page.get_by_role("button", name="+ Scene factor").click()
            page.keyboard.type("rain\n")
            expect(page.locator("#party")).to_contain_text("rain")
            page.locator("h1").click()  # so that no button shows focus or hover
            for line in SCENE.strip().splitlines():
                subprocess.run([*ROLLTRAY, *split(line)], check=True, capture_output=True)
            page.wait_for_timeout(1500)
            page.screenshot(path=PICTURE)
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLLTRAY_HOME"] = home
        main()
