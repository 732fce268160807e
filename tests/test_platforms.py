"""The locks, and the manual's list of the wheels that they lack."""

import re
import tomllib

from packaging.requirements import Requirement

from tools import check_platforms
from tools.check_platforms import LOCKS, PAGE, PLATFORMS, PYTHONS, ROOT


def locked(purpose):
    lines = re.findall(r"^(\w.*) \\$", LOCKS[purpose].read_text(encoding="utf-8"), re.MULTILINE)
    return [Requirement(line) for line in lines]


def needed(requirements, environment):
    return {
        each.name: each.specifier
        for each in requirements
        if not each.marker or each.marker.evaluate(environment)
    }


def test_the_list_of_missing_wheels_is_that_of_todays_locks():
    page = PAGE.read_text(encoding="utf-8")
    assert check_platforms.is_current(page), "run make platforms"
    assert not check_platforms.is_current(page.replace("| tests |", "| running |", 1))


def test_running_installs_what_it_needs_at_the_tested_versions_and_no_test_tools():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [Requirement(each) for each in project["dependencies"]]
    for_running, for_tests = locked("running"), locked("tests")
    for environment in (each.environment(python) for each in PLATFORMS for python in PYTHONS):
        running = needed(for_running, environment)
        assert running.items() <= needed(for_tests, environment).items(), "run make lock"
        assert needed(wanted, environment).keys() <= running.keys(), "run make lock"
        assert running.keys().isdisjoint({"numba", "pytest", "playwright", "pillow-heif"})


def package(name, *wheel_tags, **more):
    wheels = [{"name": f"{name}-1-{tag}.whl"} for tag in wheel_tags]
    return {"name": name, "version": "1", "wheels": wheels, **more}


def test_a_wheel_counts_only_for_its_platform_and_its_python():
    on_macs = "sys_platform == 'darwin'"
    running = [
        package("pure", "py3-none-any"),
        package("source"),
        package(
            "toonew", "cp37-abi3-macosx_15_0_arm64", "py3-none-macosx_11_0_x86_64", marker=on_macs
        ),
    ]
    old = package(
        "old", *(f"cp31{n}-cp31{n}-macosx_11_0_universal2" for n in "123"), marker=on_macs
    )
    assert check_platforms.table({"running": running, "tests": [*running, old]}).splitlines()[
        2:
    ] == [
        "| running | source 1 | any | any |",
        "| running | toonew 1 | Apple silicon | any |",
        "| tests | old 1 | Intel Macs, Apple silicon | 3.14, 3.15 |",
    ]
