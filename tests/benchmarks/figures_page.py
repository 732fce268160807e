"""The figures page. Each benchmark replaces what stands between its two marks there.

A part keeps its misses in comments, so the list that opens the page covers those that did not run.
"""

import re

from tests.support.interpreter import ROOT

PAGE = ROOT / "docs/reference/figures.md"
PART = re.compile(r"(<!-- made: (\w+) -->\n)(.*?)(<!-- end -->)", re.DOTALL)
_MISS = re.compile(r"<!-- missed: (.*) -->")


def parts(page):
    return {found[2]: found[3] for found in PART.finditer(page)}


def misses(page, names=None):
    """Those of every benchmark, or of the named ones, in the page's order."""
    chosen = [part for name, part in parts(page).items() if names is None or name in names]
    return _MISS.findall("".join(chosen))


def with_tables(page, name, tables, machine):
    comments = "".join(f"<!-- missed: {miss} -->\n" for each in tables for miss in each.misses())
    text = "\n".join(map(str, tables))
    return _with_part(page, name, f"{comments}\n{text}\n*`make bench ONLY={name}`, {machine}.*\n\n")


def with_failure(page, name):
    """The last figures stay, and the failure counts as a miss until a run succeeds."""
    miss = (
        f"<!-- missed: The benchmark `{name}` failed, so its figures are from an earlier run. -->\n"
    )
    return _with_part(page, name, miss + parts(page)[name].replace(miss, ""))


def with_misses_listed(page):
    listed = "".join(f"- {miss}\n" for miss in misses(page)) or "Every target is met.\n"
    return _replaced(page, "misses", f"\n{listed}\n")


def _with_part(page, name, text):
    return with_misses_listed(_replaced(page, name, text))


def _replaced(page, name, text):
    if name not in parts(page):
        raise ValueError(f"the figures page has no mark <!-- made: {name} -->")
    return PART.sub(
        lambda found: found[1] + text + found[4] if found[2] == name else found[0], page
    )
