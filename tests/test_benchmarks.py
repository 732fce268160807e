"""How the benchmarks judge their figures, and write the figures page."""

import pytest

from tests.benchmarks import figures_page, runner
from tests.benchmarks.tables import SPREAD, Miss, Table, Target, spread

QUICK = Target("at most", 30, "ms")
BLANK = "".join(
    f"Before {name}.\n<!-- made: {name} -->\n<!-- end -->\n" for name in ("misses", "page", "tray")
)


def presses(*times_ms):
    row = ("A press", *spread(times_ms, "ms", worst=QUICK))
    return [Table("The tray's speed", "A script presses.", ("What", *SPREAD), [row])]


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLTRAY_UF2", "an image")
    (tmp_path / "figures.md").write_text(BLANK, "utf-8")
    return tmp_path / "figures.md"


def run(page, /, write=True, **results):
    """A result of None is a crash."""
    return runner.run(results, page, write, lambda name: [*results[name]], lambda _: "on an abacus")


def part(page, name):
    return figures_page.parts(page.read_text("utf-8"))[name]


def test_a_spread_has_the_median_a_high_percentile_and_the_worst():
    late = Miss("100 ms", QUICK)
    cells = spread(range(100, 0, -1), "ms", worst=QUICK)
    assert cells == (100, "50.5 ms", "95 ms", late, "at most 30 ms at worst")
    assert spread(range(1, 101), spare=True) == (100, "50.5", "6", "1", "")


@pytest.mark.parametrize(
    ("comparison", "missed"), [("at most", [6]), ("under", [5, 6]), ("at least", [4])]
)
def test_a_target_says_whether_its_limit_is_allowed(comparison, missed):
    assert [n for n in (4, 5, 6) if isinstance(Target(comparison, 5).judge(n), Miss)] == missed


def test_a_miss_is_bold_and_listed_until_a_run_meets_the_target(page, capsys):
    miss = "A press. Worst: 31 ms, where the target is at most 30 ms.\n"
    assert run(page, tray=presses(8, 9, 31)) == 1
    assert capsys.readouterr().out.endswith(f"- The tray's speed: {miss}")
    assert "| A press | 3 | 9 ms | 31 ms | **31 ms** |" in part(page, "tray")
    assert "on an abacus" in part(page, "tray")
    assert run(page, page=presses(1)) == 0
    assert part(page, "misses") == f"\n- [The tray's speed](#the-trays-speed): {miss}\n"
    assert run(page, tray=presses(8, 9, 30)) == 0
    assert "**" not in page.read_text("utf-8") and "Every target is met" in part(page, "misses")
    assert figures_page.PART.sub(r"\1\4", page.read_text("utf-8")) == BLANK


def test_a_crash_is_listed_and_leaves_the_last_figures_while_the_rest_run(page):
    run(page, page=presses(7))
    assert run(page, page=None) == run(page, page=None, tray=presses(8)) == 1
    assert "7 ms" in part(page, "page") and "8 ms" in part(page, "tray")
    assert part(page, "misses").count("`page` failed") == 1


def test_without_the_emulator_its_tables_and_their_misses_stand(page, monkeypatch, capsys):
    run(page, tray=presses(31))
    before = page.read_text("utf-8")
    monkeypatch.delenv("ROLLTRAY_UF2")
    assert run(page, tray=presses(1)) == 1
    assert page.read_text("utf-8") == before
    assert "tray was not run, since ROLLTRAY_UF2 is not set" in capsys.readouterr().out


def test_a_dry_run_judges_and_writes_nothing(page):
    assert run(page, write=False, tray=presses(31)) == 1
    assert page.read_text("utf-8") == BLANK


def test_every_table_on_the_page_belongs_to_a_benchmark():
    text = figures_page.PAGE.read_text("utf-8")
    assert set(figures_page.parts(text)) == {"misses", *runner.EVERY}
    assert "|" not in figures_page.PART.sub("", text)
    assert figures_page.with_misses_listed(text) == text
