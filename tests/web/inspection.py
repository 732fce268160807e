"""What must hold on every screen: axe-core finds nothing serious, and nothing spills sideways."""

from pathlib import Path

from tests.support.page import require

AXE = Path(__file__).parents[2] / "tools/js/node_modules/axe-core/axe.min.js"
SERIOUS = """async (selector) => (await axe.run(selector, {resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`))"""
# Text that is cut short on purpose is inside something that hides its overflow.
SPILT = """(selector) => [...document.querySelectorAll(`${selector}, ${selector} :not(svg *)`)]
    .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 4)
    .filter((each) => !each.matches("input, select, .names, .clip, .unseen, .unseen *, h1"))
    .filter((each) => !each.matches(".total-bar"))  // its label is wider than a thin bar
    .map((each) => each.outerHTML.slice(0, 120))"""


def faults(page, selector="body"):
    if not page.evaluate("'axe' in window"):
        require(AXE.exists(), "axe-core is missing: run `npm --prefix tools/js ci`")
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(SERIOUS, selector) + page.evaluate(SPILT, selector)
