"""Install a program that the tests need from conda-forge, into .tools/NAME."""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

PROGRAMS = {
    "micropython": ["micropython 1.29.*"],  # its unix port runs the firmware's tests
    "firefox": ["firefox 157.*", "geckodriver"],
}
TOOLS = Path(__file__).resolve().parent.parent / ".tools"


async def fetch(name: str) -> None:
    records = await solve(["conda-forge"], PROGRAMS[name], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=TOOLS / name, show_progress=False)


if __name__ == "__main__":
    (program,) = sys.argv[1:]
    asyncio.run(fetch(program))
    sys.stdout.write(f"{program} is in {TOOLS / program}\n")
