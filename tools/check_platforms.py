"""Check that every locked package has a wheel on every platform, and list those that have none.

uv looks up the locks' wheels, and the list goes into docs/reference/platforms.md. With it goes a
digest of the locks and the list, so that a test can tell without the network whether the list is
still true.
"""

import hashlib
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/reference/platforms.md"
LOCKS = {"running": ROOT / "requirements-run.lock", "tests": ROOT / "requirements.lock"}
PYTHONS = ((3, 11), (3, 12), (3, 13), (3, 14), (3, 15))
OLDEST_MACOS, OLDEST_GLIBC_MINOR = (14, 0), 28
_LIST = re.compile(r"<!-- make platforms: (?P<digest>\w*) -->\n\n(?P<table>(?:\|.*\n)*)")
_OS_NAMES = {"win32": ("nt", "Windows"), "darwin": ("posix", "Darwin"), "linux": ("posix", "Linux")}

Package = dict[str, Any]  # as a pylock.toml has it


@dataclass(frozen=True)
class Platform:
    name: str
    system: str
    machine: str

    def environment(self, python: tuple[int, int]) -> dict[str, str]:
        """What a requirement's marker is tested against."""
        os_name, platform_system = _OS_NAMES[self.system]
        return {
            "os_name": os_name,
            "platform_system": platform_system,
            "sys_platform": self.system,
            "platform_machine": self.machine,
            "python_version": _dotted(python),
            "python_full_version": f"{_dotted(python)}.0",
        }

    def wheel_tags(self, python: tuple[int, int]) -> set[tags.Tag]:
        abi, names = f"cp{python[0]}{python[1]}", self._wheel_platforms()
        return {*tags.cpython_tags(python, [abi], names), *tags.compatible_tags(python, abi, names)}

    def _wheel_platforms(self) -> list[str]:
        if self.system == "win32":
            return [f"win_{self.machine.lower()}"]
        if self.system == "darwin":
            return list(tags.mac_platforms(OLDEST_MACOS, self.machine))
        glibcs = ["1", "2010", "2014", *(f"_2_{minor}" for minor in range(OLDEST_GLIBC_MINOR + 1))]
        return [f"manylinux{glibc}_{self.machine}" for glibc in glibcs]


PLATFORMS = (
    Platform("Windows x64", "win32", "AMD64"),
    Platform("Windows on ARM", "win32", "ARM64"),
    Platform("Intel Macs", "darwin", "x86_64"),
    Platform("Apple silicon", "darwin", "arm64"),
    Platform("Linux x64", "linux", "x86_64"),
    Platform("Linux on ARM", "linux", "aarch64"),
)


def look_up(lock: Path) -> list[Package]:
    options = ["--universal", "--python-version", _dotted(PYTHONS[0]), "--format", "pylock.toml"]
    found = subprocess.check_output(
        ["uv", "pip", "compile", lock, *options], stderr=subprocess.PIPE
    )
    return list(tomllib.loads(found.decode())["packages"])


def without_wheels(packages: list[Package]) -> Iterator[tuple[str, str, tuple[int, int]]]:
    """The package, platform and Python of each install that would find no wheel."""
    for platform in PLATFORMS:
        for python in PYTHONS:
            environment, usable = platform.environment(python), platform.wheel_tags(python)
            for package in packages:
                is_needed = "marker" not in package or Marker(package["marker"]).evaluate(
                    environment
                )
                if is_needed and usable.isdisjoint(_tags_of(package)):
                    yield f"{package['name']} {package['version']}", platform.name, python


def _tags_of(package: Package) -> Iterator[tags.Tag]:
    for wheel in package.get("wheels", []):
        yield from parse_wheel_filename(wheel.get("name") or wheel["url"].rpartition("/")[2])[3]


def table(packages_for: dict[str, list[Package]]) -> str:
    """A row for each package that lacks a wheel, under the first purpose that needs it there."""
    seen = set()
    pythons: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for purpose, packages in packages_for.items():
        for gap in sorted(without_wheels(packages), key=lambda gap: gap[0]):
            if gap not in seen:
                seen.add(gap)
                package, platform, python = gap
                pythons[purpose, package, platform].append(_dotted(python))
    platforms: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for (purpose, package, platform), versions in pythons.items():
        platforms[purpose, package, _all_or(versions, len(PYTHONS))].append(platform)
    rows = [("Needed for", "Package", "Has no wheel for", "With Python"), ("---",) * 4]
    for (purpose, package, with_python), names in platforms.items():
        rows.append((purpose, package, _all_or(names, len(PLATFORMS)), with_python))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _all_or(names: list[str], of: int) -> str:
    return "any" if len(names) == of else ", ".join(names)


def _dotted(python: tuple[int, int]) -> str:
    return f"{python[0]}.{python[1]}"


def digest(listed: str) -> str:
    locks = [lock.read_text(encoding="utf-8") for lock in LOCKS.values()]
    checked = (locks, PLATFORMS, PYTHONS, OLDEST_MACOS, OLDEST_GLIBC_MINOR, listed)
    return hashlib.sha256(repr(checked).encode()).hexdigest()[:16]


def is_current(page: str) -> bool:
    found = _LIST.search(page)
    return bool(found and found["digest"] == digest(found["table"]))


if __name__ == "__main__":
    listed = table({purpose: look_up(lock) for purpose, lock in LOCKS.items()})
    marked = f"<!-- make platforms: {digest(listed)} -->\n\n{listed}"
    PAGE.write_text(_LIST.sub(marked, PAGE.read_text(encoding="utf-8")), encoding="utf-8")
    sys.stdout.write(listed)
