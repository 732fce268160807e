"""Runs tests for a benchmark, and collects what they put in their `figures` fixture."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from tests.benchmarks.tables import NONE
from tests.support.interpreter import ROOT


@dataclass(frozen=True)
class Runs:
    count: int
    failed: int
    figures: list[dict]

    def values(self, name):
        """A run that failed early may have counted nothing."""
        return [each[name] for each in self.figures if name in each]

    def total(self, name):
        return sum(self.values(name))

    def cells(self):
        """Those under `RUNS`."""
        return self.count, NONE.judge(self.failed)


RUNS = ("Runs", "Failed runs")


def run_tests(path, keywords, times=1):
    """Every test in a file that `pytest -k` finds by the keywords, long or not."""
    cases = [case for _ in range(times) for case in _cases(path, keywords)]
    assert cases, f"{path} has no test of {keywords}"
    skipped = [each.get("message") for case in cases for each in case.iter("skipped")]
    assert not skipped, skipped
    failed = sum(
        case.find("failure") is not None or case.find("error") is not None for case in cases
    )
    figures = [json.loads(each.get("value")) for case in cases for each in case.iter("property")]
    return Runs(len(cases), failed, figures)


def _cases(path, keywords):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        options = [
            "-q",
            "-m",
            "",
            "-k",
            keywords,
            f"--junitxml={report}",
            "-o",
            "junit_family=legacy",
        ]
        subprocess.run([sys.executable, "-m", "pytest", path, *options], cwd=ROOT, check=False)
        # A test that fails, and then fails to tidy up, is listed twice.
        cases = ElementTree.parse(report).iter("testcase")
        return list({case.get("name"): case for case in cases}.values())
